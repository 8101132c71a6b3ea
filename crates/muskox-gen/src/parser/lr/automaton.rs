//! The shape that all the constructions share: states over LR(0) cores, before conflicts are
//! settled.
//!
//! LR(0) has one state for each core. The stronger methods only make more copies of some of them.

use std::rc::Rc;

use muskox_runtime::tables::{NonterminalId, Symbol};

use super::bits::BitRows;
use super::budget::{Excess, Limit};
use super::items::ItemId;

muskox_runtime::id! {
    /// An LR(0) item set.
    pub struct CoreId(u32);
}

muskox_runtime::id! {
    /// A state before conflicts are settled and unreachable states dropped.
    pub struct RawId(u32);
}

/// An LR(0) item set.
#[derive(Debug, Default)]
pub struct Core {
    /// Sorted.
    pub kernel: Vec<ItemId>,
    /// What it has a transition on, sorted, so tokens come first.
    pub symbols: Vec<Symbol>,
    /// How many of `symbols` are tokens.
    pub shift_count: usize,
    /// The complete items of the grammar's own productions, in their order.
    pub reductions: Vec<ItemId>,
}

impl Core {
    /// The position of an item in the kernel.
    pub fn position(&self, item: ItemId) -> Option<usize> {
        self.kernel.binary_search(&item).ok()
    }

    /// The position of a nonterminal among those that the core has a transition on.
    pub fn goto_position(&self, id: NonterminalId) -> usize {
        let found = self.symbols[self.shift_count..].binary_search(&Symbol::Nonterminal { id });
        found.expect("a core has a transition on the left side of each item in its closure")
    }

    /// The nonterminals that it has a transition on.
    pub fn gotos(&self) -> impl Iterator<Item = NonterminalId> {
        self.symbols[self.shift_count..].iter().filter_map(|symbol| match *symbol {
            Symbol::Nonterminal { id } => Some(id),
            Symbol::Token { .. } => None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct RawState {
    pub core: CoreId,
    /// The state after each of the core's symbols.
    pub targets: Vec<RawId>,
}

/// The first states are those of the grammar's starts, in order.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub cores: Rc<[Core]>,
    pub states: Vec<RawState>,
}

/// For each state, a row of tokens for each of its core's reductions.
pub type Lookaheads = Vec<BitRows>;

impl Automaton {
    pub fn ids(&self) -> impl Iterator<Item = RawId> + use<> {
        (0..self.states.len()).map(RawId::new)
    }

    pub fn core(&self, state: RawId) -> &Core {
        &self.cores[self.states[state.index()].core.index()]
    }

    pub fn target(&self, state: RawId, symbol: Symbol) -> Option<RawId> {
        let position = self.core(state).symbols.binary_search(&symbol).ok()?;
        Some(self.states[state.index()].targets[position])
    }

    /// Fails if there are more states than `limit`, and blames the core with the most copies.
    pub fn check_size(&self, limit: usize) -> Result<(), Excess> {
        if self.states.len() <= limit {
            return Ok(());
        }
        let mut copies = vec![0; self.cores.len()];
        self.states.iter().for_each(|state| copies[state.core.index()] += 1);
        let most = self.cores.iter().zip(copies).max_by_key(|&(_, copies)| copies);
        let kernel = most.map(|(core, _)| core.kernel.clone()).unwrap_or_default();
        Err(Excess { limit: Limit::States, kernel })
    }
}
