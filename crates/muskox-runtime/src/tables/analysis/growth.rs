//! Finds an empty reduction that leads back to its own state, so that the stack grows without end.

use std::collections::BTreeMap;

use crate::tables::model::{Action, NonterminalId, ProductionId, State, StateId, TokenKind};

/// An empty production that the parser would reduce without end on a token.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// The production.
    pub production: ProductionId,
    /// The lookahead.
    pub token: TokenKind,
}

/// `shape` gives a production's length and its left side. No nonterminal may derive itself.
pub fn growth(
    states: &[State],
    token_count: usize,
    shape: impl Fn(ProductionId) -> (usize, NonterminalId),
) -> Option<Growth> {
    let is_empty = |id: ProductionId| shape(id).0 == 0;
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
                        Some(shape(production))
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
