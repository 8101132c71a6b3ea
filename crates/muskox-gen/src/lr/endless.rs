//! Finds the ways in which a parser could go on for ever without reading a token.
//!
//! Its stack can grow without end, by an empty reduction that leads back to its own state. And a
//! yacc file may use the end of input as a token, which can be shifted again and again. The third
//! way, a nonterminal that derives itself, has been refused by desugaring.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::tables::{Action, NonterminalId, ProductionId, State, StateId, TokenKind};

use crate::syntax::Syntax;

/// An empty production that the parser would reduce without end on a token.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    pub production: ProductionId,
    pub token: TokenKind,
}

pub fn growth(syntax: &Syntax, states: &[State], token_count: usize) -> Option<Growth> {
    let is_empty = |id: ProductionId| syntax.productions[id.index()].right.is_empty();
    let reduces_empty = |state: &State| {
        let is_empty_reduction = |(_, action): &(_, Action)| matches!(*action, Action::Reduce { production } if is_empty(production));
        state.otherwise.is_some_and(is_empty) || state.actions.iter().any(is_empty_reduction)
    };
    let suspects: Vec<usize> = (0..states.len()).filter(|&s| reduces_empty(&states[s])).collect();
    (0..token_count).map(TokenKind::new).find_map(|token| {
        // For each state whose run is known to end: how many states it pops, itself included, and
        // for which nonterminal.
        let mut pops: BTreeMap<StateId, (usize, NonterminalId)> = BTreeMap::new();
        suspects.iter().find_map(|&suspect| {
            let mut stack = vec![StateId::new(suspect)];
            loop {
                let top = *stack.last()?;
                let popped = match (pops.get(&top), states[top.index()].action(token)) {
                    (Some(&known), _) => Some(known),
                    (None, Action::Reduce { production }) => {
                        if stack[..stack.len() - 1].contains(&top) {
                            return Some(Growth { production, token });
                        }
                        let production = &syntax.productions[production.index()];
                        Some((production.right.len(), production.left))
                    }
                    _ => None,
                };
                let (length, left) = popped?;
                for remaining in (1..=length).rev() {
                    let state = stack.pop()?;
                    // The top's own action is as quick to look up again.
                    if remaining < length {
                        pops.insert(state, (remaining, left));
                    }
                }
                stack.push(states[stack.last()?.index()].goto(left)?);
            }
        })
    })
}

/// A state from which the parser would shift the end of input without end.
pub fn after_the_end(syntax: &Syntax, states: &[State]) -> Option<StateId> {
    let shifted = |state: &State| match state.action(TokenKind::END) {
        Action::Shift { state } => Some(state),
        _ => None,
    };
    states.iter().find_map(shifted)?;
    let runs_for_ever = |base: &State, first: StateId| {
        let (mut stack, mut seen) = (vec![first], BTreeSet::new());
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
