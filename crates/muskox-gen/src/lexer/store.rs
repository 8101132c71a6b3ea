//! Packs the DFA into its stored form: bytes become classes, and each state keeps only the moves
//! in which it differs from an earlier one.

use muskox_runtime::tables::{DfaState, DfaStateId, LexRule, LexerTables, Mode};

use super::contextual::contextual_tokens;
use super::dfa::{Dfa, State};
use super::lower::Lowered;
use crate::model::Grammar;

pub(super) fn store(grammar: &Grammar, lexer: Lowered, dfa: &Dfa) -> LexerTables {
    let classes = byte_classes(dfa);
    let modes = grammar.modes.iter().zip(&lexer.modes).map(|(mode, starts)| Mode {
        name: mode.name.text.clone(),
        start: dfa.starts[starts.start.index()],
        line_start: dfa.starts[starts.line_start.index()],
        at_end: starts.at_end,
        contextual_starts: starts
            .contextual
            .map(|[start, line_start]| (dfa.starts[start.index()], dfa.starts[line_start.index()])),
    });
    LexerTables {
        contextual: contextual_tokens(grammar, &lexer, dfa),
        is_utf8: !grammar.options.bytes,
        first_match: grammar.options.first_match,
        states: compress(dfa, &classes),
        classes,
        modes: modes.collect(),
        rules: lexer.rules.into_iter().map(|rule| resolve_starts(rule.stored, dfa)).collect(),
    }
}

fn resolve_starts(mut rule: LexRule, dfa: &Dfa) -> LexRule {
    rule.extent.states_mut().into_iter().for_each(|start| *start = dfa.starts[start.index()]);
    rule
}

/// For each byte, its class: the fewest such that no state tells two bytes of a class apart.
fn byte_classes(dfa: &Dfa) -> Vec<u8> {
    // A byte's column holds its target in every state. Only where a move starts or ends can it
    // differ from the column before.
    let mut columns: Vec<Option<Vec<u16>>> = vec![None; 257];
    let empty = || vec![DfaStateId::DEAD.0; dfa.states.len()];
    columns[0] = Some(empty());
    for step in dfa.states.iter().flat_map(|state| &state.moves) {
        columns[step.first as usize].get_or_insert_with(empty);
        columns[step.last as usize + 1].get_or_insert_with(empty);
    }
    for (index, state) in dfa.states.iter().enumerate() {
        for step in &state.moves {
            for column in columns[step.first as usize..=step.last as usize].iter_mut().flatten() {
                column[index] = step.target.0;
            }
        }
    }
    let mut distinct = Vec::new();
    let mut class = 0;
    let classify = |column: Option<Vec<u16>>| {
        if let Some(column) = column {
            class = distinct.iter().position(|known| *known == column).unwrap_or_else(|| {
                distinct.push(column);
                distinct.len() - 1
            });
        }
        class as u8
    };
    columns.into_iter().take(256).map(classify).collect()
}

fn compress(dfa: &Dfa, classes: &[u8]) -> Vec<DfaState> {
    let width = classes.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let mut rows: Vec<Vec<u16>> = Vec::new();
    // For each state, the latest one whose widest move leads to it.
    let mut latest_toward = vec![DfaStateId::DEAD; dfa.states.len()];
    let pack = |(index, state): (usize, &State)| {
        let mut row = vec![DfaStateId::DEAD.0; width];
        for step in &state.moves {
            for &class in &classes[step.first as usize..=step.last as usize] {
                row[class as usize] = step.target.0;
            }
        }
        rows.push(row);
        // A keyword's states are mostly like the state for names, where their widest move leads.
        let widest =
            state.moves.iter().max_by_key(|step| (step.first < 0x80, step.last - step.first));
        let toward = widest.map_or(DfaStateId::DEAD, |step| step.target);
        let sibling = std::mem::replace(&mut latest_toward[toward.index()], DfaStateId::new(index));
        let (like, moves) = [DfaStateId::DEAD, toward, sibling]
            .into_iter()
            .filter(|like| like.index() < index)
            .map(|like| (like, differences(&rows[index], &rows[like.index()])))
            .min_by_key(|(_, moves)| moves.len())
            .unwrap_or_default();
        let accepts = state.accepts.clone();
        DfaState { like, moves, accepts: accepts.anywhere, accepts_at_end: accepts.at_end }
    };
    dfa.states.iter().enumerate().map(pack).collect()
}

fn differences(row: &[u16], like: &[u16]) -> Vec<(u8, DfaStateId)> {
    let differing = (0..row.len()).filter(|&class| row[class] != like[class]);
    differing.map(|class| (class as u8, DfaStateId(row[class]))).collect()
}
