//! The class of each token, which an editor turns into a colour.
//!
//! A token's class is that of the rule in which it is written, if that has `#[highlight]`. Or else
//! it is the token's own attribute, or else what its name and [`shape`] suggest.

mod class;
pub mod shape;

use std::collections::{BTreeMap, BTreeSet};

use muskox_gen::check;
use muskox_gen::model::syntax::Syntax;
use muskox_gen::model::{Grammar, Pattern, Token};
use muskox_runtime::api::{Replayed, StartId};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::language::Language;
use muskox_runtime::source::{Location, Span};
use muskox_runtime::tables::{Command, TokenKind};
use muskox_runtime::tokens::Tokens;
use muskox_runtime::tree::Tree;

pub use class::Class;

/// The classes of one grammar's tokens.
pub struct Classes {
    by_kind: Vec<Class>,
    /// By production and position. Empty if no rule has a class.
    by_use: Vec<Vec<Option<Class>>>,
}

impl Classes {
    /// Warns of each attribute that names no class.
    pub fn new(grammar: &Grammar, syntax: Option<&Syntax>, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut patterns = vec![Vec::new(); grammar.tokens.len()];
        for rule in &grammar.token_rules {
            patterns[rule.kind.index()].extend(&rule.pattern);
        }
        let class_of = |(token, patterns): (&Token, Vec<&Pattern>)| {
            let chosen = chosen(token.highlight.as_deref(), token.origin, warnings);
            chosen.unwrap_or_else(|| infer(token, &patterns))
        };
        let mut by_kind: Vec<_> = grammar.tokens.iter().zip(patterns).map(class_of).collect();
        for kind in insides_of_strings(grammar, &by_kind) {
            by_kind[kind.index()] = Class::String;
        }
        by_kind[..=TokenKind::SKIPPED.index()].fill(Class::None);

        let mut alternatives = BTreeMap::new();
        for rule in &grammar.rules {
            if let Some(class) = chosen(rule.highlight.as_deref(), rule.name.origin, warnings) {
                alternatives.extend(rule.alternatives.iter().map(|it| (it.origin, class)));
            }
        }
        let class_at = |at: Location| {
            let last = Location::new(at.source, Span::new(at.span.start, usize::MAX));
            let (around, &class) = alternatives.range(..=last).next_back()?;
            (around.source == at.source && at.span.end <= around.span.end).then_some(class)
        };
        let productions = syntax.iter().flat_map(|it| &it.productions);
        let by_use = productions.filter(|_| !alternatives.is_empty());
        let by_use = by_use.map(|it| it.right.iter().map(|used| class_at(used.origin)).collect());
        Classes { by_kind, by_use: by_use.collect() }
    }

    /// The class of a kind, where no rule gives it another.
    pub fn of(&self, kind: TokenKind) -> Class {
        self.by_kind[kind.index()]
    }

    /// Each token of `text`, in order.
    pub fn in_text(&self, language: &Language, text: &str) -> Vec<(Span, Class)> {
        if language.starts().len() > 0 {
            return self.in_tree(&language.parse(text));
        }
        let mut tokens = Tokens::new();
        language.lexer(text).read_all(&mut tokens);
        tokens.iter().map(|token| (token.span, self.of(token.kind))).collect()
    }

    /// Each token of `tree` that has text, in order.
    pub fn in_tree(&self, tree: &Tree<'_>) -> Vec<(Span, Class)> {
        let tokens = tree.tokens().filter(|token| !token.span().is_empty());
        let mut spans: Vec<_> = tokens.map(|token| (token.span(), self.of(token.kind()))).collect();
        if self.by_use.is_empty() {
            return spans;
        }
        let mut stack = Vec::new();
        tree.replay(StartId::default(), |step| match step {
            Replayed::Shift(token, _) => stack.push(Some(token.span())),
            Replayed::Reduce(production, _) => {
                let classes = &self.by_use[production.index()];
                let symbols = stack.drain(stack.len() - classes.len()..).zip(classes);
                for (span, class) in symbols.filter_map(|(span, &class)| span.zip(class)) {
                    if let Ok(index) = spans.binary_search_by_key(&span, |&(span, _)| span) {
                        spans[index].1 = class;
                    }
                }
                stack.push(None);
            }
        });
        spans
    }
}

fn chosen(name: Option<&str>, at: Location, warnings: &mut Vec<Diagnostic>) -> Option<Class> {
    let (name, names) = (name?, Class::ALL.map(|class| class.name().to_owned()));
    let class = Class::ALL.into_iter().find(|class| class.name() == name);
    if class.is_none() {
        let help = match check::closest(name, names.iter()) {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("the classes are {}", names.join(", ")),
        };
        let message = format!("`{name}` is no class of token");
        warnings.push(Diagnostic::warning("unknown-highlight", message).at(at).with_help(help));
    }
    class
}

/// The tokens that only a mode which a quote enters has, unless they have a better class.
fn insides_of_strings(grammar: &Grammar, by_kind: &[Class]) -> Vec<TokenKind> {
    let kinds = |mode| grammar.rules_in(mode).map(|rule| rule.kind);
    let outer = BTreeSet::from_iter(grammar.modes.first().into_iter().flat_map(kinds));
    let quotes = grammar.token_rules.iter().filter(|it| by_kind[it.kind.index()] == Class::String);
    let entered = quotes.flat_map(|it| &it.commands).filter_map(|command| match *command {
        Command::Push { mode } | Command::Begin { mode } => Some(mode),
        _ => None,
    });
    let is_plain = |kind: &TokenKind| {
        matches!(by_kind[kind.index()], Class::None | Class::Number)
            && grammar.tokens[kind.index()].highlight.is_none()
            && !outer.contains(kind)
    };
    let modes = BTreeSet::from_iter(entered).into_iter().map(|id| &grammar.modes[id.index()]);
    modes.flat_map(kinds).filter(is_plain).collect()
}

fn infer(token: &Token, patterns: &[&Pattern]) -> Class {
    let name = token.info.name.to_ascii_lowercase();
    let can_start = |with: &str| patterns.iter().any(|it| shape::can_start(&it.body, with));
    if token.info.is_trivia {
        let is_blank = can_start(" \t\r\n\x0C") || can_start("\\") || patterns.is_empty();
        return if name.contains("comment") || !is_blank { Class::Comment } else { Class::None };
    }
    let spellings: Option<Vec<_>> = patterns.iter().map(|it| shape::spelling(&it.body)).collect();
    let spelling = spellings.and_then(|it| it.into_iter().next()).map(|it| it.text);
    match token.info.literal.clone().or(spelling).as_deref() {
        Some(text) if text.trim().is_empty() => Class::None,
        Some(text) if text.contains(['"', '\'']) => Class::String,
        Some(text) if text.contains(char::is_alphabetic) => Class::Keyword,
        Some("(" | ")" | "[" | "]" | "{" | "}" | "," | ";" | "." | ":") => Class::Punctuation,
        Some(_) => Class::Operator,
        None if name.contains("comment") => Class::Comment,
        None if name.contains("string") => Class::String,
        None if patterns.iter().any(|it| !shape::name_tails(it).is_empty()) => Class::Variable,
        // A rule for whatever is left.
        None if can_start("\"'") && can_start("0123456789") => Class::None,
        None if can_start("\"'") => Class::String,
        None if can_start("0123456789") => Class::Number,
        None => Class::None,
    }
}
