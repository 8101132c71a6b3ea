//! Gets the parser back in step where no small edit will do.
//!
//! It closes open rules by their shortest completions and skips tokens, as few of both as it can,
//! until the input parses on. So it always has an answer, and the work for each token is bounded.

use super::complete::Closings;
use super::trials::Trials;
use crate::lr::Move;
use crate::lr::fork::{Reading, TokensAhead};
use crate::tables::TokenKind;

/// The most tokens that one repair inserts, and that it skips.
const INSERTIONS: usize = 24;
const SKIPS: usize = 256;
/// A skip loses the user's text from the tree, so it weighs as much as this many insertions.
const SKIP_WEIGHT: usize = 2;

/// The parser after some tokens of the completion.
#[derive(Clone, Copy)]
struct Resumption {
    head: Reading,
    /// How many moves lead here.
    moves: usize,
}

/// Appends the moves from `error`, the head at the token that does not fit. Says whether they
/// come to the end of input, where all that is left to do is to close every open rule.
pub(super) fn resync(
    trials: &mut Trials<'_, '_, '_>,
    error: Reading,
    closings: &mut Closings,
    moves: &mut Vec<Move>,
) -> bool {
    if trials.input.kind(error.at) == TokenKind::END {
        return true;
    }
    let mut resumptions = resumptions(trials, error, closings, moves);
    // Each resumption moves on through the input, a little behind the one before it.
    let mut skips_to_end = None;
    for cost in 0..SKIP_WEIGHT * SKIPS {
        for inserted in (cost % SKIP_WEIGHT..resumptions.len().min(cost + 1)).step_by(SKIP_WEIGHT) {
            let resumption = &mut resumptions[inserted];
            let skipped = (cost - inserted) / SKIP_WEIGHT;
            if trials.input.kind(resumption.head.at) == TokenKind::END {
                skips_to_end = skips_to_end.or((inserted == 0).then_some(skipped));
            } else if cost == 0 || !trials.convinces(resumption.head) {
                resumption.head.at = trials.input.after_skipping(resumption.head.at);
            } else {
                moves.truncate(resumption.moves);
                moves.extend(std::iter::repeat_n(Move::Skip, skipped));
                return false;
            }
        }
        if skips_to_end.is_some_and(|skipped| cost > SKIP_WEIGHT * skipped + resumptions.len()) {
            break;
        }
    }
    moves.truncate(resumptions[0].moves);
    moves.extend(std::iter::repeat_n(Move::Skip, skips_to_end.unwrap_or(SKIPS)));
    skips_to_end.is_some()
}

/// Appends the start of the shortest completion, and returns a resumption after each of its tokens.
fn resumptions(
    trials: &mut Trials<'_, '_, '_>,
    error: Reading,
    closings: &mut Closings,
    moves: &mut Vec<Move>,
) -> Vec<Resumption> {
    let Trials { stacks, input, tables, .. } = trials;
    let (grammar, shortest) = (stacks.tables, tables.shortest(stacks.tables));
    let mut resumptions = vec![Resumption { head: error, moves: moves.len() }];
    let mut at = error.at;
    let mut open = Some(error.stack);
    while let Some(stack) = open.filter(|_| resumptions.len() <= INSERTIONS) {
        open = closings.close(stacks, shortest, stack, |next, stack| {
            moves.push(next);
            if let Move::Insert { terminal, .. } = next {
                at = input.after_inserting(at, grammar.kind_of(terminal));
                let resumption = |stack| Resumption {
                    head: Reading { stack, at, passed: 0 },
                    moves: moves.len(),
                };
                resumptions.extend(stack.map(resumption));
            }
        });
    }
    resumptions.truncate(INSERTIONS + 1);
    resumptions
}
