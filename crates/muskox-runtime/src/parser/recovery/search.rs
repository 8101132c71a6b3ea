//! Looks for the cheapest few edits under which the input parses on.
//!
//! This is CPCT+ (Diekmann and Tratt, 2020), a cheapest-first search over insert, skip and shift,
//! with two changes. A single edit may also lie a few tokens before the error, where the mistake
//! often is (Burke and Fisher, 1987). And a repair is tested as soon as it is found: the first that
//! parses to the horizon wins, and failing that the one that gets furthest for its cost.
//!
//! Ties go by rank and then by the order of discovery, which makes the order total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Effort;
use super::trials::{Approach, CONVINCING, Trials, key};
use super::vocabulary::Class;
use crate::hash::{QuickMap, QuickSet};
use crate::lr::fork::{Progress, Reading, TokensAhead};
use crate::lr::{Gap, Move, StackId, Taken};
use crate::tables::{StateId, TokenKind};

/// What each edit costs. Punctuation is likelier to be missing than a token is to be stray, and
/// that is likelier than a value that the repair would have to invent.
mod cost {
    pub const RESPELL: u16 = 2;
    pub const PUNCTUATION: u16 = 10;
    pub const SKIP: u16 = 11;
    pub const VALUE: u16 = 12;
    pub const KEYWORD: u16 = 13;
    pub const LAYOUT: u16 = 14;
    /// Text that no rule matches is certainly wrong.
    pub const SKIP_UNMATCHED: u16 = 1;
    /// Off an insertion in place of a skipped token, since together they are one mistake.
    pub const REPLACING: u16 = 7;
    /// For an edit before the error.
    pub const EARLIER: u16 = 6;
    /// How much more a repair may cost than the cheapest, if it gets further.
    pub const MARGIN: u16 = 29;
    /// The same, where the cheapest parses all that there is and only lacks an ending.
    pub const MARGIN_AT_END: u16 = 12;
    /// What each further token that parses is worth.
    pub const PROGRESS: i64 = 2;
    /// Anything dearer is no longer a guess at what the user meant.
    pub const LIMIT: u16 = 59;
}

/// The reach of a trial that parses to the horizon or to the end.
const ALL: u32 = u32::MAX;
/// How many tokens after a repair the parser is asked whether any token fits.
const SOUP_REACH: usize = 2;

/// The way from one node of the search to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    /// Takes the next token, as the successor with this number.
    Shift(usize),
    Insert(TokenKind),
    /// Takes the implied token that an inserted one needs before it.
    Supply(TokenKind),
    Skip,
}

#[derive(Clone, Copy)]
struct Node {
    head: Reading,
    /// How many tokens it has passed, those of the layout too.
    depth: u32,
    cost: u16,
    from: Option<(u32, Edge)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Test,
    Expand,
}

#[derive(Default)]
pub(super) struct SearchMemory {
    nodes: Vec<Node>,
    /// Cost, rank, node and task.
    queue: BinaryHeap<Reverse<(u16, u8, u32, Task)>>,
    tested: QuickSet<u64>,
    /// The reach from points that earlier tests went through.
    reaches: QuickMap<u64, u32>,
    trail: Vec<u64>,
    takeable: Vec<(TokenKind, Taken)>,
}

struct Search<'s, 't, 'a, 'h> {
    trials: &'s mut Trials<'t, 'a, 'h>,
    memory: &'s mut SearchMemory,
    /// The nodes before this one are the approaches to the error, which have no edit.
    first_edited: u32,
    /// The best of those that are at the error.
    error: Node,
    horizon: u32,
    /// How many tokens come before the end of input, once a trial has come that far.
    length: Option<u32>,
}

/// The moves of the best repair. `error` is the one of `approaches` that the parser had taken.
pub(super) fn search(
    trials: &mut Trials<'_, '_, '_>,
    approaches: &[Approach],
    error: usize,
    effort: Effort,
    memory: &mut SearchMemory,
) -> Option<Vec<Move>> {
    memory.nodes.clear();
    memory.nodes.extend(approaches.iter().map(|&Approach { head, depth, from }| {
        let from = from.map(|(before, successor)| (before as u32, Edge::Shift(successor)));
        Node { head, depth, cost: 0, from }
    }));
    let error = memory.nodes[error];
    // What is cut off is completed, not edited.
    if effort.steps == 0 || trials.input.kind(error.head.at) == TokenKind::END {
        return None;
    }
    memory.queue.clear();
    memory.tested.clear();
    memory.reaches.clear();
    let first_edited = approaches.len() as u32;
    let horizon = error.depth + effort.horizon;
    let mut search = Search { trials, memory, first_edited, error, horizon, length: None };
    search.start();
    let best = search.run(effort.steps)?;
    Some(search.moves_to(best))
}

impl Search<'_, '_, '_, '_> {
    fn node(&self, id: u32) -> Node {
        self.memory.nodes[id as usize]
    }

    fn add(&mut self, from: u32, edge: Edge, head: Reading, cost: u16) -> u32 {
        let is_passing = matches!(edge, Edge::Shift(_) | Edge::Skip);
        let depth = self.node(from).depth + u32::from(is_passing);
        self.memory.nodes.push(Node { head, depth, cost, from: Some((from, edge)) });
        self.memory.nodes.len() as u32 - 1
    }

    fn plan(&mut self, task: Task, id: u32, cost: u16, rank: u8) {
        if cost <= cost::LIMIT {
            self.memory.queue.push(Reverse((cost, rank, id, task)));
        }
    }

    /// How many tokens before the error a node is, if it has no edit.
    fn distance_back(&self, id: u32) -> Option<u16> {
        (id < self.first_edited).then(|| (self.error.depth - self.node(id).depth) as u16)
    }

    /// Plans to edit at each token on the way to the error.
    fn start(&mut self) {
        for id in (0..self.first_edited).rev() {
            let distance = self.distance_back(id).unwrap_or(0);
            let cost = if distance == 0 { 0 } else { cost::EARLIER + distance / 2 };
            self.memory.nodes[id as usize].cost = cost;
            self.plan(Task::Expand, id, cost + cost::PUNCTUATION * distance.min(1), 0);
            // Further back, a word is respelt only if no edit at the error will do.
            if distance <= 1 {
                self.respell(id, 0);
            }
        }
    }

    fn run(&mut self, step_limit: usize) -> Option<u32> {
        let mut best = None;
        let mut limit = cost::LIMIT;
        // A repair that leads to where any token fits would hide the next errors, so how far it gets is no merit.
        let was_in_soup = self.trials.is_in_token_soup(self.error.head, 0);
        let plausible = self.error.head.passed + 2 * CONVINCING;
        while let Some(Reverse((cost, rank, id, task))) = self.memory.queue.pop()
            && cost <= limit
            && self.trials.stacks.steps < step_limit
        {
            let Node { head, .. } = self.node(id);
            if task == Task::Expand {
                self.expand(id);
            } else if self.memory.tested.insert(key(head, &self.trials.stacks)) {
                let mut reach = self.reach(head);
                if reach > plausible
                    && !was_in_soup
                    && self.trials.is_in_token_soup(head, SOUP_REACH)
                {
                    reach = plausible;
                }
                if reach == ALL {
                    return Some(id);
                }
                let convinces = reach >= head.passed.max(self.error.head.passed) + CONVINCING;
                let merit = i64::from(reach) * cost::PROGRESS - i64::from(cost);
                if convinces && best.is_none_or(|(_, highest)| merit > highest) {
                    let is_cut_off = self.length == Some(reach);
                    let margin = if is_cut_off { cost::MARGIN_AT_END } else { cost::MARGIN };
                    best = Some((id, merit));
                    limit = limit.min(cost + margin);
                }
                self.go_on_from(id, rank, convinces);
            }
        }
        best.map(|(id, _)| id)
    }

    /// Plans further edits after those of a node that has failed its test.
    fn go_on_from(&mut self, id: u32, rank: u8, convinces: bool) {
        let Node { head, depth, cost, from } = self.node(id);
        let is_skip = matches!(from, Some((_, Edge::Skip)));
        let is_first_edit = from.is_some_and(|(before, _)| before < self.first_edited);
        if depth < self.error.depth && !(is_skip && is_first_edit) {
            return;
        }
        let least = if is_skip { cost::PUNCTUATION - cost::REPLACING } else { cost::PUNCTUATION };
        let is_unmatched = self.trials.input.kind(head.at) == TokenKind::ERROR;
        self.plan(Task::Expand, id, cost + if is_unmatched { 0 } else { least }, rank);
        if !convinces && depth >= self.error.depth {
            self.shift(id, rank);
        }
    }

    /// Plans edits after each of the few tokens that parse from a node.
    fn shift(&mut self, id: u32, rank: u8) {
        let cost = self.node(id).cost;
        let mut pending = vec![id];
        let mut successors = Vec::new();
        while let Some(id) = pending.pop() {
            successors.clear();
            self.trials.successors(self.node(id).head, &mut successors);
            for (index, &head) in successors.iter().enumerate() {
                if self.memory.tested.insert(key(head, &self.trials.stacks)) {
                    let next = self.add(id, Edge::Shift(index), head, cost);
                    self.plan(Task::Expand, next, cost + cost::PUNCTUATION, rank);
                    pending.push(next);
                }
            }
        }
    }

    /// Plans to test each single edit at a node.
    fn expand(&mut self, id: u32) {
        let Node { head, depth, cost, from } = self.node(id);
        let found = self.trials.input.kind(head.at);
        if self.distance_back(id) > Some(1) {
            self.respell(id, cost + cost::PUNCTUATION - cost::RESPELL);
        }
        // Skipping after inserting comes to the same as the other way round.
        let may_skip = match from {
            Some((_, Edge::Insert(_))) => false,
            Some((_, Edge::Skip)) => depth >= self.error.depth,
            _ => true,
        };
        if may_skip && found != TokenKind::END {
            let price = if found == TokenKind::ERROR { cost::SKIP_UNMATCHED } else { cost::SKIP };
            let skipped = self.skip(id, cost + price);
            self.plan(Task::Test, skipped, cost + price, 0);
        }
        if found != TokenKind::ERROR {
            self.insert_each(id);
        }
    }

    /// Plans to test each token that could be inserted at a node.
    fn insert_each(&mut self, id: u32) {
        let Node { head, cost, from, .. } = self.node(id);
        let (tables, vocabulary) = (self.trials.stacks.tables, &self.trials.tables.vocabulary);
        let literal = |kind: TokenKind| tables.tokens[kind.index()].literal.as_deref();
        let found = self.trials.input.kind(head.at);
        let ends_line = self.trials.input.gap_before(head.at) == Gap::LineBreak;
        let replaced = match from {
            Some((before, Edge::Skip)) => Some(self.trials.input.kind(self.node(before).head.at)),
            _ => None,
        };
        let price_and_rank = |kind| {
            let price = match vocabulary.class(kind) {
                // A closing bracket with nothing before it is likelier stray than half of a pair.
                Class::Punctuation if vocabulary.closer(kind) == Some(found) => cost::VALUE,
                Class::Punctuation => cost::PUNCTUATION,
                Class::Value => cost::VALUE,
                Class::Keyword => cost::KEYWORD,
                Class::Layout => cost::LAYOUT,
            };
            // `==` is a likelier meaning of `=` than `-` is.
            let rank = match replaced.and_then(literal).zip(literal(kind)) {
                Some((old, new)) if old.starts_with(new) || new.starts_with(old) => 0,
                Some((old, new)) if old.ends_with(new) || new.ends_with(old) => 1,
                _ => 1 + vocabulary.rank(kind, ends_line),
            };
            (price - if replaced.is_some() { cost::REPLACING } else { 0 }, rank)
        };
        let mut takeable = std::mem::take(&mut self.memory.takeable);
        self.trials.stacks.takeable(head.stack, &mut takeable);
        for (terminal, taken) in takeable.drain(..) {
            let kind = tables.kind_of(terminal);
            let implied = tables.parser.implied.iter().find(|implied| implied.kind == kind);
            let (Some(implied), Taken::Shifted(stack)) = (implied, taken) else {
                let (price, rank) = price_and_rank(kind);
                self.insert(id, terminal, taken, cost + price, rank);
                continue;
            };
            let supplied = self.add(id, Edge::Supply(terminal), Reading { stack, ..head }, cost);
            for &kind in &implied.before {
                let (price, rank) = price_and_rank(kind);
                self.insert_kind(supplied, kind, cost + price, rank);
            }
        }
        self.memory.takeable = takeable;
    }

    fn skip(&mut self, id: u32, cost: u16) -> u32 {
        let Node { head, .. } = self.node(id);
        let input = &mut self.trials.input;
        let kind = input.kind(head.at);
        let passed = head.passed + u32::from(!input.is_layout(kind));
        let at = input.after_skipping(head.at);
        self.add(id, Edge::Skip, Reading { at, passed, ..head }, cost)
    }

    /// Plans to test a token of this kind, as each terminal that it can be.
    fn insert_kind(&mut self, id: u32, kind: TokenKind, cost: u16, rank: u8) {
        let terminals = self.trials.input.buffer.language.parse_table().terminals.of(kind);
        for terminal in terminals.iter().filter(|terminal| terminal.kind == kind) {
            let taken = self.trials.stacks.take(self.node(id).head.stack, terminal.id);
            self.insert(id, terminal.id, taken, cost, rank);
        }
    }

    fn insert(&mut self, id: u32, terminal: TokenKind, taken: Taken, cost: u16, rank: u8) {
        let Node { head, .. } = self.node(id);
        let Trials { stacks, input, tables, .. } = &mut *self.trials;
        let kind = stacks.tables.kind_of(terminal);
        if let Taken::Shifted(stack) = taken
            && kind > TokenKind::SKIPPED
            && Some(kind) != stacks.tables.parser.error_token
            && !tables.is_mistake(stacks.taker(head.stack, taken), terminal)
        {
            let at = input.after_inserting(head.at, kind);
            let inserted =
                self.add(id, Edge::Insert(terminal), Reading { stack, at, ..head }, cost);
            self.plan(Task::Test, inserted, cost, rank);
        }
    }

    /// Plans to test each keyword that the word at a node resembles in its place.
    fn respell(&mut self, id: u32, cost: u16) {
        let at = self.node(id).head.at;
        let vocabulary = &self.trials.tables.vocabulary;
        if vocabulary.class(self.trials.input.kind(at)) != Class::Value {
            return;
        }
        let keywords: Vec<TokenKind> = vocabulary.resembled(self.trials.input.text(at)).collect();
        for keyword in keywords {
            let skipped = self.skip(id, cost);
            self.insert_kind(skipped, keyword, cost + cost::RESPELL, 0);
        }
    }

    /// How many tokens some reading gets past from a head, with no further edit.
    fn reach(&mut self, start: Reading) -> u32 {
        let SearchMemory { trail, reaches, .. } = &mut *self.memory;
        let goal = self.horizon.max(start.passed + CONVINCING);
        let mut fork = self.trials.fork(start);
        trail.clear();
        let reach = loop {
            let Reading { at, passed, .. } = fork.heads()[0];
            if passed >= goal {
                break ALL;
            }
            // Repairs that differ soon lead to the same stack, and one test serves them all.
            if passed.is_multiple_of(8)
                && let Some(head) = fork.sole_reading()
            {
                let key = key(head, fork.stacks);
                if let Some(&known) = reaches.get(&key) {
                    break known;
                }
                trail.push(key);
            }
            if fork.input.kind(at) == TokenKind::END {
                self.length = Some(passed);
                if fork.input.is_open_ended() {
                    break ALL;
                }
            }
            match fork.advance() {
                Progress::Alive => {}
                Progress::Accepted => break ALL,
                Progress::OutOfReach if passed >= self.error.head.passed => break ALL,
                Progress::OutOfReach | Progress::Stuck | Progress::Exhausted => break passed,
            }
        };
        reaches.extend(trail.iter().map(|&key| (key, reach)));
        reach
    }

    /// The moves from the parser's own stack to a node.
    fn moves_to(&mut self, last: u32) -> Vec<Move> {
        let way =
            std::iter::successors(self.node(last).from, |&(before, _)| self.node(before).from);
        let way: Vec<(u32, Edge)> = way.collect();
        let mut moves = Vec::with_capacity(4 * way.len());
        for &(before, edge) in way.iter().rev() {
            let head = self.node(before).head;
            match edge {
                Edge::Skip => moves.push(Move::Skip),
                Edge::Shift(successor) => self.trials.write_moves(head, successor, &mut moves),
                Edge::Insert(terminal) => {
                    let state = self.retake(head.stack, terminal, &mut moves);
                    moves.push(Move::Insert { terminal, state });
                }
                Edge::Supply(terminal) => {
                    let state = self.retake(head.stack, terminal, &mut moves);
                    moves.push(Move::Supply { terminal, state });
                }
            }
        }
        moves
    }

    /// Appends the reductions by which `stack` took a terminal, and returns the state after it.
    fn retake(&mut self, stack: StackId, terminal: TokenKind, moves: &mut Vec<Move>) -> StateId {
        let stacks = &mut self.trials.stacks;
        let Taken::Shifted(shifted) = stacks.take_noting(stack, terminal, Some(moves)) else {
            unreachable!("the search has been this way before");
        };
        stacks.top(shifted)
    }
}
