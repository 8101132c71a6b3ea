//! The work that all the advice for one grammar may take.
//!
//! It is counted in the construction's steps, so that every machine says the same. Once it is spent
//! nothing more is tried, and so nothing more is offered.

use std::cell::Cell;

/// About a second.
const STEPS_IN_ALL: usize = 100_000_000;

pub struct Allowance(Cell<usize>);

impl Allowance {
    pub fn new() -> Self {
        Allowance(Cell::new(STEPS_IN_ALL))
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    /// Takes steps, and says whether there were enough.
    pub fn spend(&self, steps: usize) -> bool {
        let left = self.left().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.is_some()
    }

    /// Pays for one action of a parser that copies its stack.
    pub fn spend_on_action(&self, depth: usize) -> bool {
        self.spend(60 + depth)
    }
}
