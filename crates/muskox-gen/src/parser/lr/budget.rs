//! The limits on a construction, so that no grammar takes more than seconds or a gigabyte.
//!
//! Few states can still be huge ones, so work is counted too. A step is some ten nanoseconds or
//! three bytes that are kept, and each pass pays for what it is about to do.

use std::cell::Cell;

use muskox_runtime::tables::PARSER_CELL_LIMIT;

use super::items::ItemId;
use crate::model::syntax::Syntax;

/// The most states that a parser may have. One with many symbols meets [`PARSER_CELL_LIMIT`] first.
pub const STATE_LIMIT: usize = 100_000;
/// The most steps that a construction may take.
pub const STEP_LIMIT: usize = 250_000_000;

/// The steps for one entry of a state's table, which is copied on its way to the runtime.
pub const ACTION: usize = 5;
/// The steps for a record that has small collections of its own.
pub const RECORD: usize = 100;

#[derive(Clone, Debug)]
pub struct Budget {
    /// The most states that this grammar may have.
    pub states: usize,
    /// The tokens and the nonterminals.
    pub symbols: usize,
    /// The steps for keeping one set of tokens.
    pub set: usize,
    spent: Cell<usize>,
    limit: Cell<usize>,
}

/// A limit that was passed, and the kernel of the state that is most to blame.
#[derive(Debug)]
pub struct Excess {
    pub limit: Limit,
    pub kernel: Vec<ItemId>,
}

#[derive(Debug)]
pub enum Limit {
    States,
    Steps,
}

impl Budget {
    pub fn new(syntax: &Syntax, kind_count: usize) -> Self {
        let token_count = kind_count + syntax.variants.len();
        let symbols = token_count + syntax.nonterminals.len();
        let states = STATE_LIMIT.min(PARSER_CELL_LIMIT / symbols);
        let set = 3 * token_count.div_ceil(64);
        Budget { states, symbols, set, spent: Cell::new(0), limit: Cell::new(STEP_LIMIT) }
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// Allows at most this many more steps.
    pub fn limit_to(&self, steps: usize) {
        self.limit.set(self.limit.get().min(self.spent().saturating_add(steps)));
    }

    /// Pays for a grammar's items, before they are made.
    pub fn spend_on_items(&self, syntax: &Syntax) -> Result<(), Excess> {
        let positions: usize = syntax.productions.iter().map(|it| it.right.len() + 1).sum();
        self.spend(positions * (2 * self.set + 20), &[])
    }

    /// Pays for work on the state that has this kernel.
    pub fn spend(&self, steps: usize, kernel: &[ItemId]) -> Result<(), Excess> {
        self.spent.set(self.spent.get().saturating_add(steps));
        if self.spent() > self.limit.get() {
            return Err(Excess { limit: Limit::Steps, kernel: kernel.to_vec() });
        }
        Ok(())
    }
}
