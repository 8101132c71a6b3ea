//! Finds whole sentences that take each side of a conflict.
//!
//! An example shows a conflict, and may be only a fragment. A witness is what an edit is tested on.
//! Its context grows to the left until the side's action leads to a shift of the token. The shortest
//! route from a start comes before that, and the shortest way to finish after it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet, VecDeque};

use muskox_runtime::tables::{Action, StateId, Symbol, TokenKind};

use super::allowance::Allowance;
use super::recognize::Sentence;
use crate::parser::explain::causes::{Clash, Side};
use crate::parser::explain::shortest::Shortest;
use crate::parser::lr::items::{Item, ItemId, Items};
use crate::parser::resolve::Table;

/// The most actions to try in one search.
const MOST_STEPS: usize = 3_000;
/// The most states and reductions of one run. Empty rules in a conflict can make it endless.
const LONGEST_RUN: usize = 100;
/// How many contexts to find for a side, and how many ways to go on from each.
const MOST_WAYS: usize = 4;

pub struct Witness {
    pub sentence: Sentence,
    /// The symbols of which that is the shortest text.
    pub symbols: Vec<Symbol>,
    /// The state that shifts the conflict's token.
    pub taker: StateId,
    /// The terminal that the token is there.
    pub terminal: TokenKind,
    /// The rules that are open at the conflict, the innermost first. Those that end there
    /// have nothing next.
    pub open: Vec<Item>,
}

impl Witness {
    /// The rules that end at the conflict.
    pub fn ended(&self) -> impl Iterator<Item = &Item> {
        self.open.iter().take_while(|item| item.next.is_none())
    }

    /// The open rule that goes on with the token.
    pub fn continued(&self) -> Option<&Item> {
        self.open.get(self.ended().count())
    }
}

/// A parser on its way from a conflict to the shift of its token.
#[derive(Clone)]
struct Run {
    /// The states up to the conflict's, as far back as they are known.
    context: Vec<StateId>,
    stack: Vec<StateId>,
    next: Action,
    reduced: Vec<Item>,
}

pub struct Witnesses<'a> {
    items: &'a Items<'a>,
    table: &'a Table,
    shortest: &'a Shortest,
    allowance: &'a Allowance,
    predecessors: Vec<Vec<StateId>>,
    /// By state: the one before it on the route with the fewest tokens.
    routes: Vec<Option<StateId>>,
}

impl<'a> Witnesses<'a> {
    pub fn new(
        items: &'a Items,
        table: &'a Table,
        shortest: &'a Shortest,
        allowance: &'a Allowance,
    ) -> Self {
        let predecessors = table.predecessors();
        let mut this =
            Witnesses { items, table, shortest, allowance, predecessors, routes: Vec::new() };
        this.routes = this.shortest_routes();
        this
    }

    fn shortest_routes(&self) -> Vec<Option<StateId>> {
        let count = self.table.states.len();
        let mut successors = vec![Vec::new(); count];
        for (state, predecessors) in self.predecessors.iter().enumerate() {
            predecessors.iter().for_each(|it| successors[it.index()].push(StateId::new(state)));
        }
        let mut routes = vec![None; count];
        let mut is_reached = vec![false; count];
        let starts = (0..self.items.starts.len()).map(|it| Reverse((0, StateId::new(it), None)));
        let mut queue: BinaryHeap<_> = starts.collect();
        while let Some(Reverse((length, state, before))) = queue.pop() {
            if is_reached[state.index()] {
                continue;
            }
            is_reached[state.index()] = true;
            routes[state.index()] = before;
            for &next in successors[state.index()].iter().filter(|it| !is_reached[it.index()]) {
                let text = self.text(self.symbol_before(next).as_slice());
                queue.extend(text.map(|text| Reverse((length + text.len(), next, Some(state)))));
            }
        }
        routes
    }

    /// The symbol that leads into a state.
    fn symbol_before(&self, state: StateId) -> Option<Symbol> {
        self.items.previous(self.table.kernels[state.index()][0])
    }

    /// The shortest text of some symbols.
    fn text(&self, symbols: &[Symbol]) -> Option<Vec<TokenKind>> {
        let texts = symbols.iter().map(|&symbol| self.shortest.sentence(self.items, symbol));
        Some(texts.collect::<Option<Vec<_>>>()?.concat())
    }

    /// For each side, its witnesses. A context that suits one side is tried for the other too, since
    /// that is where an edit is likeliest to take something away.
    pub fn of(&self, clash: &Clash) -> [Vec<Witness>; 2] {
        let runs = clash.sides.iter().flat_map(|side| self.runs(vec![clash.state], side));
        let contexts: BTreeSet<_> = runs.filter_map(|run| self.with_route(run.context)).collect();
        clash.sides.each_ref().map(|side| {
            let runs = contexts.iter().flat_map(|context| self.runs(context.clone(), side));
            runs.flat_map(|run| self.finish(&run, side.terminal)).collect()
        })
    }

    fn with_route(&self, context: Vec<StateId>) -> Option<Vec<StateId>> {
        let route = std::iter::successors(Some(context[0]), |it| self.routes[it.index()]);
        let mut states: Vec<StateId> = route.collect();
        states.reverse();
        states.extend(&context[1..]);
        (states[0].index() < self.items.starts.len()).then_some(states)
    }

    /// The runs that are about to shift the token, each for a different rule.
    fn runs(&self, context: Vec<StateId>, side: &Side) -> Vec<Run> {
        let first = Run { stack: context.clone(), context, next: side.action, reduced: Vec::new() };
        let mut queue = VecDeque::from([first]);
        let mut seen = HashSet::new();
        let mut takers = BTreeSet::new();
        let mut found = Vec::new();
        while let Some(run) = queue.pop_front().filter(|_| found.len() < MOST_WAYS) {
            let Action::Reduce { production } = run.next else {
                let taker = &self.table.kernels[run.stack[run.stack.len() - 1].index()];
                found.extend(takers.insert(taker).then_some(run));
                continue;
            };
            let mut follow = |run: Run| {
                let is_short = run.stack.len() + run.reduced.len() < LONGEST_RUN;
                let may_go_on = seen.len() < MOST_STEPS
                    && is_short
                    && self.allowance.spend_on_action(run.stack.len());
                if may_go_on && seen.insert((run.stack.clone(), run.next)) {
                    queue.push_back(run);
                }
            };
            if let Some(stack) = self.table.reduced(self.items, &run.stack, production) {
                let dot = self.items.syntax.productions[production.index()].right.len();
                let item = Item { production: Some(production), dot, next: None };
                for next in self.table.actions(stack[stack.len() - 1], side.terminal) {
                    let reduced = [&run.reduced[..], &[item]].concat();
                    follow(Run {
                        context: run.context.clone(),
                        stack: stack.clone(),
                        next,
                        reduced,
                    });
                }
                continue;
            }
            for &state in &self.predecessors[run.stack[0].index()] {
                let mut longer = run.clone();
                longer.context.insert(0, state);
                longer.stack.insert(0, state);
                follow(longer);
            }
        }
        found
    }

    /// A witness for each of a few rules that the token could be part of.
    fn finish(&self, run: &Run, terminal: TokenKind) -> Vec<Witness> {
        let taker = run.stack[run.stack.len() - 1];
        let witness = |after: Vec<Symbol>, open: &[Item]| {
            let before = run.context[1..].iter().filter_map(|&state| self.symbol_before(state));
            let symbols: Vec<Symbol> = before.chain(after).collect();
            let sentence = Sentence { start: run.context[0], tokens: self.text(&symbols)? };
            Some(Witness {
                sentence,
                symbols,
                taker,
                terminal,
                open: [&run.reduced, open].concat(),
            })
        };
        let Action::Shift { state } = run.next else {
            return Vec::from_iter(witness(Vec::new(), &[]));
        };
        let stack = [&run.stack[..], &[state]].concat();
        let finished = |&first: &ItemId| {
            let chain = self.completion(&stack, first)?;
            // What only begins with the token is not yet open.
            let outer = chain.iter().skip_while(|&&item| self.items.get(item).dot == 1);
            let mut outer: Vec<ItemId> = outer.copied().collect();
            if let Some(taking) = outer.first_mut() {
                *taking = ItemId(taking.0 - 1);
            }
            let open: Vec<Item> = outer.into_iter().map(|item| self.items.get(item)).collect();
            let rests = chain.iter().flat_map(|&item| self.rest(item));
            witness([Symbol::Token { kind: terminal }].into_iter().chain(rests).collect(), &open)
        };
        self.table.kernels[state.index()].iter().filter_map(finished).take(MOST_WAYS).collect()
    }

    /// The items, from `first` outward, whose rests finish the input in the fewest tokens.
    fn completion(&self, stack: &[StateId], first: ItemId) -> Option<Vec<ItemId>> {
        let mut queue = BinaryHeap::from([Reverse((0, stack.len(), vec![first]))]);
        let mut seen = BTreeSet::new();
        while let Some(Reverse((length, depth, chain))) = queue.pop() {
            let item = chain[chain.len() - 1];
            if !self.allowance.spend_on_action(chain.len()) {
                break;
            }
            let Some(left) = self.items.left(item) else { return Some(chain) };
            let below = depth.checked_sub(self.items.get(item).dot + 1)?;
            if !seen.insert((below, left)) {
                continue;
            }
            let top = self.table.states[stack[below].index()].goto(left)?;
            for &outer in &self.table.kernels[top.index()] {
                let Some(rest) = self.text(&self.rest(outer)) else { continue };
                queue.push(Reverse((
                    length + rest.len(),
                    below + 2,
                    [&chain[..], &[outer]].concat(),
                )));
            }
        }
        None
    }

    /// What comes after an item's dot, not counting the end of input.
    fn rest(&self, item: ItemId) -> Vec<Symbol> {
        let right = self.items.production(item).into_iter().flat_map(|it| &it.right);
        right.skip(self.items.get(item).dot).map(|used| used.symbol).collect()
    }
}
