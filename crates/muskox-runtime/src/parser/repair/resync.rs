//! Gets the parser back in step where no small edit will do.
//!
//! It closes open rules by their shortest completions and skips tokens, as few of both as it can,
//! until the input parses on. So it always has an answer, and the work for each token is bounded.

use super::complete::Closings;
use super::{CONVINCING, Cursor, Guide, Repair, Then, Trial, Window};
use crate::parser::stacks::{Fed, Stack, Stacks, Step};
use crate::tables::TokenKind;

/// The most tokens that one repair inserts, and that it skips.
const INSERTIONS: usize = 24;
const SKIPS: usize = 256;
/// A skip loses the user's text from the tree, so it weighs as much as this many insertions.
const SKIP_WEIGHT: usize = 2;

/// The parser after some tokens of the completion.
#[derive(Clone, Copy)]
struct Stop {
    stack: Stack,
    at: Cursor,
    /// How many steps lead here.
    steps: usize,
}

pub(super) fn resync(
    stacks: &mut Stacks,
    guide: &Guide,
    window: &mut impl Window,
    error_at: u32,
    closings: &mut Closings,
) -> Repair {
    let (mut steps, mut stack, mut at) = (Vec::new(), stacks.base(), Cursor::default());
    while at.index < error_at {
        let (kind, before) = (window.kind(at), steps.len());
        let Fed::Shifted(shifted) = stacks.feed_noting(stack, kind, |step| steps.push(step)) else {
            // It is out of reach, and the parser will take it as it did before.
            steps.truncate(before);
            return Repair { steps, then: Then::Resume };
        };
        steps.push(Step::Shift { kind, state: stacks.top(shifted) });
        (stack, at) = (shifted, at.next());
    }
    if window.kind(at) == TokenKind::END {
        return Repair { steps, then: Then::Finish };
    }

    let mut stops = vec![Stop { stack, at, steps: steps.len() }];
    let mut open = Some(stack);
    while let Some(stack) = open.filter(|_| stops.len() <= INSERTIONS) {
        open = closings.close(stacks, guide, stack, |step, stack| {
            steps.push(step);
            if let Step::Insert { kind, .. } = step {
                at = window.after_inserting(at, kind);
                stops.extend(stack.map(|stack| Stop { stack, at, steps: steps.len() }));
            }
        });
    }
    stops.truncate(INSERTIONS + 1);

    // Each stop moves on through the input, a little behind the one before it.
    let mut at_end = None;
    for cost in 0..SKIP_WEIGHT * SKIPS {
        for inserted in (cost % SKIP_WEIGHT..stops.len().min(cost + 1)).step_by(SKIP_WEIGHT) {
            let (stop, skipped) = (&mut stops[inserted], (cost - inserted) / SKIP_WEIGHT);
            if window.kind(stop.at) == TokenKind::END {
                at_end = at_end.or((inserted == 0).then_some(skipped));
            } else if cost == 0 || !convinces(stacks, guide, window, *stop) {
                stop.at = window.after_skipping(stop.at);
            } else {
                steps.truncate(stop.steps);
                steps.extend(std::iter::repeat_n(Step::Skip, skipped));
                return Repair { steps, then: Then::Resume };
            }
        }
        if at_end.is_some_and(|skipped| cost > SKIP_WEIGHT * skipped + stops.len()) {
            break;
        }
    }
    steps.truncate(stops[0].steps);
    steps.extend(std::iter::repeat_n(Step::Skip, at_end.unwrap_or(SKIPS)));
    Repair { steps, then: if at_end.is_some() { Then::Finish } else { Then::Retry } }
}

/// Whether enough of the input parses from a stop, or all that is left of it.
fn convinces(stacks: &mut Stacks, guide: &Guide, window: &mut impl Window, stop: Stop) -> bool {
    let mut trial = Trial { stack: stop.stack, at: stop.at, passed: 0 };
    while trial.passed < CONVINCING {
        let found = window.kind(trial.at);
        // Unmatched text comes a character at a time, and no reduction need be tried for it.
        if found == TokenKind::ERROR {
            return false;
        }
        let mut outcomes = stacks.readings(found).map(|kind| stacks.feed(trial.stack, kind));
        match outcomes.find(|&fed| fed != Fed::Refused) {
            Some(Fed::Shifted(stack)) => trial = trial.advanced(guide, found, stack),
            Some(fed) => return fed == Fed::Accepted,
            None => return false,
        }
    }
    true
}
