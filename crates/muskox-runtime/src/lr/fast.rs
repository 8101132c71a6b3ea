//! The parser's stack, and the fast loop on it. It is generic over what a shift and a reduction do.
//!
//! [`Machine::run`] does what is common, with no branch that depends on the text. At anything else it
//! returns, and its caller takes the slow step.

use super::entry::{Entry, Step};
use super::key::Key;
use super::table::{Entries, Lookup};
use crate::schema::Head;
use crate::tables::{ParserTables, ProductionId, StateId};

/// Where tokens come from, and what shifts and reductions mean.
pub(crate) trait Semantics {
    /// What the stack remembers of where each of its symbols began.
    type Start: Copy + Default;

    /// The key of the next token's kind, or of [`PENDING`](super::PENDING) if it has not been read.
    fn lookahead(&self) -> Key;

    /// Whether there is room for one more reduction. The loop stops if there is not.
    #[inline(always)]
    fn has_room(&self) -> bool {
        true
    }

    /// Where a symbol would begin here.
    fn start(&self) -> Self::Start;

    /// Takes the lookahead if `count` is 1, and does nothing if it is 0. Being a number, it spares
    /// the loop a branch.
    fn shift(&mut self, count: usize);

    /// Reads the lookahead, if it is pending and this is the place to. Says whether it did.
    fn read(&mut self) -> bool;

    /// Completes a production of `length` symbols, of which the first began at `first`. `false`
    /// halts the machine, with those symbols off the stack and nothing in their place.
    fn reduce(&mut self, head: Head, length: usize, first: Self::Start) -> bool;

    /// Does any reduction that an entry has, after its shift.
    #[inline(always)]
    fn complete(&mut self, entry: &Entry, first: Self::Start) -> bool {
        let length = usize::from(entry.popped) + usize::from(entry.shifts);
        entry.step == Step::Shift || self.reduce(entry.head, length, first)
    }
}

/// The parser's stack.
#[derive(Clone, Debug)]
pub(crate) struct Machine<Start> {
    /// The two have the same length, and only the first `depth` of each are the stack.
    states: Vec<StateId>,
    starts: Vec<Start>,
    depth: usize,
}

impl<Start: Copy + Default> Machine<Start> {
    /// A stack that holds only `state`.
    pub fn new(state: StateId) -> Self {
        const ROOM: usize = 64;
        Machine { states: vec![state; ROOM], starts: vec![Start::default(); ROOM], depth: 1 }
    }

    /// The states, the deepest first. It is never empty.
    #[inline]
    pub fn states(&self) -> &[StateId] {
        &self.states[..self.depth]
    }

    /// The state on top.
    #[inline]
    pub fn top(&self) -> StateId {
        self.states[self.depth - 1]
    }

    /// Where each symbol on the stack begins, the deepest first.
    #[inline]
    pub fn starts(&self) -> &[Start] {
        &self.starts[1..self.depth]
    }

    /// The same, to change them.
    #[inline]
    pub fn starts_mut(&mut self) -> &mut [Start] {
        &mut self.starts[1..self.depth]
    }

    /// Puts a symbol on the stack.
    #[inline]
    pub fn push(&mut self, state: StateId, start: Start) {
        self.make_room();
        self.states[self.depth] = state;
        self.starts[self.depth] = start;
        self.depth += 1;
    }

    /// Takes `count` symbols off the stack, or as many as there are.
    #[inline]
    pub fn pop(&mut self, count: usize) {
        self.depth = self.depth.saturating_sub(count).max(1);
    }

    #[inline]
    fn make_room(&mut self) {
        if self.depth == self.states.len() {
            self.states.resize(2 * self.depth, StateId::default());
            self.starts.resize(2 * self.depth, Start::default());
        }
    }

    /// Shifts the lookahead, and enters `state`.
    pub fn shift(&mut self, state: StateId, semantics: &mut impl Semantics<Start = Start>) {
        self.push(state, semantics.start());
        semantics.shift(1);
    }

    /// Completes a production of `length` symbols, and enters `state`.
    pub fn reduce(
        &mut self,
        head: Head,
        length: usize,
        state: StateId,
        semantics: &mut impl Semantics<Start = Start>,
    ) {
        let first = if length == 0 { semantics.start() } else { self.starts[self.depth - length] };
        self.pop(length);
        if semantics.reduce(head, length, first) {
            self.push(state, first);
        }
    }

    /// The state that reducing `production` leads to. Only a completion that precedence forbids
    /// can lack one, and then any state will do until its rule is closed.
    pub fn state_after(&self, tables: &ParserTables, production: ProductionId) -> StateId {
        let production = &tables.productions[production.index()];
        let below = self.states[self.depth - 1 - production.right.len()];
        tables.states[below.index()].goto(production.left).unwrap_or(below)
    }

    /// Shifts and reduces for as long as the table says how.
    #[inline(always)]
    pub fn run(
        &mut self,
        entries: &mut Entries<'_>,
        semantics: &mut impl Semantics<Start = Start>,
    ) {
        self.make_room();
        while self.run_until_full(entries.lookup(), semantics) {
            self.make_room();
        }
    }

    /// Says whether it stopped for lack of room.
    #[inline(always)]
    fn run_until_full(
        &mut self,
        mut lookup: Lookup<'_>,
        semantics: &mut impl Semantics<Start = Start>,
    ) -> bool {
        let mut depth = self.depth;
        let mut entry = lookup.at(self.top(), semantics.lookahead());
        let states = &mut self.states[..];
        let starts = &mut self.starts[..states.len()];
        while depth < states.len() && semantics.has_room() {
            if !entry.is_fast() {
                if !semantics.read() {
                    break;
                }
                entry = lookup.at(states[depth - 1], semantics.lookahead());
                continue;
            }
            // Whether the next symbol is a token or an empty rule, this is where it begins.
            starts[depth] = semantics.start();
            semantics.shift(entry.shifts.into());
            depth -= usize::from(entry.popped);
            let below = states[depth - 1];
            if !semantics.complete(entry, starts[depth]) {
                self.depth = depth;
                return false;
            }
            if entry.awaits_token {
                semantics.read();
            }
            let key = entry.pushed + semantics.lookahead();
            let offset = entry.offset;
            entry = lookup.after(key, offset, below);
            states[depth] = entry.state;
            depth += 1;
        }
        self.depth = depth;
        depth == states.len()
    }
}
