//! The table of the fast loop, which is filled as the text calls for it.
//!
//! An LR parser looks up a goto and then an action, and each load waits for the one before. Here one
//! [`Entry`] answers both. It is found by a symbol, the state that the symbol is pushed on, and the
//! lookahead. With all three known, the reductions that build nothing are folded away too.
//!
//! No table could hold every such triple, but real text uses some thousands. So entries are worked
//! out from the stored automaton on first use, and kept from one parse to the next.

use std::sync::{Mutex, PoisonError};

use super::entry::{Automaton, Entry};
use super::key::Key;
use super::terminals::Terminals;
use crate::hash::QuickMap;
use crate::memory;
use crate::schema::Head;
use crate::tables::{ParserTables, StateId, Tables};

/// More would miss less often, but would not stay in the processor's caches.
const MOST_SLOTS: usize = 1 << Key::HASH_BITS;
const SLOTS_PER_STATE: usize = 128;
/// Text that calls for more entries than this has them worked out again.
const MOST_KNOWN: usize = 100_000;

/// What every parse of one language shares.
pub(crate) struct ParseTable {
    pub terminals: Terminals,
    /// The entries that no parse is using. There are as many sets as parses have run at once.
    idle: Mutex<Vec<Cache>>,
}

#[derive(Default)]
struct Cache {
    /// The latest entry for each value of the hash. The length is a power of two, and no less than
    /// the number of states. So an entry's key and its slot together tell the state below.
    slots: Vec<Entry>,
    known: Known,
}

type Known = QuickMap<(Key, StateId), Entry>;

impl Cache {
    fn new(state_count: usize) -> Self {
        let wanted = (state_count * SLOTS_PER_STATE).min(MOST_SLOTS);
        let count = wanted.max(state_count).next_power_of_two();
        let mut slots = memory::to_fill(count);
        slots.resize(count, Entry::VACANT);
        Cache { slots, known: Known::default() }
    }
}

impl ParseTable {
    pub fn new(tables: &Tables) -> ParseTable {
        ParseTable { terminals: Terminals::new(tables), idle: Mutex::default() }
    }

    /// Entries for one parse to use and add to. `heads` are by production.
    pub fn lend<'a>(&'a self, tables: &'a ParserTables, heads: &'a [Head]) -> Entries<'a> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Entries {
            table: self,
            automaton: Automaton { tables, terminals: &self.terminals, heads },
            cache: idle.unwrap_or_else(|| Cache::new(tables.states.len())),
        }
    }
}

/// It goes back to its table when it is dropped.
pub(crate) struct Entries<'a> {
    table: &'a ParseTable,
    automaton: Automaton<'a>,
    cache: Cache,
}

impl Entries<'_> {
    #[inline(always)]
    pub fn lookup(&mut self) -> Lookup<'_> {
        let Cache { slots, known } = &mut self.cache;
        let mask = slots.len().saturating_sub(1);
        Lookup { slots: &mut slots[..=mask], mask, known, automaton: &self.automaton }
    }
}

impl Drop for Entries<'_> {
    fn drop(&mut self) {
        let cache = std::mem::take(&mut self.cache);
        self.table.idle.lock().unwrap_or_else(PoisonError::into_inner).push(cache);
    }
}

/// The entries, in a form that a loop can keep in its registers.
pub(crate) struct Lookup<'l> {
    slots: &'l mut [Entry],
    mask: usize,
    known: &'l mut Known,
    automaton: &'l Automaton<'l>,
}

impl Lookup<'_> {
    /// What comes of pushing a key's symbol on `below`. `offset` is that of the entry that pushes it.
    #[inline(always)]
    pub(super) fn after(&mut self, key: Key, offset: u32, below: StateId) -> &Entry {
        // The state is the last to be known, so it is added last.
        let place = key.hash().wrapping_add(offset as usize).wrapping_add(below.index());
        let slot = &mut self.slots[place & self.mask];
        if slot.key != key {
            fill(slot, key, StateId(below.0.wrapping_add(offset)), self.known, self.automaton);
        }
        slot
    }

    /// What to do with `top` on the stack.
    #[inline(always)]
    pub(super) fn at(&mut self, top: StateId, lookahead: Key) -> &Entry {
        self.after(Key::NO_SYMBOL + lookahead, 0, top)
    }
}

#[cold]
#[inline(never)]
fn fill(slot: &mut Entry, key: Key, below: StateId, known: &mut Known, automaton: &Automaton<'_>) {
    if known.len() >= MOST_KNOWN {
        known.clear();
    }
    *slot = *known.entry((key, below)).or_insert_with(|| automaton.entry(key, below));
}
