//! Gets the parser back in step where no small edit will do.
//!
//! It closes open rules by their shortest completions and skips tokens, as few of both as it can,
//! until the input parses on. So it always has an answer, and the work for each token is bounded.

use super::complete::Closings;
use super::trials::Trials;
use crate::lr::Move;
use crate::lr::fork::{Head, Input};
use crate::tables::TokenKind;

/// The most tokens that one repair inserts, and that it skips.
const INSERTIONS: usize = 24;
const SKIPS: usize = 256;
/// A skip loses the user's text from the tree, so it weighs as much as this many insertions.
const SKIP_WEIGHT: usize = 2;

/// The parser after some tokens of the completion.
#[derive(Clone, Copy)]
struct Stop {
    head: Head,
    /// How many moves lead here.
    moves: usize,
}

/// Appends the moves from `error`, the head at the token that does not fit. Says whether they
/// come to the end of input, where all that is left to do is to close every open rule.
pub(super) fn resync(
    trials: &mut Trials<'_, '_, '_>,
    error: Head,
    closings: &mut Closings,
    moves: &mut Vec<Move>,
) -> bool {
    if trials.input.kind(error.at) == TokenKind::END {
        return true;
    }
    let mut stops = stops(trials, error, closings, moves);
    // Each stop moves on through the input, a little behind the one before it.
    let mut skips_to_end = None;
    for cost in 0..SKIP_WEIGHT * SKIPS {
        for inserted in (cost % SKIP_WEIGHT..stops.len().min(cost + 1)).step_by(SKIP_WEIGHT) {
            let stop = &mut stops[inserted];
            let skipped = (cost - inserted) / SKIP_WEIGHT;
            if trials.input.kind(stop.head.at) == TokenKind::END {
                skips_to_end = skips_to_end.or((inserted == 0).then_some(skipped));
            } else if cost == 0 || !trials.convinces(stop.head) {
                stop.head.at = trials.input.after_skipping(stop.head.at);
            } else {
                moves.truncate(stop.moves);
                moves.extend(std::iter::repeat_n(Move::Skip, skipped));
                return false;
            }
        }
        if skips_to_end.is_some_and(|skipped| cost > SKIP_WEIGHT * skipped + stops.len()) {
            break;
        }
    }
    moves.truncate(stops[0].moves);
    moves.extend(std::iter::repeat_n(Move::Skip, skips_to_end.unwrap_or(SKIPS)));
    skips_to_end.is_some()
}

/// Appends the start of the shortest completion, and returns a stop after each of its tokens.
fn stops(
    trials: &mut Trials<'_, '_, '_>,
    error: Head,
    closings: &mut Closings,
    moves: &mut Vec<Move>,
) -> Vec<Stop> {
    let Trials { stacks, input, tables, .. } = trials;
    let (grammar, shortest) = (stacks.tables, tables.shortest(stacks.tables));
    let mut stops = vec![Stop { head: error, moves: moves.len() }];
    let mut at = error.at;
    let mut open = Some(error.stack);
    while let Some(stack) = open.filter(|_| stops.len() <= INSERTIONS) {
        open = closings.close(stacks, shortest, stack, |next, stack| {
            moves.push(next);
            if let Move::Insert { terminal, .. } = next {
                at = input.after_inserting(at, grammar.kind_of(terminal));
                let stop = |stack| Stop { head: Head { stack, at, passed: 0 }, moves: moves.len() };
                stops.extend(stack.map(stop));
            }
        });
    }
    stops.truncate(INSERTIONS + 1);
    stops
}
