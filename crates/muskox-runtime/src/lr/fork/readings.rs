//! Moves the readings through the text, a token at a time.
//!
//! At each token a reading chooses its token, supplies an implied one if that does not fit, and
//! then takes it as each terminal that it can be. The first two depend on the whole stack. Where a
//! node's stacks disagree on them, the node is divided.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::ahead::TokensAhead;
use super::graph::{Graph, Offer, Reception};
use super::join::{Round, Way, join};
use crate::lr::history::{HistoryId, Ties};
use crate::lr::moves::{Cursor, Move};
use crate::lr::stacks::{Link, StackId, Stacks, Taken};
use crate::lr::terminals::{Gap, Terminal, Terminals};
use crate::tables::{Implied, StateId, TokenKind};

/// A stack and its next token. Where readings share their top node, one of these stands for all,
/// and is a *head*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub stack: StackId,
    pub at: Cursor,
    /// How many tokens it has passed, not counting those of the layout.
    pub passed: u32,
}

/// A shift that waits for the other readings to come as far.
#[derive(Clone, Copy)]
struct Arrival {
    offset: usize,
    at: Cursor,
    state: StateId,
    way: Way,
    passed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Some reading goes on.
    Alive,
    /// The heads have accepted the input.
    Accepted,
    /// Every reading has failed. The heads are those that came furthest.
    Stuck,
    /// A reading closes more rules than are in reach.
    OutOfReach,
    /// The limit on steps is reached.
    Exhausted,
}

/// How many of a node's stacks can take something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    Some,
    All,
}

/// Whether a head may supply an implied token before its next one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Supplying {
    Allowed,
    Barred,
    /// It has supplied the one with this index.
    Done(usize),
}

#[derive(Default)]
pub(crate) struct ForkMemory {
    graph: Graph,
    /// The readings that have come least far.
    heads: Vec<Reading>,
    waiting: Vec<Arrival>,
    accepted: Vec<Reading>,
    /// The heads that have yet to choose their token.
    unready: Vec<(Reading, Supplying)>,
    ready: Vec<Reading>,
}

pub(crate) struct Fork<'f, 'a, I> {
    pub stacks: &'f mut Stacks<'a>,
    pub input: &'f mut I,
    terminals: &'f Terminals,
    memory: &'f mut ForkMemory,
    /// It gives up when the stacks have taken this many steps.
    pub step_limit: usize,
    /// Whether the moves will be asked for.
    pub keeps_moves: bool,
    /// Whether an implied token may come before the next one.
    pub may_supply: bool,
    is_out_of_reach: bool,
}

impl<'f, 'a, I: TokensAhead> Fork<'f, 'a, I> {
    /// One reading, whose stack is linear.
    #[inline]
    pub fn new(
        head: Reading,
        stacks: &'f mut Stacks<'a>,
        input: &'f mut I,
        terminals: &'f Terminals,
        memory: &'f mut ForkMemory,
    ) -> Self {
        memory.graph.histories.clear();
        memory.graph.first_node = stacks.next_id().0;
        memory.heads.clear();
        memory.heads.push(head);
        memory.waiting.clear();
        memory.accepted.clear();
        Fork {
            stacks,
            input,
            terminals,
            memory,
            step_limit: usize::MAX,
            keeps_moves: true,
            may_supply: true,
            is_out_of_reach: false,
        }
    }

    pub fn heads(&self) -> &[Reading] {
        &self.memory.heads
    }

    /// The one reading that is left, if the text has decided.
    #[inline]
    pub fn sole_reading(&self) -> Option<Reading> {
        let ForkMemory { heads, waiting, accepted, .. } = &*self.memory;
        let [head] = heads[..] else { return None };
        let is_sole = waiting.is_empty() && accepted.is_empty();
        (is_sole && self.stacks.is_linear(head.stack)).then_some(head)
    }

    /// Moves the readings that have come least far past one token.
    #[inline]
    pub fn advance(&mut self) -> Progress {
        if !self.keeps_moves
            && let Some(progress) = self.advance_plainly(None)
        {
            return progress;
        }
        self.take_token();
        if self.stacks.steps >= self.step_limit {
            Progress::Exhausted
        } else if self.is_out_of_reach {
            Progress::OutOfReach
        } else if self.gather() {
            Progress::Alive
        } else if self.memory.accepted.is_empty() {
            Progress::Stuck
        } else {
            std::mem::swap(&mut self.memory.heads, &mut self.memory.accepted);
            Progress::Accepted
        }
    }

    /// Moves the first reading past one token, and appends all that it becomes, each on a linear
    /// stack of its own.
    pub fn successors(&mut self, found: &mut Vec<Reading>) {
        match self.advance_plainly(None) {
            Some(Progress::Alive) => return found.push(self.memory.heads[0]),
            Some(_) => return,
            None => self.take_token(),
        }
        for &Arrival { at, state, way, passed, .. } in &self.memory.waiting {
            let stack = self.stacks.push_link(state, way.link);
            found.push(Reading { stack, at, passed });
        }
    }

    /// Appends the moves to the one of the [`successors`](Self::successors) that has this number.
    pub fn write_successor(&mut self, number: usize, moves: &mut Vec<Move>) {
        let count = moves.len();
        if self.advance_plainly(Some(moves)).is_some() {
            return;
        }
        moves.truncate(count);
        self.take_token();
        if let Some(&Arrival { state, way, .. }) = self.memory.waiting.get(number) {
            let top = self.stacks.push_link(state, way.link);
            // The trial that found it has kept to the limit, and its moves must not fail now.
            self.step_limit = usize::MAX;
            self.write_moves(&[top], &mut Ties::default(), moves);
        }
    }

    /// A sole reading of a token that is one terminal needs no graph.
    #[inline]
    fn advance_plainly(&mut self, mut moves: Option<&mut Vec<Move>>) -> Option<Progress> {
        let head = self.sole_reading()?;
        let kind = self.input.kind(head.at);
        if !self.terminals.is_plain(kind) || kind == TokenKind::END {
            return None;
        }
        let taken = self.stacks.take_noting(head.stack, kind, moves.as_deref_mut());
        let Taken::Shifted(stack) = taken else {
            let is_final = taken == Taken::Refused && self.stacks.tables.parser.implied.is_empty();
            return is_final.then_some(Progress::Stuck);
        };
        if let Some(moves) = moves {
            moves.push(Move::Shift { terminal: kind, state: self.stacks.top(stack), at: head.at });
        }
        let passed = head.passed + u32::from(!self.input.is_layout(kind));
        self.memory.heads[0] = Reading { stack, at: self.input.next(head.at), passed };
        Some(Progress::Alive)
    }

    fn take_token(&mut self) {
        let ForkMemory { heads, unready, ready, .. } = &mut *self.memory;
        unready.clear();
        let supplying = if self.may_supply { Supplying::Allowed } else { Supplying::Barred };
        unready.extend(heads.iter().rev().map(|&head| (head, supplying)));
        ready.clear();
        self.may_supply = true;
        while self.stacks.steps < self.step_limit
            && let Some((head, supplying)) = self.memory.unready.pop()
        {
            self.prepare(head, supplying);
        }
        let mut ready = std::mem::take(&mut self.memory.ready);
        ready.sort_by_key(|head| head.at);
        for heads in ready.chunk_by(|a, b| a.at == b.at) {
            self.shift(heads);
        }
        self.memory.ready = ready;
    }

    /// Chooses a head's token, and supplies an implied one before it if need be.
    #[inline]
    fn prepare(&mut self, head: Reading, supplying: Supplying) {
        let guess = self.input.kind(head.at);
        if guess == TokenKind::END && self.input.is_open_ended() {
            return;
        }
        let Some(at) = self.agreed_token(head, guess) else { return self.divide(head, supplying) };
        let (terminals, implied) = (self.terminals, &self.stacks.tables.parser.implied[..]);
        if let Supplying::Done(index) = supplying {
            // It stays only before a token that allows it.
            if self.input.allows(&implied[index], at, terminals) {
                self.memory.ready.push(Reading { at, ..head });
            }
            return;
        }
        if supplying == Supplying::Barred || at != head.at {
            return self.memory.ready.push(Reading { at, ..head });
        }
        let may_come = |it: &(usize, &Implied)| {
            self.input.allows(it.1, at, terminals) || terminals.is_rival_listed(it.1, guess)
        };
        let allowed: SmallVec<[_; 2]> = implied.iter().enumerate().filter(may_come).collect();
        if allowed.is_empty() {
            return self.memory.ready.push(head);
        }
        let mut fit = Fit::None;
        self.for_each_offer(at, |fork, offer| {
            if fit != Fit::All {
                fit = fit.max(fork.fit(head.stack, offer));
            }
        });
        match fit {
            Fit::All => self.memory.ready.push(head),
            Fit::Some => self.divide(head, supplying),
            Fit::None => allowed.iter().for_each(|&(index, it)| self.supply(head, it.kind, index)),
        }
    }

    /// The lexer's guess or the contextual token in its place, if all of a head's stacks take the same.
    #[inline]
    fn agreed_token(&mut self, head: Reading, guess: TokenKind) -> Option<Cursor> {
        let mut takeable = SmallVec::<[Terminal; 4]>::new();
        let mut disputed = SmallVec::<[Terminal; 4]>::new();
        let (terminals, top) = (self.terminals, self.stacks.top(head.stack));
        for &rival in terminals.rivals(guess).iter().filter(|it| terminals.can_come(top, it)) {
            match self.fit(head.stack, Offer::of(rival)) {
                Fit::None => {}
                Fit::Some => disputed.push(rival),
                Fit::All => takeable.push(rival),
            }
        }
        let at = if takeable.is_empty() { head.at } else { self.input.choose(head.at, &takeable) };
        // Dividing can take exponential time, so a rival that the text does not have must not cause it.
        for rival in disputed {
            takeable.push(rival);
            if self.input.choose(head.at, &takeable) != at {
                return None;
            }
            takeable.pop();
        }
        Some(at)
    }

    /// Each terminal that the token at a place can be read as, in order of priority.
    #[inline]
    fn for_each_offer(&mut self, at: Cursor, mut visit: impl FnMut(&mut Self, Offer<'_>)) {
        let terminals = self.terminals.of(self.input.kind(at));
        let has_conditions = terminals.iter().any(|it| it.condition.is_some());
        let gap = if has_conditions { self.input.gap_before(at) } else { Gap::None };
        let holds = |it: &Terminal| it.condition.is_none_or(|condition| gap.meets(condition));
        for (rank, terminal) in (0..).zip(terminals).filter(|(_, it)| holds(it)) {
            let mut outranked_by = SmallVec::<[TokenKind; 4]>::new();
            if has_conditions {
                let stricter = terminals.iter().filter(|it| it.outranks(terminal) && holds(it));
                outranked_by.extend(stricter.map(|it| it.id));
            }
            let outranked_by = &outranked_by[..];
            visit(self, Offer { terminal: *terminal, rank, at: Some(at), outranked_by });
        }
    }

    #[inline]
    fn give(&mut self, tops: impl Iterator<Item = StackId>, offer: Offer<'_>) -> Reception {
        let reception =
            self.memory.graph.give(self.stacks, self.terminals, tops, offer, self.step_limit);
        self.is_out_of_reach |= reception.is_out_of_reach;
        reception
    }

    fn fit(&mut self, stack: StackId, offer: Offer<'_>) -> Fit {
        match self.give([stack].into_iter(), offer) {
            Reception { is_taken: false, .. } => Fit::None,
            Reception { is_refused: true, has_branched: true, .. } => Fit::Some,
            _ => Fit::All,
        }
    }

    /// Makes a head for each link of the first node under `head` that has several.
    #[cold]
    fn divide(&mut self, head: Reading, supplying: Supplying) {
        let graph = &self.memory.graph;
        let mut above = Vec::new();
        let mut node = head.stack;
        while self.stacks.link_count(node) == 1
            && let Some(link) = graph.link(self.stacks, node, 0)
        {
            above.push((self.stacks.top(node), link.history));
            node = link.below;
        }
        for index in 0..self.stacks.link_count(node) {
            let Some(link) = graph.link(self.stacks, node, index) else { continue };
            let mut stack = self.stacks.push_link(self.stacks.top(node), link);
            for &(state, history) in above.iter().rev() {
                stack = self.stacks.push_link(state, Link { below: stack, history });
            }
            self.stacks.steps += above.len() + 1;
            self.memory.unready.push((Reading { stack, ..head }, supplying));
        }
    }

    /// Gives a head an implied token. What it becomes chooses its token again.
    fn supply(&mut self, head: Reading, kind: TokenKind, index: usize) {
        // The kinds are in the order of declaration, and the earlier wins a tie.
        let rank = kind.0;
        for terminal in self.terminals.of(kind) {
            self.give([head.stack].into_iter(), Offer { rank, ..Offer::of(*terminal) });
            for &(state, link) in &self.memory.graph.shifts {
                let stack = self.stacks.push_link(state, link);
                self.memory.unready.push((Reading { stack, ..head }, Supplying::Done(index)));
            }
        }
    }

    /// Gives `heads` their token, which is the same for all.
    fn shift(&mut self, heads: &[Reading]) {
        let at = heads[0].at;
        let kind = self.input.kind(at);
        let passed = heads.iter().map(|head| head.passed).max().unwrap_or(0);
        self.for_each_offer(at, |fork, offer| {
            let can_come = |head: &Reading| {
                fork.terminals.can_come(fork.stacks.top(head.stack), &offer.terminal)
            };
            let round = Round { token: at, first_node: fork.stacks.next_id() };
            if !heads.iter().any(can_come)
                || !fork.give(heads.iter().map(|head| head.stack), offer).is_taken
            {
                return;
            }
            let ForkMemory { graph, waiting, accepted, .. } = &mut *fork.memory;
            accepted.extend(graph.accepted.iter().map(|&stack| Reading { stack, at, passed }));
            let (offset, at) = (fork.input.end(at), fork.input.next(at));
            let passed = passed + u32::from(!fork.input.is_layout(kind));
            let arrival = |&(state, link): &(StateId, Link)| {
                // A node that is older than the fork has moves that are not the fork's.
                let round = (link.below.0 >= graph.first_node).then_some(round);
                Arrival { offset, at, state, way: Way { link, round }, passed }
            };
            waiting.extend(graph.shifts.iter().map(arrival));
        });
    }

    /// Makes the shifts that have come least far the heads. Returns `false` if there are none.
    fn gather(&mut self) -> bool {
        let ForkMemory { heads, waiting, .. } = &mut *self.memory;
        waiting
            .sort_by_key(|it| (Reverse(it.offset), it.at, it.state, it.way.likeness(self.stacks)));
        let Some(nearest) = waiting.last().map(|it| it.offset) else { return false };
        let first = waiting.partition_point(|it| it.offset > nearest);
        heads.clear();
        for same in waiting[first..].chunk_by(|a, b| (a.at, a.state) == (b.at, b.state)) {
            let Arrival { at, state, passed, .. } = same[0];
            let stack = join(self.stacks, state, same.iter().map(|it| it.way));
            heads.push(Reading { stack, at, passed });
        }
        waiting.truncate(first);
        true
    }

    /// From now on, an unmarked reading beats a marked one.
    pub fn prefer_unmarked(&mut self) {
        self.memory.graph.histories.prefers_unmarked = true;
    }

    /// Appends the moves of the best reading that leads to one of `tops`. Says whether the steps
    /// that were left sufficed to choose it.
    pub fn write_moves(
        &mut self,
        tops: &[StackId],
        ties: &mut Ties,
        moves: &mut Vec<Move>,
    ) -> bool {
        let history = match *tops {
            [top] if self.stacks.is_linear(top) => self.linear_history(top),
            _ => self.joint_history(tops),
        };
        let left = self.step_limit.saturating_sub(self.stacks.steps);
        let work = self.memory.graph.histories.write_best(history, left, ties, moves);
        self.stacks.steps += work.unwrap_or(left);
        work.is_some()
    }

    fn linear_history(&mut self, mut node: StackId) -> HistoryId {
        let graph = &mut self.memory.graph;
        let mut history = HistoryId::EMPTY;
        while node.0 >= graph.first_node
            && let Some(link) = self.stacks.link(node, 0)
        {
            history = graph.histories.then(link.history, history);
            node = link.below;
        }
        history
    }

    /// The history of every stack under `tops`. It is gathered from the top down, since of two
    /// histories that end at a joined node, one may only be the start of the other.
    fn joint_history(&mut self, tops: &[StackId]) -> HistoryId {
        let Graph { histories, first_node, .. } = &mut self.memory.graph;
        // The nodes that are older than the fork share the first place.
        let place = |node: StackId| (node.0 + 1).saturating_sub(*first_node) as usize;
        // By place, the histories from there to any of `tops`.
        let mut onward = vec![None; place(self.stacks.next_id())];
        tops.iter().for_each(|&top| onward[place(top)] = Some(HistoryId::EMPTY));
        // A node comes after all that are below it.
        for node in (*first_node..self.stacks.next_id().0).rev().map(StackId) {
            let Some(above) = onward[place(node)] else { continue };
            let indexes = 0..self.stacks.link_count(node);
            for link in indexes.filter_map(|index| self.stacks.link(node, index)) {
                let through = histories.then(link.history, above);
                let joint = &mut onward[place(link.below)];
                *joint = Some(joint.map_or(through, |others| histories.either(others, through)));
            }
        }
        onward[0].unwrap_or_default()
    }

    /// Appends each terminal that some head can take, with a state that takes it.
    pub fn takeable(&mut self, found: &mut Vec<(TokenKind, StateId)>) {
        let tops: Vec<StackId> = self.heads().iter().map(|head| head.stack).collect();
        for terminal in self.terminals.all() {
            self.give(tops.iter().copied(), Offer::of(terminal));
            let Graph { shifts, accepted, .. } = &self.memory.graph;
            let takers = shifts.iter().map(|(_, link)| link.below).chain(accepted.iter().copied());
            found.extend(takers.map(|taker| (terminal.id, self.stacks.top(taker))));
        }
    }
}
