//! The class of each token, which an editor turns into a colour.
//!
//! A token's class is that of the rule in which it is written, if that has `#[highlight]`. Or else
//! it is the token's own attribute, or else what its name and [`shape`] suggest.

pub mod shape;

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::editor::{Class, EditorTables};
use muskox_runtime::source::{Location, Span};
use muskox_runtime::tables::{Command, ProductionId, Symbol, TokenKind};

use crate::check;
use crate::model::schema::Schema;
use crate::model::syntax::Syntax;
use crate::model::{Grammar, Pattern, Token};

/// All that a grammar says for editors, with as much of its rules as has been desugared. It warns
/// of each attribute that names no class.
pub fn editor_tables(
    grammar: &Grammar,
    desugared: Option<(&Syntax, &Schema)>,
    warnings: &mut Vec<Diagnostic>,
) -> EditorTables {
    let classes = by_kind(grammar, warnings);
    let uses = by_use(grammar, desugared.map(|(syntax, _)| syntax), warnings);
    let symbols = desugared.map(|(_, schema)| check::symbols(grammar, schema, &mut Vec::new()));
    let extensions = grammar.options.extensions.clone();
    EditorTables { classes, uses, symbols: symbols.unwrap_or_default(), extensions }
}

fn by_kind(grammar: &Grammar, warnings: &mut Vec<Diagnostic>) -> Vec<Class> {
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
    by_kind
}

fn by_use(
    grammar: &Grammar,
    syntax: Option<&Syntax>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<(ProductionId, u16, Class)> {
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
    let mut uses = Vec::new();
    for (index, production) in syntax.iter().flat_map(|it| &it.productions).enumerate() {
        let tokens = (0..)
            .zip(&production.right)
            .filter(|(_, it)| matches!(it.symbol, Symbol::Token { .. }));
        uses.extend(tokens.filter_map(|(position, it)| {
            Some((ProductionId::new(index), position, class_at(it.origin)?))
        }));
    }
    uses
}

fn chosen(name: Option<&str>, at: Location, warnings: &mut Vec<Diagnostic>) -> Option<Class> {
    let (name, names) = (name?, Class::ALL.map(|class| class.name().to_owned()));
    let class = Class::named(name);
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
