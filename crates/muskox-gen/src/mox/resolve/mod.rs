//! Turns declarations into a [`Grammar`].
//!
//! Every name is declared before any is looked up, so the order of declarations does not matter.
//! A part with a mistake is reported and left out; a grammar that lacks a part is never returned.

mod filters;
mod literals;
mod modes;
mod rules;
mod tokens;
mod yacc;

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId};
use muskox_runtime::tables::{HookId, TokenKind};

use super::ast::{Declaration, DeclarationKind, File};
use crate::check;
use crate::check::ERROR_LIMIT;
use crate::grammar::{Grammar, Method, Name, RuleId, YaccOptions};
use crate::pattern::Patterns;

/// The most declarations of each sort that 16-bit ids allow.
const COUNT_LIMIT: usize = TokenKind::LIMIT;

/// What a name in a syntax rule stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Token(TokenKind),
    Rule(RuleId),
}

struct Resolver<'a> {
    declarations: &'a [Declaration],
    root: SourceId,
    grammar: Grammar,
    caseless: bool,
    names: BTreeMap<&'a str, Meaning>,
    /// The names that may be declared by text with a syntax error.
    broken: BTreeSet<&'a str>,
    hooks: BTreeMap<&'a str, HookId>,
    literals: literals::Literals,
    modes: modes::Modes<'a>,
    patterns: Patterns,
    levels: yacc::NamedLevels<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// Resolves `file`, which is `root` and its imports. `diagnostics` holds their syntax errors.
pub(super) fn resolve(
    file: &File,
    root: SourceId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Grammar> {
    if file.declarations.is_empty() && diagnostics.is_empty() {
        let error = Diagnostic::error("empty-grammar", "this grammar declares nothing");
        let help = "begin with a token, such as `token Word = /[a-z]+/;`";
        diagnostics.push(error.at(Location::new(root, 0..0)).with_help(help));
    }
    let mut resolver = Resolver {
        declarations: &file.declarations,
        root,
        grammar: Grammar::default(),
        caseless: false,
        names: BTreeMap::new(),
        broken: file.broken.iter().map(|name| &*name.text).collect(),
        hooks: BTreeMap::new(),
        literals: Default::default(),
        modes: Default::default(),
        patterns: Patterns::new(false),
        levels: Default::default(),
        diagnostics,
    };
    resolver.options();
    resolver.patterns = Patterns::new(resolver.grammar.options.bytes);
    resolver.declare_modes();
    resolver.declare_patterns(&file.broken);
    resolver.declare_tokens();
    let rules = resolver.declare_rules();
    resolver.token_rules();
    resolver.token_levels();
    resolver.rules(&rules);
    resolver.soft_keywords_and_layout();
    resolver.starts();
    resolver.unused_levels();
    resolver.order_modes();
    resolver.finish()
}

impl<'a> Resolver<'a> {
    fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// Whether an error for a name that is not defined would be true, and shown.
    fn should_report(&self, name: &Name) -> bool {
        !self.broken.contains(&*name.text) && self.diagnostics.len() <= ERROR_LIMIT
    }

    /// Fails if there is no room for one more after `count` of `what`.
    fn make_room(&mut self, count: usize, what: &str, at: Location) -> Option<()> {
        if count < COUNT_LIMIT {
            return Some(());
        }
        let message = format!("a grammar can have at most {COUNT_LIMIT} {what}");
        if self.diagnostics.iter().rev().all(|earlier| earlier.message != message) {
            self.report(Diagnostic::error("limit", message).at(at));
        }
        None
    }

    fn options(&mut self) {
        let mut method: Option<(Method, &Name)> = None;
        let (mut counts, mut yacc) = (YaccOptions::default(), None);
        for declaration in self.declarations {
            let DeclarationKind::Option(name, count) = &declaration.kind else { continue };
            let count = count.map(|count| (count, declaration.origin));
            let mut choose = |chosen| {
                let earlier = method.replace((chosen, name));
                earlier.filter(|earlier| earlier.0 != chosen).map(|earlier| earlier.1.origin)
            };
            let set = |slot: &mut Option<(usize, Location)>| {
                std::mem::replace(slot, count).map(|earlier| earlier.1)
            };
            let mut earlier = None;
            match &*name.text {
                "caseless" => self.caseless = true,
                "bytes" => self.grammar.options.bytes = true,
                "first_match" => self.grammar.options.first_match = true,
                "yacc" => yacc = Some(name.origin),
                "lalr" => earlier = choose(Method::Lalr),
                "ielr" => earlier = choose(Method::Ielr),
                "canonical" => earlier = choose(Method::Canonical),
                "expect" => earlier = set(&mut counts.expected_shift_reduce),
                _ => earlier = set(&mut counts.expected_reduce_reduce),
            }
            if let Some(earlier) = earlier {
                let error = Diagnostic::error("duplicate-option", "this is set twice");
                self.report(error.at(name.origin).with_label(earlier, "the first setting"));
            }
        }
        match yacc {
            Some(origin) => self.take_yacc_ways(counts, origin),
            None => {
                let counts = [counts.expected_shift_reduce, counts.expected_reduce_reduce];
                for (_, origin) in counts.into_iter().flatten() {
                    self.report(yacc::needs_yacc("a count of conflicts", origin));
                }
            }
        }
        if let Some((method, _)) = method {
            self.grammar.options.method = method;
        }
    }

    /// Gives a token or a rule its name.
    fn define(&mut self, name: &'a Name, meaning: Meaning) -> Option<()> {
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
                check::duplicate("rule", name, self.origin_of(first))
                    .with_help("join the alternatives in one rule with `|`")
            }
            (Some(&first), _) => check::duplicate("name", name, self.origin_of(first)),
        };
        self.fail(error)
    }

    fn origin_of(&self, meaning: Meaning) -> Location {
        match meaning {
            Meaning::Token(kind) => self.grammar.tokens[kind.index()].origin,
            Meaning::Rule(id) => self.grammar.rules[id.index()].name.origin,
        }
    }

    fn hook(&mut self, name: &'a Name) -> Option<HookId> {
        if !self.hooks.contains_key(&*name.text) {
            self.make_room(self.hooks.len(), "hooks", name.origin)?;
            self.hooks.insert(&name.text, HookId::new(self.grammar.hooks.len()));
            self.grammar.hooks.push(name.clone());
        }
        Some(self.hooks[&*name.text])
    }

    fn finish(self) -> Option<Grammar> {
        let Resolver { grammar, patterns, root, diagnostics, .. } = self;
        let unused_patterns = patterns.finish(diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        // An imported file may offer more patterns than one grammar needs.
        for name in unused_patterns.iter().filter(|name| name.origin.source == root) {
            let message = format!("the pattern `{}` is never used", name.text);
            let help = format!("to use it, write `{{{}}}` inside a regex", name.text);
            let warning = Diagnostic::warning("unused-pattern", message).at(name.origin);
            diagnostics.push(warning.with_help(help));
        }
        check::unused_tokens(&grammar, diagnostics);
        check::unused_modes(&grammar, diagnostics);
        Some(grammar)
    }
}
