//! Finds the ties that logos would settle otherwise.
//!
//! There the more specific regex wins, and here the earlier. Each rule that logos ranks higher than
//! we do is walked through our DFA, to see who wins its texts. Beyond ASCII a class is only sampled.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::tables::{DfaStateId, LexerTables};
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::model::{Ending, Grammar, TokenRule};

/// How many ranges of a class are sampled beyond ASCII, and how often a part is repeated at most.
const SAMPLED_RANGES: usize = 16;
const REPEAT_LIMIT: u32 = 64;

/// States of the DFA, each with a text that leads to it.
type Reached = BTreeMap<DfaStateId, Vec<u8>>;

/// `priorities` has each rule's in logos.
pub(super) fn other_winners(
    grammar: &Grammar,
    priorities: &[usize],
    lexer: &LexerTables,
) -> Vec<Diagnostic> {
    // A lexer with modes was never written for logos.
    let ([mode], [stored]) = (&grammar.modes[..], &lexer.modes[..]) else { return Vec::new() };
    let ranked = mode.rules.iter().filter_map(|id| {
        let rule = &grammar.token_rules[id.index()];
        let body = &rule
            .pattern
            .as_ref()
            .filter(|it| it.ending == Ending::None && !it.at_line_start)?
            .body;
        Some((rule, body, priorities[id.index()]))
    });
    let ranked = Vec::from_iter(ranked);
    let warning = |(place, &(rule, body, priority)): (usize, &(&TokenRule, &Hir, usize))| {
        let is_outranked = |kind| {
            let mut earlier = ranked[..place].iter().filter(|it| it.0.kind == kind).peekable();
            kind != rule.kind && earlier.peek().is_some() && earlier.all(|it| it.2 < priority)
        };
        ranked[..place].iter().find(|it| it.2 < priority)?;
        let ends = walk(lexer, body, Reached::from([(stored.start, Vec::new())]));
        let (winner, text) = ends.into_iter().find_map(|(state, text)| {
            let winner = lexer.rules[lexer.states[state.index()].accepts.first()?.index()].kind;
            is_outranked(winner).then_some((winner, text))
        })?;
        let [ours, theirs] =
            [winner, rule.kind].map(|kind| &grammar.tokens[kind.index()].info.name);
        let message = format!("{} is `{ours}`, but logos would make it `{theirs}`", quoted(&text));
        let help = format!(
            "give this rule `priority = {priority}` for logos's order, or `priority = 0` for this one"
        );
        Some(Diagnostic::warning("logos-order", message).at(rule.origin).with_help(help))
    };
    ranked.iter().enumerate().filter_map(warning).collect()
}

/// A regex's priority in logos: 2 for each character of its shortest match.
pub(super) fn specificity(hir: &Hir) -> usize {
    let parts = hir.kind().subs().iter().map(specificity);
    match hir.kind() {
        HirKind::Literal(text) => {
            2 * str::from_utf8(&text.0).map_or(text.0.len(), |it| it.chars().count())
        }
        HirKind::Class(_) => 2,
        HirKind::Repetition(repetition) => {
            parts.sum::<usize>().saturating_mul(repetition.min as usize)
        }
        HirKind::Alternation(_) => parts.min().unwrap_or(0),
        _ => parts.fold(0, usize::saturating_add),
    }
}

/// Where the matches of `hir` lead from some states.
fn walk(lexer: &LexerTables, hir: &Hir, from: Reached) -> Reached {
    let by_texts = |texts: &[Vec<u8>]| {
        let mut reached = Reached::new();
        for ((&state, before), text) in
            from.iter().flat_map(|it| texts.iter().map(move |text| (it, text)))
        {
            let end = text.iter().fold(state, |state, &byte| step(lexer, state, byte));
            reached.entry(end).or_insert_with(|| [&before[..], text].concat());
        }
        reached
    };
    match hir.kind() {
        HirKind::Literal(text) => by_texts(&[text.0.to_vec()]),
        HirKind::Class(class) => by_texts(&samples(class)),
        HirKind::Alternation(choices) => {
            choices.iter().flat_map(|it| walk(lexer, it, from.clone())).collect()
        }
        HirKind::Repetition(repetition) => {
            let (mut reached, mut latest) = (Reached::new(), from);
            for count in 0..=repetition.max.unwrap_or(REPEAT_LIMIT).min(REPEAT_LIMIT) {
                if count >= repetition.min {
                    latest.retain(|state, _| !reached.contains_key(state));
                    reached.extend(latest.clone());
                }
                if latest.is_empty() {
                    break;
                }
                latest = walk(lexer, &repetition.sub, latest);
            }
            reached
        }
        kind => kind.subs().iter().fold(from, |from, part| walk(lexer, part, from)),
    }
}

fn samples(class: &Class) -> Vec<Vec<u8>> {
    match class {
        Class::Bytes(set) => {
            set.iter().flat_map(|it| it.start()..=it.end()).map(|byte| vec![byte]).collect()
        }
        Class::Unicode(set) => {
            let ascii = set.iter().flat_map(|it| it.start()..=it.end().min('\x7F'));
            let others = set.iter().filter(|it| !it.end().is_ascii()).take(SAMPLED_RANGES);
            let all = ascii.chain(others.flat_map(|it| [it.start(), it.end()]));
            all.map(|letter| letter.to_string().into_bytes()).collect()
        }
    }
}

fn step(lexer: &LexerTables, mut state: DfaStateId, byte: u8) -> DfaStateId {
    let class = lexer.classes[usize::from(byte)];
    while state != DfaStateId::DEAD {
        let stored = &lexer.states[state.index()];
        match stored.moves.iter().find(|&&(own, _)| own == class) {
            Some(&(_, target)) => return target,
            None => state = stored.like,
        }
    }
    state
}
