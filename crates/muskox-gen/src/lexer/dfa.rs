//! The DFA while it is being built: moves on ranges of bytes, and the rules that each state accepts.

use muskox_runtime::tables::{DfaStateId, LexRuleId};

/// A DFA over bytes. Its first state is dead.
pub(super) struct Dfa {
    /// Indexed by `DfaStateId`.
    pub states: Vec<State>,
    /// Indexed by `StartId`.
    pub starts: Vec<DfaStateId>,
}

#[derive(Default)]
pub(super) struct State {
    /// In order and disjoint. Every other byte leads to the dead state.
    pub moves: Vec<Move<DfaStateId>>,
    pub accepts: Accepts,
}

/// The rules that match in a state, as `DfaState` lists them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Accepts {
    pub anywhere: Vec<LexRuleId>,
    pub at_end: Vec<LexRuleId>,
}

impl Accepts {
    pub fn winner_first(&self) -> impl Iterator<Item = LexRuleId> {
        self.at_end.iter().chain(&self.anywhere).copied()
    }
}

/// A transition on the bytes from `first` to `last`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Move<Target> {
    pub first: u8,
    pub last: u8,
    pub target: Target,
}

impl<Target> Move<Target> {
    pub fn to<Other>(&self, target: Other) -> Move<Other> {
        Move { first: self.first, last: self.last, target }
    }
}

/// Appends `next`, as part of the last move if it can be.
pub(super) fn push_move(moves: &mut Vec<Move<DfaStateId>>, next: Move<DfaStateId>) {
    match moves.last_mut() {
        _ if next.target == DfaStateId::DEAD => {}
        Some(last) if last.target == next.target && last.last + 1 == next.first => {
            last.last = next.last;
        }
        _ => moves.push(next),
    }
}
