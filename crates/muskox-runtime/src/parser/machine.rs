//! The LR loop. It is generic over what a shift and a reduction do.
//!
//! [`Machine::run`] does what is common, from the dense table. At anything else it returns, and its
//! caller takes that one step from the stored tables, by [`Machine::shift`] or [`Machine::reduce`].

use super::table::{Entry, ParseTable};
use crate::tables::{ParserTables, ProductionId, StateId, TokenKind};
use crate::tree::Head;

/// Where tokens come from, and what the parser's steps mean.
pub trait Steps {
    /// What the stack remembers of where each of its symbols began.
    type Mark: Copy + Default;

    /// The next token's kind, or [`ParseTable::pending`] if it has not been read.
    fn lookahead(&self) -> TokenKind;

    /// The mark of a symbol that would begin here.
    fn mark(&self) -> Self::Mark;

    /// Takes the lookahead if `count` is 1, and does nothing if it is 0. Being a number, it spares
    /// the loop a branch.
    fn shift(&mut self, count: usize);

    /// Reads the lookahead, if it is pending and this is the place to. Says whether it did.
    fn read(&mut self) -> bool;

    /// Completes a production of `length` symbols, of which the first began at `first`. `false`
    /// halts the machine, with those symbols off the stack and nothing in their place.
    fn reduce(&mut self, head: Head, length: usize, first: Self::Mark) -> bool;
}

/// The parser's stack.
#[derive(Clone, Debug)]
pub struct Machine<Mark> {
    /// The two have the same length, and only the first `depth` of each are the stack.
    states: Vec<StateId>,
    marks: Vec<Mark>,
    depth: usize,
}

impl<Mark: Copy + Default> Machine<Mark> {
    /// A stack that holds only `start`.
    pub fn new(start: StateId) -> Self {
        const ROOM: usize = 64;
        Machine { states: vec![start; ROOM], marks: vec![Mark::default(); ROOM], depth: 1 }
    }

    /// The states, the start first. It is never empty.
    #[inline]
    pub fn states(&self) -> &[StateId] {
        &self.states[..self.depth]
    }

    /// The state on top.
    #[inline]
    pub fn top(&self) -> StateId {
        self.states[self.depth - 1]
    }

    /// The mark of each symbol on the stack, the deepest first.
    #[inline]
    pub fn marks(&self) -> &[Mark] {
        &self.marks[1..self.depth]
    }

    /// The same, to change them.
    #[inline]
    pub fn marks_mut(&mut self) -> &mut [Mark] {
        &mut self.marks[1..self.depth]
    }

    /// Puts a symbol on the stack.
    #[inline]
    pub fn push(&mut self, state: StateId, mark: Mark) {
        self.make_room();
        (self.states[self.depth], self.marks[self.depth]) = (state, mark);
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
            self.marks.resize(2 * self.depth, Mark::default());
        }
    }

    /// Shifts the lookahead, and enters `state`.
    pub fn shift(&mut self, state: StateId, steps: &mut impl Steps<Mark = Mark>) {
        self.push(state, steps.mark());
        steps.shift(1);
    }

    /// Completes a production of `length` symbols, and enters `state`.
    pub fn reduce(
        &mut self,
        head: Head,
        length: usize,
        state: StateId,
        steps: &mut impl Steps<Mark = Mark>,
    ) {
        let first = if length == 0 { steps.mark() } else { self.marks[self.depth - length] };
        self.pop(length);
        if steps.reduce(head, length, first) {
            self.push(state, first);
        }
    }

    /// The state that reducing `production` leads to.
    pub fn state_after(&self, tables: &ParserTables, production: ProductionId) -> StateId {
        let production = &tables.productions[production.index()];
        let below = &tables.states[self.states[self.depth - 1 - production.right.len()].index()];
        below.goto(production.left).expect("a state has a goto for what is reduced onto it")
    }

    /// Shifts and reduces for as long as the dense table says how. The step after that needs a
    /// token, or is an acceptance, an error, a hook, a soft keyword or a shift of the end of input.
    #[inline(always)]
    pub fn run(&mut self, table: &ParseTable, steps: &mut impl Steps<Mark = Mark>) {
        self.make_room();
        while self.run_until_full(table, steps) {
            self.make_room();
        }
    }

    /// Says whether it stopped for lack of room.
    #[inline(always)]
    fn run_until_full(&mut self, table: &ParseTable, steps: &mut impl Steps<Mark = Mark>) -> bool {
        let (mut depth, mut state) = (self.depth, self.top());
        let states = &mut self.states[..];
        let marks = &mut self.marks[..states.len()];
        // Pops what `step` reduces, and finds the step after it.
        let pop = |step: Entry, states: &[StateId], depth: &mut usize| {
            let (head, gotos) = table.gotos(step.production());
            *depth -= step.length();
            (head, step.length(), gotos[states[*depth - 1].index()])
        };
        while depth < states.len() {
            // Whether the next symbol is a token or an empty rule, this is where it begins.
            marks[depth] = steps.mark();
            let mut entry = table.actions(steps.lookahead())[state.index()];
            if entry.enters() {
                steps.shift(1);
            } else if entry == Entry::UNUSUAL {
                match steps.read() {
                    true => continue,
                    false => break,
                }
            } else {
                let (mut head, mut length);
                if entry.reduces() {
                    steps.shift(entry.shifts());
                    depth += entry.shifts();
                    (head, length, entry) = pop(entry, states, &mut depth);
                } else {
                    steps.shift(1);
                    (head, length) = (table.leaf_head(entry), 1);
                }
                loop {
                    if !steps.reduce(head, length, marks[depth]) {
                        self.depth = depth;
                        return false;
                    }
                    if !entry.reduces() {
                        break;
                    }
                    depth += 1;
                    (head, length, entry) = pop(entry, states, &mut depth);
                }
            }
            state = entry.state();
            states[depth] = state;
            depth += 1;
        }
        self.depth = depth;
        depth == states.len()
    }
}
