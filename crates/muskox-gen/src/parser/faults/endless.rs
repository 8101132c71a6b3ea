//! Finds a parser that would shift the end of input for ever, as a yacc file may use it as a token.
//!
//! Endless reductions are found by [`growth`](muskox_runtime::tables::growth), and a nonterminal
//! that derives itself has been refused by desugaring.

use std::collections::BTreeSet;

use muskox_runtime::tables::{Action, State, StateId, TokenKind};

use crate::model::syntax::Syntax;

/// A state from which the parser would shift the end of input without end.
pub fn after_the_end(syntax: &Syntax, states: &[State]) -> Option<StateId> {
    let shifted = |state: &State| match state.action(TokenKind::END) {
        Action::Shift { state } => Some(state),
        _ => None,
    };
    states.iter().find_map(shifted)?;
    let runs_for_ever = |base: &State, first: StateId| {
        let mut stack = vec![first];
        let mut seen = BTreeSet::new();
        loop {
            let top = &states[stack.last()?.index()];
            let next = match top.action(TokenKind::END) {
                Action::Shift { state } => state,
                Action::Reduce { production } => {
                    let production = &syntax.productions[production.index()];
                    stack.truncate(stack.len().checked_sub(production.right.len())?);
                    stack.last().map_or(base, |id| &states[id.index()]).goto(production.left)?
                }
                Action::Accept | Action::Error => return None,
            };
            if stack.contains(&next) || !seen.insert((stack.clone(), next)) {
                return Some(next);
            }
            stack.push(next);
        }
    };
    states.iter().find_map(|base| {
        let mut firsts = base.gotos.iter().map(|&(_, state)| state).chain(shifted(base));
        firsts.find_map(|first| runs_for_ever(base, first))
    })
}
