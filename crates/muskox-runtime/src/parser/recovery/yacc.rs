//! Recovers as yacc does: pops to a state that takes `error`, and discards tokens until one fits.
//!
//! A parser that builds a tree and one that runs actions both recover by this.

use crate::tables::{ParserTables, StateId};

/// How many tokens must be shifted after one error before the next is reported.
pub(crate) const QUIET: usize = 3;

pub(crate) trait ErrorRules {
    fn states(&self) -> &[StateId];

    /// How many tokens have been shifted since the last `error`. From [`QUIET`] on, any will do.
    fn shifted_since_error(&self) -> usize;

    fn report(&mut self);

    /// Says whether there is any input left to go on with.
    fn discard_lookahead(&mut self) -> bool;

    /// Takes `count` symbols off the stack, and shifts `error` into `state` in their place.
    fn shift_error(&mut self, count: usize, state: StateId);
}

/// Says whether the parse can go on.
pub(crate) fn recover(tables: &ParserTables, parser: &mut impl ErrorRules) -> bool {
    let shifted = parser.shifted_since_error();
    if shifted >= QUIET {
        parser.report();
    }
    if shifted == 0 && !parser.discard_lookahead() {
        return false;
    }
    let Some((count, state)) = catcher(tables, parser.states()) else { return false };
    parser.shift_error(count, state);
    true
}

/// The nearest state that takes `error`: how many lie above it, and the state that it takes it into.
pub(super) fn catcher(tables: &ParserTables, states: &[StateId]) -> Option<(usize, StateId)> {
    let error = tables.error_token?;
    let mut states = states.iter().rev().map(|id| &tables.states[id.index()]).enumerate();
    states.find_map(|(depth, state)| Some((depth, state.shifted(error)?)))
}
