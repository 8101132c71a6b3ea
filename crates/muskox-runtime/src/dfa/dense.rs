//! The stored DFA, expanded for the plain walk: a dense row for each state, by byte class.

use super::exits::Exits;
use crate::tables::{DfaStateId, LexRuleId, LexerTables};

#[derive(Debug)]
pub(crate) struct Dfa {
    classes: [u8; 256],
    class_count: usize,
    moves: Vec<DfaStateId>,
    facts: Vec<StateFacts>,
}

/// What the walk asks of a state at every byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateFacts {
    pub winner: Option<LexRuleId>,
    pub exits: Option<Exits>,
    /// Whether nothing that follows can change the match.
    pub is_certain: bool,
}

impl Dfa {
    pub fn new(tables: &LexerTables) -> Dfa {
        let classes: [u8; 256] = tables.classes.as_slice().try_into().unwrap_or([0; 256]);
        let class_count = classes.iter().max().map_or(0, |&last| usize::from(last)) + 1;
        let mut moves = vec![DfaStateId::DEAD; tables.states.len() * class_count];
        for (index, state) in tables.states.iter().enumerate() {
            let like = state.like.index() * class_count;
            moves.copy_within(like..like + class_count, index * class_count);
            for &(class, target) in &state.moves {
                moves[index * class_count + usize::from(class)] = target;
            }
        }
        let mut dfa = Dfa { classes, class_count, moves, facts: Vec::new() };
        let facts = tables.states.iter().enumerate().map(|(index, state)| StateFacts {
            winner: state.accepts.first().copied(),
            exits: dfa.exits(DfaStateId::new(index)),
            is_certain: state.accepts_at_end.is_empty()
                && dfa.row(DfaStateId::new(index)).iter().all(|&next| next == DfaStateId::DEAD),
        });
        dfa.facts = facts.collect();
        dfa
    }

    fn exits(&self, state: DfaStateId) -> Option<Exits> {
        let loops = state != DfaStateId::DEAD && self.row(state).contains(&state);
        loops.then(|| Exits::new(|byte| self.next(state, byte) != state))?
    }

    #[inline]
    pub(crate) fn next(&self, state: DfaStateId, byte: u8) -> DfaStateId {
        self.moves[state.index() * self.class_count + self.class(byte)]
    }

    #[inline]
    pub(crate) fn class(&self, byte: u8) -> usize {
        usize::from(self.classes[usize::from(byte)])
    }

    /// The moves of `state`, by class.
    pub(crate) fn row(&self, state: DfaStateId) -> &[DfaStateId] {
        &self.moves[state.index() * self.class_count..][..self.class_count]
    }

    #[inline]
    pub(crate) fn facts(&self, state: DfaStateId) -> StateFacts {
        self.facts[state.index()]
    }

    pub(crate) fn state_count(&self) -> usize {
        self.facts.len()
    }
}
