//! Asks the fork engine how to read the next token, and as many after it as that depends on.

use super::buffer::{Branches, Buffer, Lookahead};
use crate::lr::fork::{Fork, ForkMemory, Progress, Race, Reading};
use crate::lr::{Cursor, Entries, Move, StackId, StackMemory, Stacks, Taken, Ties};
use crate::tables::{StateId, TokenKind};

/// The steps that the readings of one passage may take, and how many more each token allows.
pub(super) const FORK_STEPS: usize = 10_000_000;
pub(super) const FORK_STEPS_PER_TOKEN: usize = 250;

/// The steps that any race may take. Longer ones share an allowance for each byte of the text.
const SHORT_RACE: usize = 200;
const RACE_STEPS_PER_BYTE: usize = 4;
/// A race keeps a node for each step.
const LONGEST_RACE: usize = 1_000_000;

pub(super) enum Choice {
    /// The moves are the winner's.
    Winner,
    /// Every reading fails. The moves lead as far as any goes.
    DeadEnd,
    /// No reading takes even the next token.
    Nothing,
    TooAmbiguous,
}

/// The memory for trials of all kinds, which one parse reuses.
#[derive(Default)]
pub(super) struct Chooser<'a> {
    pub stacks: StackMemory,
    pub fork: ForkMemory,
    pub branches: Branches<'a>,
    /// The ties so far, if they are counted.
    pub ties: Option<Ties>,
    /// How many steps all choices have taken in the graph.
    pub steps: usize,
    /// How many steps the races have taken that were not short.
    pub long_race_steps: usize,
    /// What the readings at the latest dead end could have taken.
    pub also_expected: Vec<(TokenKind, StateId)>,
}

impl<'a> Chooser<'a> {
    /// Runs `ask` on a race from the parser's stack.
    #[inline]
    pub fn race<T>(
        &mut self,
        states: &[StateId],
        buffer: &mut Buffer<'a, '_>,
        entries: &mut Entries<'_>,
        ask: impl FnOnce(&mut Race<'_, Lookahead<'_, 'a, '_>>) -> Option<T>,
    ) -> Option<T> {
        let language = buffer.language;
        if language.is_plain() {
            return None;
        }
        let length = buffer.read.text.len().max(buffer.read.tokens.end() as usize);
        let allowance = RACE_STEPS_PER_BYTE.saturating_mul(length);
        let mut race = Race {
            lookup: entries.lookup(),
            terminals: &language.parse_table().terminals,
            stacks: Stacks::whole(language.tables(), states, &mut self.stacks),
            input: &mut Lookahead::new(buffer, &mut self.branches),
            step_limit: allowance
                .saturating_sub(self.long_race_steps)
                .clamp(SHORT_RACE, LONGEST_RACE),
            avoids_ties: self.ties.is_some(),
            has_split: false,
        };
        let answer = ask(&mut race);
        self.long_race_steps += race.stacks.steps.saturating_sub(SHORT_RACE);
        answer
    }

    /// Follows every reading until one is left, and appends its moves.
    pub fn choose(
        &mut self,
        states: &[StateId],
        buffer: &mut Buffer<'a, '_>,
        may_supply: bool,
        moves: &mut Vec<Move>,
    ) -> Choice {
        let language = buffer.language;
        let mut stacks = Stacks::whole(language.tables(), states, &mut self.stacks);
        let mut input = Lookahead::new(buffer, &mut self.branches);
        let start = Reading { stack: stacks.base(), at: Cursor::default(), passed: 0 };
        let terminals = &language.parse_table().terminals;
        let mut fork = Fork::new(start, &mut stacks, &mut input, terminals, &mut self.fork);
        fork.may_supply = may_supply;
        let mut uncounted = Ties::default();
        let ties = self.ties.as_mut().unwrap_or(&mut uncounted);
        let mut passed = 0;
        let progress = loop {
            fork.step_limit = FORK_STEPS + FORK_STEPS_PER_TOKEN * passed;
            match fork.advance() {
                Progress::Alive => passed += 1,
                progress => break progress,
            }
            if let Some(winner) = fork.sole_reading() {
                let is_settled = fork.write_moves(&[winner.stack], ties, moves);
                self.steps += fork.stacks.steps;
                return if is_settled { Choice::Winner } else { Choice::TooAmbiguous };
            }
        };
        let steps_to_follow = fork.stacks.steps;
        self.steps += steps_to_follow;
        match progress {
            Progress::Exhausted => return Choice::TooAmbiguous,
            Progress::Accepted => {}
            _ if passed == 0 => return Choice::Nothing,
            _ => {
                self.also_expected.clear();
                fork.takeable(&mut self.also_expected);
                // A mark is on the exception, and the text that would show it has not come.
                fork.prefer_unmarked();
            }
        }
        let tops: Vec<StackId> = fork.heads().iter().map(|head| head.stack).collect();
        // Readings that all fail have not tied.
        let ties = if progress == Progress::Accepted { ties } else { &mut Ties::default() };
        let is_settled = fork.write_moves(&tops, ties, moves);
        self.steps += fork.stacks.steps - steps_to_follow;
        match progress {
            _ if !is_settled => Choice::TooAmbiguous,
            Progress::Accepted if moves.is_empty() => Choice::Nothing,
            Progress::Accepted => Choice::Winner,
            _ => Choice::DeadEnd,
        }
    }

    /// Whether some reading takes the next token, with no implied one before it.
    pub fn fits(&mut self, states: &[StateId], buffer: &mut Buffer<'a, '_>) -> bool {
        let language = buffer.language;
        let terminals = &language.parse_table().terminals;
        let kind = buffer.peek(0).kind;
        let mut stacks = Stacks::whole(language.tables(), states, &mut self.stacks);
        if terminals.is_plain(kind) {
            return matches!(stacks.take(stacks.base(), kind), Taken::Shifted(_) | Taken::Accepted);
        }
        let mut input = Lookahead::new(buffer, &mut self.branches);
        let start = Reading { stack: stacks.base(), at: Cursor::default(), passed: 0 };
        let mut fork = Fork::new(start, &mut stacks, &mut input, terminals, &mut self.fork);
        fork.may_supply = false;
        fork.step_limit = FORK_STEPS;
        matches!(fork.advance(), Progress::Alive | Progress::Accepted)
    }
}
