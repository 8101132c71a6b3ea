//! Finds an empty reduction that leads back to its own state, so that the stack grows without end.
//!
//! Every action of a split counts, since the parser follows them all.

use std::ops::Range;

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
    terminal_count: usize,
    shape: impl Fn(ProductionId) -> (usize, NonterminalId),
) -> Option<Growth> {
    let reduces_empty = |&id: &StateId| {
        let State { actions, splits, otherwise, .. } = &states[id.index()];
        let listed = actions.iter().chain(splits).filter_map(|&(_, action)| reduced(action));
        listed.chain(*otherwise).any(|production| shape(production).0 == 0)
    };
    let suspects: Vec<StateId> =
        (0..states.len()).map(StateId::new).filter(reduces_empty).collect();
    let mut search = Search {
        states,
        shape: &shape,
        visits: vec![Visit::NotYet; states.len()],
        exits: Vec::new(),
        path: Vec::new(),
    };
    (0..terminal_count).map(TokenKind::new).find_map(|token| {
        search.visits.fill(Visit::NotYet);
        search.exits.clear();
        let production = suspects.iter().find_map(|&suspect| search.run(suspect, token))?;
        Some(Growth { production, token })
    })
}

fn reduced(action: Action) -> Option<ProductionId> {
    if let Action::Reduce { production } = action { Some(production) } else { None }
}

/// How many states a reduction pops, from the one in question down, and for which nonterminal.
type Exit = (usize, NonterminalId);

#[derive(Clone)]
enum Visit {
    NotYet,
    /// The state is on the path, and has this empty production to reduce.
    Open(ProductionId),
    /// Every run from the state ends. These are the ways in which one pops it.
    Done(Range<usize>),
}

/// A state on the stack, with the reductions that uncover it or pop it.
struct Frame {
    state: StateId,
    exits: Vec<Exit>,
    /// How many of `exits` have been followed.
    followed: usize,
}

/// A depth-first search of the states that can come to lie on one another before a token is shifted.
struct Search<'a, F> {
    states: &'a [State],
    shape: &'a F,
    /// By state.
    visits: Vec<Visit>,
    exits: Vec<Exit>,
    path: Vec<Frame>,
}

impl<F: Fn(ProductionId) -> Exit> Search<'_, F> {
    /// The empty production of a state that can come to lie above itself.
    fn run(&mut self, start: StateId, token: TokenKind) -> Option<ProductionId> {
        self.enter(start, token);
        while let Some(frame) = self.path.last_mut() {
            let Some(&(length, left)) = frame.exits.get(frame.followed) else {
                let first = self.exits.len();
                self.exits.extend(frame.exits.iter().filter(|(length, _)| *length > 0));
                self.visits[frame.state.index()] = Visit::Done(first..self.exits.len());
                self.path.pop();
                continue;
            };
            let Some(above) = self.states[frame.state.index()].goto(left).filter(|_| length == 0)
            else {
                frame.followed += 1;
                continue;
            };
            match self.visits[above.index()].clone() {
                Visit::NotYet => self.enter(above, token),
                Visit::Open(production) => return Some(production),
                Visit::Done(exits) => {
                    frame.followed += 1;
                    for &(length, left) in &self.exits[exits] {
                        if !frame.exits.contains(&(length - 1, left)) {
                            frame.exits.push((length - 1, left));
                        }
                    }
                }
            }
        }
        None
    }

    fn enter(&mut self, id: StateId, token: TokenKind) {
        if !matches!(self.visits[id.index()], Visit::NotYet) {
            return;
        }
        let state = &self.states[id.index()];
        let further = state.splits_on(token).iter().map(|&(_, action)| action);
        let reductions = further.chain([state.action(token)]).filter_map(reduced);
        let exits = reductions.clone().map(self.shape);
        match reductions.clone().find(|&production| (self.shape)(production).0 == 0) {
            Some(empty) => {
                self.visits[id.index()] = Visit::Open(empty);
                self.path.push(Frame { state: id, exits: exits.collect(), followed: 0 });
            }
            None => {
                let first = self.exits.len();
                self.exits.extend(exits);
                self.visits[id.index()] = Visit::Done(first..self.exits.len());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_action_of_a_split_can_be_endless() {
        let token = TokenKind::new(2);
        let empty = ProductionId::new(0);
        let left = NonterminalId::new(0);
        let shifting = State {
            actions: vec![(token, Action::Shift { state: StateId::new(1) })],
            gotos: vec![(left, StateId::new(0))],
            ..State::default()
        };
        let mut states = [shifting, State::default()];
        assert!(growth(&states, 3, |_| (0, left)).is_none());
        states[0].splits.push((token, Action::Reduce { production: empty }));
        assert_eq!(growth(&states, 3, |_| (0, left)).map(|it| it.token), Some(token));
    }
}
