//! Finds a token that swallows a sign and what follows it, as a regex does `/ b /` in `a / b / c`.
//!
//! The longest match is usually meant, so this speaks only where `contextual` is the whole cure:
//! the parser never takes both the sign and the token. Two signs that make a third, as `-` and `-`
//! do in C, are left alone.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::tables::{DfaStateId, LexRule, LexerTables, Tables, TokenKind};

use super::takeable::Takeable;
use crate::model::Grammar;

/// A kind of token, and one of its shortest texts.
type Sample = (TokenKind, Vec<u8>);

pub(super) fn swallowed_signs(
    grammar: &Grammar,
    tables: &Tables,
    takeable: &Takeable<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // Neither a grammar with hooks nor a lex file can take the advice.
    if grammar.has_token_hooks() || grammar.options.lenient {
        return;
    }
    let lexer = &tables.lexer;
    let literal = |kind: TokenKind| tables.tokens[kind.index()].literal.as_deref();
    let is_sign =
        |it: &&Sample| literal(it.0).is_some_and(|text| !text.contains(char::is_alphanumeric));
    let mut asked = BTreeSet::new();
    let mut follows = BTreeMap::new();
    let mut warned = BTreeSet::new();
    for start in BTreeSet::from_iter(lexer.modes.iter().map(|mode| mode.start)) {
        let samples = samples(tables, start);
        let operands = Vec::from_iter(samples.iter().filter(|it| literal(it.0).is_none()));
        for sign in samples.iter().filter(is_sign) {
            for &operand in &operands {
                let state = walk(lexer, walk(lexer, start, &sign.1), &operand.1);
                let lasts = samples.iter().filter(|_| state != DfaStateId::DEAD).map(Some);
                for last in [None].into_iter().chain(lasts) {
                    let end = last.map_or(state, |last| walk(lexer, state, &last.1));
                    let Some(kind) = seen_kind(tables, end).filter(|&it| literal(it).is_none())
                    else {
                        continue;
                    };
                    let pieces = Vec::from_iter([sign, operand].into_iter().chain(last));
                    let can_follow = |pair: &[&Sample]| {
                        let (kind, next) = (pair[0].0, pair[1].0);
                        let answer = follows.entry((kind, next));
                        *answer.or_insert_with(|| takeable.can_follow(kind, next))
                    };
                    if !warned.contains(&kind)
                        && !asked.contains(&(sign.0, kind))
                        && pieces.windows(2).all(can_follow)
                        && asked.insert((sign.0, kind))
                        && takeable.both(sign.0, kind).is_none()
                    {
                        warned.insert(kind);
                        diagnostics.push(warning(grammar, kind, &pieces));
                    }
                }
            }
        }
    }
}

/// A sample of each token that the parser sees, and that changes nothing, in the mode of `start`.
fn samples(tables: &Tables, start: DfaStateId) -> Vec<Sample> {
    let lexer = &tables.lexer;
    // One byte for each class, and those that read best first.
    let mut bytes = Vec::from_iter(0..=u8::MAX);
    bytes.sort_by_key(|byte| {
        (!byte.is_ascii_lowercase(), !byte.is_ascii_alphanumeric(), !byte.is_ascii_graphic())
    });
    let mut classes = BTreeSet::new();
    bytes.retain(|&byte| classes.insert(lexer.classes[usize::from(byte)]));
    let mut samples = BTreeMap::new();
    let mut parents = BTreeMap::from([(start, None), (DfaStateId::DEAD, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        if let Some(kind) = seen_kind(tables, state) {
            samples.entry(kind).or_insert_with(|| {
                let steps = std::iter::successors(parents[&state], |(parent, _)| parents[parent]);
                Vec::from_iter(steps.map(|(_, byte)| byte)).into_iter().rev().collect()
            });
        }
        for &byte in &bytes {
            let next = walk(lexer, state, &[byte]);
            parents.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some((state, byte))
            });
        }
    }
    samples.into_iter().collect()
}

fn walk(lexer: &LexerTables, from: DfaStateId, text: &[u8]) -> DfaStateId {
    text.iter().fold(from, |mut id, &byte| {
        let class = lexer.classes[usize::from(byte)];
        while id != DfaStateId::DEAD {
            let state = &lexer.states[id.index()];
            match state.moves.binary_search_by_key(&class, |&(class, _)| class) {
                Ok(index) => return state.moves[index].1,
                Err(_) => id = state.like,
            }
        }
        id
    })
}

/// The kind that wins in a state, unless it is trivia or has commands.
fn seen_kind(tables: &Tables, state: DfaStateId) -> Option<TokenKind> {
    let rule = tables.lexer.states[state.index()].accepts.first()?;
    let LexRule { kind, commands, .. } = &tables.lexer.rules[rule.index()];
    (commands.is_empty() && !tables.tokens[kind.index()].is_trivia).then_some(*kind)
}

fn warning(grammar: &Grammar, kind: TokenKind, pieces: &[&Sample]) -> Diagnostic {
    let name = |kind: TokenKind| &*grammar.tokens[kind.index()].info.name;
    let text = Vec::from_iter(pieces.iter().flat_map(|piece| piece.1.iter().copied()));
    let meant = Vec::from_iter(pieces.iter().map(|piece| name(piece.0))).join(" ");
    let message =
        format!("{} is one `{}`, even where only `{meant}` fits", quoted(&text), name(kind));
    let help = format!(
        "to match it only where the parser can take it, write `contextual {};`",
        name(kind)
    );
    Diagnostic::warning("swallowed-token", message)
        .at(grammar.tokens[kind.index()].origin)
        .with_label(
            grammar.tokens[pieces[0].0.index()].origin,
            "the longer match takes this with it",
        )
        .with_help(help)
}
