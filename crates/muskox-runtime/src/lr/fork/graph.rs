//! Gives one terminal to every stack of a graph.
//!
//! A node gets several links only after a shift, and is complete before anything is reduced
//! through it. A reduction makes a node with one link, once for each pair of a state and a node
//! below. So no path is walked twice, and empty rules need no care of their own.
//!
//! A reduction that comes through a node with several links goes on one symbol at a time, and is
//! joined with any other that comes the same way. That keeps the time cubic for rules of any
//! length (Scott, Johnstone and Economopoulos, "BRNGLR", 2007).

use std::collections::hash_map::Entry;

use crate::hash::{QuickMap, reset};
use crate::lr::history::{Histories, HistoryId, Priority};
use crate::lr::moves::{Cursor, Move};
use crate::lr::stacks::{Link, StackId, Stacks};
use crate::lr::step::{Stack, Stepped, step};
use crate::lr::terminals::{Terminal, Terminals};
use crate::tables::{Action, ProductionId, StateId, TokenKind};

/// A terminal to give.
#[derive(Clone, Copy)]
pub(super) struct Offer<'o> {
    pub terminal: Terminal,
    pub rank: u16,
    /// The token that it stands for. An implied one has none.
    pub at: Option<Cursor>,
    /// The terminals whose conditions hold. Where one of them is shifted, this reduces nothing.
    pub outranked_by: &'o [TokenKind],
}

impl Offer<'_> {
    /// A terminal that stands for no token of the input.
    pub fn of(terminal: Terminal) -> Self {
        Offer { terminal, rank: 0, at: None, outranked_by: &[] }
    }
}

/// What came of an offer, besides its shifts.
#[derive(Clone, Copy, Default)]
pub(super) struct Reception {
    pub is_taken: bool,
    pub is_refused: bool,
    /// Whether it came through a node with several links, so that stacks could fare differently.
    pub has_branched: bool,
    pub is_out_of_reach: bool,
}

#[derive(Clone, Copy)]
enum Task {
    /// Takes a step at a node: this action of a split, or else the first.
    Step(StackId, Option<(u16, Action)>),
    /// Takes `remaining` more symbols off a node, and completes a production.
    Pop { production: ProductionId, remaining: u16, from: StackId, history: HistoryId },
}

/// What a reduction has left to do on top of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rest {
    Pop { production: ProductionId, remaining: u16 },
    Enter(StateId),
}

#[derive(Default)]
pub(super) struct Graph {
    pub histories: Histories,
    /// The nodes before this are older than the fork, and their histories are not its own.
    pub first_node: u32,
    /// The states that the latest offer was shifted into, and the links below them.
    pub shifts: Vec<(StateId, Link)>,
    /// The stacks that accepted it.
    pub accepted: Vec<StackId>,
    tasks: Vec<Task>,
    /// The history of each reduction so far, complete or not, by what is left of it and its node.
    reached: QuickMap<(Rest, StackId), HistoryId>,
}

impl Graph {
    /// Gives a terminal to `tops`. It gives up once the stacks have taken `limit` steps.
    pub fn give(
        &mut self,
        stacks: &mut Stacks<'_>,
        terminals: &Terminals,
        tops: impl Iterator<Item = StackId>,
        offer: Offer<'_>,
        limit: usize,
    ) -> Reception {
        reset(&mut self.reached);
        self.shifts.clear();
        self.accepted.clear();
        self.tasks.clear();
        self.tasks.extend(tops.map(|top| Task::Step(top, None)));
        let may_join = self.tasks.len() > 1;
        let (top, reception) = (stacks.base(), Reception::default());
        let mut walk =
            Walk { graph: self, stacks, terminals, offer, top, action: None, may_join, reception };
        while walk.stacks.steps < limit
            && let Some(task) = walk.graph.tasks.pop()
        {
            walk.run(task, limit);
        }
        walk.reception
    }

    /// A link, as this fork sees it.
    #[inline]
    pub fn link(&self, stacks: &Stacks<'_>, node: StackId, index: u32) -> Option<Link> {
        let link = stacks.link(node, index)?;
        Some(if node.0 < self.first_node {
            Link { history: HistoryId::EMPTY, ..link }
        } else {
            link
        })
    }
}

/// One path through the graph, for the slow step. It leaves a task for each other path.
struct Walk<'w, 'a, 'o> {
    graph: &'w mut Graph,
    stacks: &'w mut Stacks<'a>,
    terminals: &'w Terminals,
    offer: Offer<'o>,
    top: StackId,
    /// The action of a split that is being taken, and its rank.
    action: Option<(u16, Action)>,
    /// Whether there is more than one path, so that two could come to the same node.
    may_join: bool,
    reception: Reception,
}

impl Walk<'_, '_, '_> {
    fn run(&mut self, task: Task, limit: usize) {
        match task {
            Task::Step(top, action) => {
                self.top = top;
                self.action = action;
            }
            Task::Pop { production, remaining, from, history } => {
                if !self.pop(production, remaining, from, history) {
                    return;
                }
            }
        }
        let parser = &self.stacks.tables.parser;
        while self.stacks.steps < limit {
            self.stacks.steps += 1;
            let terminal = self.offer.terminal;
            let can_come = self.terminals.can_come(self.top(), &terminal);
            match if can_come { step(parser, self, terminal.id) } else { Stepped::Refused } {
                Stepped::Reduced => continue,
                Stepped::Shifted => self.reception.is_taken = true,
                Stepped::Accepted => {
                    self.reception.is_taken = true;
                    self.graph.accepted.push(self.top);
                }
                Stepped::Refused => self.reception.is_refused = true,
                Stepped::Halted => {}
            }
            return;
        }
    }

    #[inline]
    fn record(&mut self, made: Move) -> HistoryId {
        let action = self.action.take().map_or(0, |(rank, _)| rank);
        let is_split = self.offer.terminal.is_split;
        self.graph.histories.single(made, Priority { terminal: self.offer.rank, action, is_split })
    }

    /// Goes on with a reduction, whose moves above `from` are `history`. Returns whether this
    /// path has a new node on top.
    #[inline]
    fn pop(
        &mut self,
        production: ProductionId,
        mut remaining: u16,
        mut from: StackId,
        mut history: HistoryId,
    ) -> bool {
        while remaining > 0 {
            remaining -= 1;
            if self.stacks.link_count(from) > 1 {
                self.branch(production, remaining, from, history);
                return false;
            }
            let Some(link) = self.graph.link(self.stacks, from, 0) else {
                self.reception.is_out_of_reach = true;
                return false;
            };
            from = link.below;
            history = self.graph.histories.then(link.history, history);
        }
        let left = self.stacks.tables.parser.productions[production.index()].left;
        let Some(state) = self.stacks.state(from).goto(left) else { return false };
        let Some(history) = self.arrive(Rest::Enter(state), from, history) else { return false };
        self.top = self.stacks.push_link(state, Link { below: from, history });
        true
    }

    /// Leaves a task for each link of `node`.
    fn branch(
        &mut self,
        production: ProductionId,
        remaining: u16,
        node: StackId,
        above: HistoryId,
    ) {
        self.reception.has_branched = true;
        self.may_join = true;
        let rest = Rest::Pop { production, remaining };
        for index in 0..self.stacks.link_count(node) {
            self.stacks.steps += 1;
            let Some(link) = self.graph.link(self.stacks, node, index) else { continue };
            let history = self.graph.histories.then(link.history, above);
            // With nothing left to pop, paths are joined by the state that they enter.
            let history =
                if remaining == 0 { Some(history) } else { self.arrive(rest, link.below, history) };
            if let Some(history) = history {
                let from = link.below;
                self.graph.tasks.push(Task::Pop { production, remaining, from, history });
            }
        }
    }

    /// Notes that a path has come to `node` with `rest` still to do. If another came first, this
    /// one joins it and ends. Otherwise the result is the history to go on with.
    #[inline]
    fn arrive(&mut self, rest: Rest, node: StackId, history: HistoryId) -> Option<HistoryId> {
        if !self.may_join {
            return Some(history);
        }
        let Graph { histories, reached, .. } = &mut *self.graph;
        match reached.entry((rest, node)) {
            Entry::Occupied(first) => {
                histories.widen(*first.get(), history);
                None
            }
            Entry::Vacant(entry) => Some(*entry.insert(histories.copy(history))),
        }
    }
}

impl Stack for Walk<'_, '_, '_> {
    #[inline]
    fn top(&self) -> StateId {
        self.stacks.top(self.top)
    }

    #[inline]
    fn shift(&mut self, state: StateId) -> bool {
        let terminal = self.offer.terminal.id;
        let history = self.record(match self.offer.at {
            Some(at) => Move::Shift { terminal, state, at },
            None => Move::Supply { terminal, state },
        });
        self.graph.shifts.push((state, Link { below: self.top, history }));
        true
    }

    #[inline]
    fn reduce(&mut self, production: ProductionId) -> bool {
        let history = self.record(Move::Reduce(production));
        let state = self.stacks.state(self.top);
        if self.offer.outranked_by.iter().any(|&other| state.shifted(other).is_some()) {
            return false;
        }
        let length = self.stacks.tables.parser.productions[production.index()].right.len();
        self.pop(production, length as u16, self.top, history)
    }

    fn choose(&mut self, first: Action, others: &[(TokenKind, Action)]) -> Action {
        if let Some((_, action)) = self.action {
            return action;
        }
        self.may_join = true;
        // The last task is run first, so shifts are found in order of priority.
        for (index, &(_, action)) in others.iter().enumerate().rev() {
            self.graph.tasks.push(Task::Step(self.top, Some((index as u16 + 1, action))));
        }
        first
    }
}
