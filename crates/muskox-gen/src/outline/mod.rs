//! A lexer that Rust code describes, as the derive and the run-time builder do, on its way to the
//! [`Grammar`] that every notation shares.
//!
//! Kinds, modes and hooks already have their ids, so only the patterns are left to resolve. Ties
//! go as in `.mox`: a mode's own rule, then a literal, then the earlier rule.

mod logos;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Command, LexerTables, ModeId, Tables, TokenInfo, TokenKind};

use crate::model::{self, Grammar, Name, Token, TokenRule, TokenRuleId};
use crate::read::pattern::{Patterns, Piece, Tail, Written};

/// The most kinds, modes or hooks of a lexer.
const LIMIT: usize = TokenKind::LIMIT;

/// A lexer's parts.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The options, kinds, hooks and layout. Its modes and rules come from the fields below.
    pub grammar: Grammar,
    /// The named patterns.
    pub definitions: Vec<(Name, Vec<Piece>)>,
    /// The rules, in the order in which they were written.
    pub rules: Vec<Rule>,
    /// Indexed by `ModeId`: the earlier modes that it inherits.
    parents: Vec<Vec<ModeId>>,
    excess: Option<Diagnostic>,
    /// Whether the rules may have been written for logos, which settles some ties otherwise.
    pub is_compared_with_logos: bool,
}

/// How the generator's advice, which is in the `.mox` notation, is worded for Rust code.
#[derive(Clone, Copy, Debug)]
pub struct Spellings {
    /// For `option bytes;`.
    pub bytes: &'static str,
    /// For `"opener" until "closer"`.
    pub until: &'static str,
    /// For a closer that repeats a label of its opener.
    pub labelled: &'static str,
    /// For a hook.
    pub hook: &'static str,
    /// For `-> begin(mode)`.
    pub begin: &'static str,
    /// For `before /\W/`.
    pub before_non_word: &'static str,
}

impl Spellings {
    fn apply(&self, help: &mut String) {
        for (mox, rust) in [
            ("`option bytes;`", self.bytes),
            ("`\"opener\" until \"closer\"`", self.until),
            (r#"`"[" level:/=*/ "[" until "]" level "]"`"#, self.labelled),
            ("a syntax rule", self.hook),
            ("`-> begin(mode)`", self.begin),
            ("`before /\\W/`", self.before_non_word),
        ] {
            *help = help.replace(mox, rust);
        }
    }
}

/// A rule whose pattern is still text.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The kind of the token.
    pub kind: TokenKind,
    /// What to match, or `None` for the end of input.
    pub pattern: Option<Written>,
    /// Run in order after a match.
    pub commands: Vec<Command>,
    /// The modes that it is in. With none, it is in the default one.
    pub modes: Vec<ModeId>,
    /// Among a mode's own rules, a higher number wins a tie. A regex has 2, and a literal 2 for
    /// each character.
    pub priority: Option<usize>,
    /// Where the pattern is written.
    pub origin: Location,
}

impl Rule {
    /// A rule of the default mode, with no commands.
    pub fn new(kind: TokenKind, pattern: Option<Written>, origin: Location) -> Self {
        Rule { kind, pattern, commands: Vec::new(), modes: Vec::new(), priority: None, origin }
    }

    /// Its text, if its pattern is only literals.
    fn literal(&self) -> Option<Vec<u8>> {
        let pattern = self.pattern.as_ref().filter(|it| matches!(it.tail, Tail::None))?;
        let pieces: Option<Vec<_>> = pattern.body.iter().map(Piece::as_literal).collect();
        Some(pieces?.concat())
    }

    /// The lesser wins a tie.
    fn rank(&self) -> Reverse<(usize, bool)> {
        let length = self.literal().map(|text| String::from_utf8_lossy(&text).chars().count());
        Reverse((self.priority.unwrap_or(2 * length.unwrap_or(1)), length.is_some()))
    }
}

impl Outline {
    /// A lexer with only its default mode, which is called `name`.
    pub fn new(name: Name) -> Self {
        let modes = vec![model::Mode { name, rules: Vec::new() }];
        Outline {
            grammar: Grammar { modes, ..Grammar::default() },
            definitions: Vec::new(),
            rules: Vec::new(),
            parents: vec![Vec::new()],
            excess: None,
            is_compared_with_logos: false,
        }
    }

    /// Adds a kind of token.
    pub fn add_kind(&mut self, name: Name, is_trivia: bool) -> TokenKind {
        if self.has_room(self.grammar.tokens.len(), "kinds of token", name.origin) {
            let info = TokenInfo { is_trivia, ..TokenInfo::named(name.text) };
            self.grammar.tokens.push(Token::new(info, name.origin));
        }
        TokenKind::new(self.grammar.tokens.len() - 1)
    }

    /// Adds a mode that has the rules of the earlier modes `parents` after its own.
    pub fn add_mode(&mut self, name: Name, parents: Vec<ModeId>) -> ModeId {
        if self.has_room(self.parents.len(), "modes", name.origin) {
            self.grammar.modes.push(model::Mode { name, rules: Vec::new() });
            self.parents.push(parents);
        }
        ModeId::new(self.parents.len() - 1)
    }

    /// Adds a hook, and returns the command that calls it.
    pub fn add_hook(&mut self, name: Name) -> Command {
        if self.has_room(self.grammar.hooks.len(), "actions", name.origin) {
            self.grammar.hooks.push(name);
        }
        Command::Call { hook: muskox_runtime::tables::HookId::new(self.grammar.hooks.len() - 1) }
    }

    fn has_room(&mut self, count: usize, things: &str, at: Location) -> bool {
        if count >= LIMIT && self.excess.is_none() {
            let message = format!("a lexer cannot have more than {LIMIT} {things}");
            self.excess = Some(Diagnostic::error("limit", message).at(at));
        }
        count < LIMIT
    }

    /// Builds the lexer, or reports why there is none.
    pub fn compile(
        self,
        spellings: &Spellings,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Tables> {
        let tables = self.build(diagnostics);
        diagnostics.iter_mut().flat_map(|it| &mut it.help).for_each(|help| spellings.apply(help));
        tables
    }

    fn build(mut self, diagnostics: &mut Vec<Diagnostic>) -> Option<Tables> {
        diagnostics.extend(self.excess.take());
        self.check_ids(diagnostics);
        self.translate_patterns(diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        self.note_literals();
        let lexer = match self.is_compared_with_logos {
            true => self.lexer_beside_logos(diagnostics)?,
            false => self.lexer(diagnostics)?,
        };
        let Grammar { tokens, hooks, layout, .. } = self.grammar;
        Some(Tables {
            tokens: tokens.into_iter().map(|token| token.info).collect(),
            hooks: hooks.into_iter().map(|hook| hook.text).collect(),
            lexer,
            layout: layout.map(|(layout, _)| layout),
            ..Tables::default()
        })
    }

    fn lexer(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Option<LexerTables> {
        self.order_modes();
        crate::lexer::build(&self.grammar, diagnostics)
    }

    /// Where our order leaves some rule no text to match, logos's order is taken if it leaves none so.
    fn lexer_beside_logos(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Option<LexerTables> {
        let priority = |(rule, translated): (&Rule, &TokenRule)| {
            let by_length = rule.literal().map(|text| 2 * text.len());
            let by_pattern =
                || translated.pattern.as_ref().map_or(0, |it| logos::specificity(&it.body));
            rule.priority.or(by_length).unwrap_or_else(by_pattern)
        };
        let priorities =
            Vec::from_iter(self.rules.iter().zip(&self.grammar.token_rules).map(priority));
        let mut messages = Vec::new();
        let lexer = self.lexer(&mut messages);
        if messages.iter().any(|message| message.code == "shadowed-token") {
            let rules = self.rules.iter_mut().zip(priorities);
            rules.for_each(|(rule, priority)| rule.priority = Some(priority));
            let mut others = Vec::new();
            if let Some(reordered) = self.lexer(&mut others).filter(|_| others.is_empty()) {
                return Some(reordered);
            }
        } else if let Some(lexer) = &lexer {
            messages.extend(logos::other_winners(&self.grammar, &priorities, lexer));
        }
        diagnostics.append(&mut messages);
        lexer
    }

    /// The builder's users hold ids, and may mix up those of two builders.
    fn check_ids(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut check = |mode: &ModeId, count: usize, at: Location| {
            if mode.index() >= count {
                let message = format!("this lexer has no mode {}", mode.index());
                diagnostics.push(Diagnostic::error("unknown-id", message).at(at));
            }
        };
        for (index, (parents, mode)) in self.parents.iter().zip(&self.grammar.modes).enumerate() {
            parents.iter().for_each(|parent| check(parent, index, mode.name.origin));
        }
        for rule in &self.rules {
            let entered = rule.commands.iter().filter_map(|command| match command {
                Command::Push { mode } | Command::Begin { mode } => Some(mode),
                _ => None,
            });
            entered.chain(&rule.modes).for_each(|id| check(id, self.parents.len(), rule.origin));
        }
    }

    fn translate_patterns(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mut patterns = Patterns::new(self.grammar.options.bytes);
        for (name, pieces) in self.definitions.drain(..) {
            patterns.define(name, pieces, diagnostics);
        }
        for Rule { kind, pattern, commands, origin, .. } in &self.rules {
            if pattern.is_none() && commands.contains(&Command::More) {
                let message = "no token follows the end of input, so `more` has none to start";
                diagnostics.push(Diagnostic::error("invalid-command", message).at(*origin));
            }
            let pattern = pattern.as_ref().and_then(|it| patterns.pattern(it, diagnostics));
            let kind = *kind;
            let commands = commands.clone();
            let origin = *origin;
            self.grammar.token_rules.push(TokenRule { kind, pattern, commands, origin });
        }
        patterns.finish(diagnostics);
    }

    fn order_modes(&mut self) {
        let modes = &mut self.grammar.modes;
        modes.iter_mut().for_each(|mode| mode.rules.clear());
        let mut rules = Vec::from_iter(0..self.rules.len());
        if !self.grammar.options.first_match {
            rules.sort_by_cached_key(|&index| self.rules[index].rank());
        }
        for index in rules {
            let own = &self.rules[index].modes;
            for mode in if own.is_empty() { &[ModeId::DEFAULT] } else { &own[..] } {
                modes[mode.index()].rules.push(TokenRuleId::new(index));
            }
        }
        for (index, parents) in self.parents.iter().enumerate() {
            let lists = parents.iter().map(|parent| &modes[parent.index()].rules);
            let mut seen = BTreeSet::new();
            let all = modes[index].rules.iter().chain(lists.flatten()).copied();
            modes[index].rules = all.filter(|&rule| seen.insert(rule)).collect();
        }
    }

    /// Gives its text to each kind that always has the same.
    fn note_literals(&mut self) {
        let mut texts = vec![BTreeSet::new(); self.grammar.tokens.len()];
        for rule in &self.rules {
            texts[rule.kind.index()].insert(rule.literal().filter(|_| rule.commands.is_empty()));
        }
        let declared = self.grammar.tokens.iter_mut().zip(texts).skip(TokenInfo::built_in().len());
        for (token, mut texts) in declared.filter(|(_, texts)| texts.len() == 1) {
            token.info.literal = texts.pop_first().flatten().and_then(|it| it.try_into().ok());
        }
    }
}
