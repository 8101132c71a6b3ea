//! Gives each state a default reduction, and keeps listed what the runtime must find listed.
//!
//! The runtime never takes a variant or a contextual token by default in a state that lists
//! anything. That is how it knows at a glance that a token needs no second look.

use std::cmp::Reverse;

use muskox_runtime::tables::{Action, ProductionId, State, StateId, TokenKind};

use super::table::Table;
use crate::model::Grammar;

/// Makes each state's most frequent reduction its default.
///
/// A state that shifts yacc's `error` gets none, so that an error is noticed while that state is
/// still on the stack. Nor does one that bars a lookahead.
pub fn with_defaults(grammar: &Grammar, table: &Table) -> Vec<State> {
    let is_always_listed = |terminal: TokenKind| {
        grammar.tokens.get(terminal.index()).is_none_or(|it| it.is_contextual)
    };
    let with_default = |(index, state): (usize, &State)| {
        let shifts = |terminal| matches!(state.action(terminal), Action::Shift { .. });
        let needs_lookahead =
            grammar.error_token.is_some_and(shifts) || table.barring.contains(&StateId::new(index));
        let otherwise = most_frequent_reduction(state).filter(|_| !needs_lookahead);
        let implied = otherwise.map_or(Action::Error, |production| Action::Reduce { production });
        let lists = !state.splits.is_empty() || state.actions.iter().any(|it| it.1 != implied);
        let is_listed = |&(terminal, action): &(TokenKind, Action)| {
            action != implied || lists && is_always_listed(terminal)
        };
        let actions = state.actions.iter().copied().filter(is_listed).collect();
        State { actions, otherwise, gotos: state.gotos.clone(), splits: state.splits.clone() }
    };
    table.states.iter().enumerate().map(with_default).collect()
}

fn most_frequent_reduction(state: &State) -> Option<ProductionId> {
    let mut counts: Vec<(ProductionId, usize)> = Vec::new();
    for (_, action) in &state.actions {
        let Action::Reduce { production } = *action else { continue };
        match counts.iter_mut().find(|(counted, _)| *counted == production) {
            Some((_, count)) => *count += 1,
            None => counts.push((production, 1)),
        }
    }
    let most = counts.into_iter().min_by_key(|&(id, count)| (Reverse(count), id));
    most.map(|(production, _)| production)
}
