//! What resolution knows so far: the grammar in the making, and what each name stands for.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId};
use muskox_runtime::tables::ModeId;
use muskox_runtime::tables::{HookId, TokenKind};

use crate::check;
use crate::check::ERROR_LIMIT;
use crate::model::{Grammar, Name, RuleId};
use crate::model::{Precedence, TokenRuleId};
use crate::read::mox::ast::{Declaration, Symbol};
use crate::read::pattern::Patterns;

/// The most declarations of each sort that 16-bit ids allow.
pub(super) const COUNT_LIMIT: usize = TokenKind::LIMIT;

/// What a name in a syntax rule stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Token(TokenKind),
    Rule(RuleId),
}

pub(super) struct Resolver<'a> {
    pub declarations: &'a [Declaration],
    pub root: SourceId,
    pub grammar: Grammar,
    pub caseless: bool,
    pub names: BTreeMap<&'a str, Meaning>,
    /// The names that may be declared by text with a syntax error.
    pub broken: BTreeSet<&'a str>,
    pub hooks: BTreeMap<&'a str, HookId>,
    pub literals: Literals,
    pub modes: Modes<'a>,
    pub patterns: Patterns,
    pub levels: NamedLevels<'a>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

/// What makes two literals the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Exact(Vec<u8>),
    Caseless(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Literals {
    /// The kind of each literal that has been looked up.
    pub kinds: BTreeMap<Key, Option<TokenKind>>,
    /// The rules of named tokens that match exactly this text.
    pub named: BTreeMap<Key, Vec<(TokenKind, ModeId, Location)>>,
    /// The named tokens that match more than one text, and a pattern that shows it.
    pub varied: BTreeMap<TokenKind, Location>,
    /// The literals that have a rule in the default mode or, under `first_match`, in any.
    pub lexed: BTreeSet<(Key, TokenKind)>,
    /// The named tokens that a rule has written as a literal.
    pub used: BTreeSet<TokenKind>,
    /// For the folded text of each kind of its own, a spelling and whether it is caseless.
    pub spellings: BTreeMap<Vec<u8>, (Location, bool)>,
}

#[derive(Default)]
pub(super) struct Modes<'a> {
    pub ids: BTreeMap<&'a str, ModeId>,
    /// Indexed by `ModeId`.
    pub written: Vec<Written<'a>>,
    /// The default mode, and all that it inherits.
    pub in_default: BTreeSet<ModeId>,
}

#[derive(Default)]
pub(super) struct Written<'a> {
    pub parents: &'a [Name],
    pub literals: Vec<TokenRuleId>,
    pub others: Vec<TokenRuleId>,
}

/// The names in the `precedence` block that are no tokens, and whether a `%prec` has used each.
pub(super) type NamedLevels<'a> = BTreeMap<&'a str, (&'a Symbol, Precedence, bool)>;

impl<'a> Resolver<'a> {
    pub fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// Whether an error for a name that is not defined would be true, and shown.
    pub fn should_report(&self, name: &Name) -> bool {
        !self.broken.contains(&*name.text) && self.diagnostics.len() <= ERROR_LIMIT
    }

    /// Fails if there is no room for one more after `count` of `what`.
    pub fn make_room(&mut self, count: usize, what: &str, at: Location) -> Option<()> {
        if count < COUNT_LIMIT {
            return Some(());
        }
        let message = format!("a grammar can have at most {COUNT_LIMIT} {what}");
        if self.diagnostics.iter().rev().all(|earlier| earlier.message != message) {
            self.report(Diagnostic::error("limit", message).at(at));
        }
        None
    }

    /// Gives a token or a rule its name.
    pub fn define(&mut self, name: &'a Name, meaning: Meaning) -> Option<()> {
        if matches!(&*name.text, "error" | "greedy") {
            let message = format!("`{}` has a meaning of its own", name.text);
            let error = Diagnostic::error("reserved-name", message).at(name.origin);
            self.broken.insert(&name.text);
            return self.fail(error.with_help("choose another name"));
        }
        let error = match (self.names.get(&*name.text), meaning) {
            (None, _) => {
                self.names.insert(&name.text, meaning);
                return Some(());
            }
            (Some(&first @ Meaning::Rule(_)), Meaning::Rule(_)) => {
                let first = self.origin_of(first);
                check::duplicate("rule", name, first).with_help(
                    match first.source == name.origin.source {
                        true => "join the alternatives in one rule with `|`",
                        false => "to replace an imported rule, write `override` before the new one",
                    },
                )
            }
            (Some(&first), _) => check::duplicate("name", name, self.origin_of(first)),
        };
        self.fail(error)
    }

    pub fn origin_of(&self, meaning: Meaning) -> Location {
        match meaning {
            Meaning::Token(kind) => self.grammar.tokens[kind.index()].origin,
            Meaning::Rule(id) => self.grammar.rules[id.index()].name.origin,
        }
    }

    pub fn hook(&mut self, name: &'a Name) -> Option<HookId> {
        if !self.hooks.contains_key(&*name.text) {
            self.make_room(self.hooks.len(), "hooks", name.origin)?;
            self.hooks.insert(&name.text, HookId::new(self.grammar.hooks.len()));
            self.grammar.hooks.push(name.clone());
        }
        Some(self.hooks[&*name.text])
    }
}
