//! Stacks that share the parser's own, and one another's nodes, and never change them.
//!
//! A stack is a handle: either a prefix of the real stack, or a state on top of another handle. So
//! a trial costs what it pushes, however deep the real stack is. The fork engine also makes nodes
//! with several links below them, each of which stands for all the stacks that lead to it.

use super::history::HistoryId;
use super::moves::Move;
use super::step::{Stack, Stepped, take};
use crate::hash::mix;
use crate::tables::{Action, ParserTables, ProductionId, State, StateId, Tables, TokenKind};

/// How far below the top of the real stack a search may reduce.
const REACH: usize = 512;
/// How many of a split's other actions one trial of one token may go back to.
const RETRIES: usize = 64;

/// Below the real stack's length it is the index of its top there. The rest index the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StackId(pub(super) u32);

/// The way from a node to one below it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub below: StackId,
    /// The moves between the two.
    pub history: HistoryId,
}

#[derive(Clone, Copy)]
struct Node {
    state: StateId,
    link: Link,
    /// How many links it has. The nodes after it hold the others.
    links: u32,
    /// Whether it stands for one stack only.
    is_linear: bool,
    hash: u64,
}

#[derive(Default)]
pub(crate) struct StackMemory {
    nodes: Vec<Node>,
    /// By terminal, for [`Stacks::takeable`].
    is_decided: Vec<bool>,
}

/// What comes of giving a terminal to a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Taken {
    Shifted(StackId),
    Accepted,
    Refused,
    /// It closes more rules than are in reach, so only the parser itself will tell.
    OutOfReach,
}

pub(crate) struct Stacks<'a> {
    pub tables: &'a Tables,
    parser: &'a ParserTables,
    real: &'a [StateId],
    memory: &'a mut StackMemory,
    /// How many actions have been taken.
    pub steps: usize,
}

impl<'a> Stacks<'a> {
    #[inline]
    pub fn whole(tables: &'a Tables, real: &'a [StateId], memory: &'a mut StackMemory) -> Self {
        memory.nodes.clear();
        Stacks { tables, parser: &tables.parser, real, memory, steps: 0 }
    }

    pub fn near_top(tables: &'a Tables, real: &'a [StateId], memory: &'a mut StackMemory) -> Self {
        Self::whole(tables, &real[real.len().saturating_sub(REACH)..], memory)
    }

    /// The real stack.
    #[inline]
    pub fn base(&self) -> StackId {
        StackId(self.real.len() as u32 - 1)
    }

    /// The id that the next node will have. A node's id is greater than those below it.
    #[inline]
    pub(super) fn next_id(&self) -> StackId {
        StackId((self.real.len() + self.memory.nodes.len()) as u32)
    }

    #[inline]
    fn node(&self, stack: StackId) -> Option<&Node> {
        self.memory.nodes.get((stack.0 as usize).wrapping_sub(self.real.len()))
    }

    #[inline]
    pub fn top(&self, stack: StackId) -> StateId {
        self.node(stack).map_or_else(|| self.real[stack.0 as usize], |node| node.state)
    }

    #[inline]
    pub fn state(&self, stack: StackId) -> &'a State {
        &self.parser.states[self.top(stack).index()]
    }

    /// For linear stacks, equal if they have the same states.
    #[inline]
    pub fn hash(&self, stack: StackId) -> u64 {
        self.node(stack).map_or_else(|| mix(u64::MAX, stack.0.into()), |node| node.hash)
    }

    /// Whether two linear stacks have the same states.
    #[inline]
    pub(super) fn are_alike(&self, mut one: StackId, mut other: StackId) -> bool {
        while one != other && self.hash(one) == self.hash(other) && self.top(one) == self.top(other)
        {
            let Some(below) = self.pop(one, 1).zip(self.pop(other, 1)) else { break };
            (one, other) = below;
        }
        one == other
    }

    #[inline]
    pub(super) fn is_linear(&self, stack: StackId) -> bool {
        self.node(stack).is_none_or(|node| node.is_linear)
    }

    #[inline]
    pub(super) fn link_count(&self, stack: StackId) -> u32 {
        self.node(stack).map_or(1, |node| node.links)
    }

    /// One of a node's links, unless it is the bottom of the stack.
    #[inline]
    pub(super) fn link(&self, stack: StackId, index: u32) -> Option<Link> {
        match self.node(StackId(stack.0 + index)) {
            Some(node) => Some(node.link),
            None => {
                Some(Link { below: StackId(stack.0.checked_sub(1)?), history: HistoryId::EMPTY })
            }
        }
    }

    #[inline]
    pub fn push(&mut self, below: StackId, state: StateId) -> StackId {
        // A prefix of the real stack has one handle only, or equal stacks would hash apart.
        if self.real.get(below.0 as usize + 1) == Some(&state) {
            return StackId(below.0 + 1);
        }
        self.push_link(state, Link { below, history: HistoryId::EMPTY })
    }

    #[inline]
    pub(super) fn push_link(&mut self, state: StateId, link: Link) -> StackId {
        let id = self.next_id();
        let is_linear = self.is_linear(link.below);
        let hash = mix(self.hash(link.below), state.0.into());
        self.memory.nodes.push(Node { state, link, links: 1, is_linear, hash });
        id
    }

    /// Makes the nodes from `first` on, which have one state, one node with all their links.
    #[inline]
    pub(super) fn merge(&mut self, first: StackId) {
        let nodes = &mut self.memory.nodes[first.0 as usize - self.real.len()..];
        if nodes.len() > 1 {
            for (node, links) in nodes.iter_mut().rev().zip(1..) {
                node.links = links;
                node.is_linear = false;
            }
        }
    }

    /// Takes symbols off a linear stack.
    #[inline]
    pub fn pop(&self, mut stack: StackId, mut count: usize) -> Option<StackId> {
        while count > 0
            && let Some(node) = self.node(stack)
        {
            stack = node.link.below;
            count -= 1;
        }
        stack.0.checked_sub(count as u32).map(StackId)
    }

    #[inline]
    pub fn reduce(&mut self, stack: StackId, production: ProductionId) -> Option<StackId> {
        let production = &self.parser.productions[production.index()];
        let below = self.pop(stack, production.right.len())?;
        let state = self.state(below).goto(production.left)?;
        Some(self.push(below, state))
    }

    /// Gives a terminal to a linear stack. At a split, the first action that leads on is taken.
    #[inline]
    pub fn take(&mut self, stack: StackId, terminal: TokenKind) -> Taken {
        self.take_noting(stack, terminal, None)
    }

    /// The same, and appends the reductions on the way to `moves`.
    #[inline]
    pub fn take_noting(
        &mut self,
        top: StackId,
        terminal: TokenKind,
        moves: Option<&mut Vec<Move>>,
    ) -> Taken {
        let parser = self.parser;
        let mut trial = Trial { stacks: self, top, moves, untried: Vec::new(), retried: None };
        for _ in 0..RETRIES {
            trial.stacks.steps += 1;
            match take(parser, &mut trial, terminal) {
                Stepped::Shifted => return Taken::Shifted(trial.top),
                Stepped::Accepted => return Taken::Accepted,
                Stepped::Halted => return Taken::OutOfReach,
                Stepped::Refused | Stepped::Reduced if trial.go_back() => {}
                Stepped::Refused | Stepped::Reduced => break,
            }
        }
        Taken::Refused
    }

    /// Appends each terminal that a linear stack can take, with what comes of it. Default
    /// reductions and merged states neither add to the set nor take from it.
    pub fn takeable(&mut self, mut stack: StackId, found: &mut Vec<(TokenKind, Taken)>) {
        self.memory.is_decided.clear();
        self.memory.is_decided.resize(self.tables.terminal_count(), false);
        // The terminals that no state lists go down the default reductions together.
        loop {
            let state = self.state(stack);
            for &(terminal, _) in &state.actions {
                if self.memory.is_decided[terminal.index()] {
                    continue;
                }
                self.memory.is_decided[terminal.index()] = true;
                let taken = self.take(stack, terminal);
                if matches!(taken, Taken::Shifted(_) | Taken::Accepted) {
                    found.push((terminal, taken));
                }
            }
            self.steps += 1;
            match state.otherwise.and_then(|production| self.reduce(stack, production)) {
                Some(reduced) => stack = reduced,
                None => return,
            }
        }
    }

    /// The state that took a terminal, which `stack` was given.
    pub fn taker(&self, stack: StackId, taken: Taken) -> StateId {
        match taken {
            Taken::Shifted(shifted) => self.top(self.pop(shifted, 1).unwrap_or(stack)),
            _ => self.top(stack),
        }
    }
}

/// A linear stack, for the slow step.
struct Trial<'t, 'a, 'm> {
    stacks: &'t mut Stacks<'a>,
    top: StackId,
    moves: Option<&'m mut Vec<Move>>,
    /// The other actions at splits, each with its stack and the number of moves before it.
    untried: Vec<(Action, StackId, usize)>,
    retried: Option<Action>,
}

impl Trial<'_, '_, '_> {
    fn go_back(&mut self) -> bool {
        let Some((action, top, count)) = self.untried.pop() else { return false };
        self.retried = Some(action);
        self.top = top;
        self.moves.iter_mut().for_each(|moves| moves.truncate(count));
        true
    }
}

impl Stack for Trial<'_, '_, '_> {
    #[inline]
    fn top(&self) -> StateId {
        self.stacks.top(self.top)
    }

    #[inline]
    fn shift(&mut self, state: StateId) -> bool {
        self.top = self.stacks.push(self.top, state);
        true
    }

    #[inline]
    fn reduce(&mut self, production: ProductionId) -> bool {
        self.stacks.steps += 1;
        let Some(reduced) = self.stacks.reduce(self.top, production) else { return false };
        self.top = reduced;
        self.moves.iter_mut().for_each(|moves| moves.push(Move::Reduce(production)));
        true
    }

    fn choose(&mut self, first: Action, others: &[(TokenKind, Action)]) -> Action {
        self.retried.take().unwrap_or_else(|| {
            let count = self.moves.as_ref().map_or(0, |moves| moves.len());
            self.untried.extend(others.iter().rev().map(|&(_, other)| (other, self.top, count)));
            first
        })
    }
}
