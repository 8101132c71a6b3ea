//! Parses on trial, from the parser's stack and the tokens ahead, and changes neither.

use std::ops::Range;

use super::tables::{RecoveryTables, is_nearly_all};
use crate::hash::mix;
use crate::lr::fork::{Fork, ForkMemory, Progress, Reading, TokensAhead};
use crate::lr::{Cursor, Move, Stacks};
use crate::parser::buffer::Lookahead;
use crate::tables::TokenKind;

/// How many tokens of the input must parse after a repair for it to count as one.
pub(super) const CONVINCING: u32 = 3;
/// The most steps for one trial, so that a very ambiguous passage is only a plainer repair.
const TRIAL_STEPS: usize = 100_000;
/// The most readings of the tokens before an error that a repair may start from, at each token.
const READINGS: usize = 8;

pub(super) struct Trials<'t, 'a, 'h> {
    pub stacks: Stacks<'t>,
    pub input: Lookahead<'t, 'a, 'h>,
    pub memory: &'t mut ForkMemory,
    pub tables: &'a RecoveryTables,
}

/// A reading of the tokens before an error, with no edit.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub head: Reading,
    /// How many tokens it has passed, those of the layout too.
    pub depth: u32,
    /// The approach before it, and which of its successors it is.
    pub from: Option<(usize, usize)>,
}

impl<'t, 'a, 'h> Trials<'t, 'a, 'h> {
    #[inline]
    pub fn fork(&mut self, head: Reading) -> Fork<'_, 't, Lookahead<'t, 'a, 'h>> {
        let terminals = &self.input.buffer.language.parse_table().terminals;
        let step_limit = self.stacks.steps + TRIAL_STEPS;
        let mut fork = Fork::new(head, &mut self.stacks, &mut self.input, terminals, self.memory);
        fork.keeps_moves = false;
        fork.step_limit = step_limit;
        fork
    }

    /// All that a reading becomes by taking its next token.
    pub fn successors(&mut self, head: Reading, found: &mut Vec<Reading>) {
        if self.input.kind(head.at) != TokenKind::END {
            self.fork(head).successors(found);
        }
    }

    /// Appends the moves from a reading to one of its successors.
    pub fn write_moves(&mut self, head: Reading, successor: usize, moves: &mut Vec<Move>) {
        self.fork(head).write_successor(successor, moves);
    }

    /// The readings of the first `count` tokens, by depth and then by priority. Returns those that
    /// pass them all.
    pub fn approach(&mut self, count: u32, all: &mut Vec<Approach>) -> Range<usize> {
        let head = Reading { stack: self.stacks.base(), at: Cursor::default(), passed: 0 };
        all.clear();
        all.push(Approach { head, depth: 0, from: None });
        let mut found = Vec::new();
        let mut level = 0;
        for depth in 1..=count {
            let next_level = all.len();
            for before in level..next_level {
                found.clear();
                self.successors(all[before].head, &mut found);
                let room = READINGS - (all.len() - next_level);
                let next = |(index, &head)| Approach { head, depth, from: Some((before, index)) };
                all.extend(found.iter().enumerate().map(next).take(room));
            }
            level = next_level;
        }
        level..all.len()
    }

    /// Appends the moves that lead to one of `all`.
    pub fn write_approach(&mut self, all: &[Approach], last: usize, moves: &mut Vec<Move>) {
        let way = std::iter::successors(all[last].from, |&(before, _)| all[before].from);
        for (before, successor) in way.collect::<Vec<_>>().into_iter().rev() {
            self.write_moves(all[before].head, successor, moves);
        }
    }

    /// Whether a reading is where nearly any token fits, or gets there within so many tokens.
    pub fn is_in_token_soup(&mut self, mut head: Reading, within: usize) -> bool {
        if !self.tables.has_token_soup {
            return false;
        }
        let (mut takeable, mut successors) = (Vec::new(), Vec::new());
        for _ in 0..within {
            successors.clear();
            self.successors(head, &mut successors);
            head = successors.first().copied().unwrap_or(head);
        }
        self.stacks.takeable(head.stack, &mut takeable);
        is_nearly_all(takeable.iter().map(|&(terminal, _)| terminal), self.stacks.tables)
    }

    /// Whether enough of the input parses from a head, or all that is left of it.
    pub fn convinces(&mut self, head: Reading) -> bool {
        let mut fork = self.fork(Reading { passed: 0, ..head });
        loop {
            let Reading { at, passed, .. } = fork.heads()[0];
            if passed >= CONVINCING {
                return true;
            }
            match fork.input.kind(at) {
                TokenKind::END if fork.input.is_open_ended() => return true,
                // Unmatched text comes a character at a time, and no reduction need be tried.
                TokenKind::ERROR => return false,
                _ => {}
            }
            match fork.advance() {
                Progress::Alive => {}
                progress => return progress == Progress::Accepted,
            }
        }
    }
}

/// Equal for linear readings that have the same future.
pub(super) fn key(head: Reading, stacks: &Stacks<'_>) -> u64 {
    mix(stacks.hash(head.stack), head.at.0.into())
}
