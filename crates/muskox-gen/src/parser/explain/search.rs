//! Looks for short text that two parsers, which part ways at a conflict, can both read.
//!
//! The idea is Isradisaikul and Myers's (2015): grow the text outward from the conflict, to the left
//! only as far as reductions demand. Here both parsers run on the settled table, so an example never
//! relies on an action that precedence has removed. If their stacks meet, the text is ambiguous.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;
use std::rc::Rc;

use muskox_runtime::tables::{Action, ProductionId, StateId, Symbol, TokenKind};

use super::causes::Clash;
use super::shortest::Shortest;
use crate::parser::lr::items::{Item, ItemId, Items};
use crate::parser::resolve::Table;

/// Parser actions and texts to try for one cause.
const STEPS_FOR_A_CAUSE: usize = 60_000;
/// The same for a whole grammar. Later causes are reported without an example.
const STEPS_IN_ALL: usize = 3_000_000;
/// How many stacks one side may have after one token, where it meets further conflicts.
const MOST_STACKS: usize = 48;
/// How many symbols may be added before a text that is not ambiguous, to show where it leads.
const MOST_CONTEXT: usize = 4;

/// Part of a reading. A node with no production stands for any text of its symbol.
#[derive(Debug, PartialEq, Eq)]
pub struct Node {
    pub symbol: Symbol,
    pub production: Option<ProductionId>,
    pub children: Vec<Rc<Node>>,
    /// Counted in the symbols of the text.
    pub span: Range<usize>,
}

/// Two readings of text that is the same at least up to the conflict's token.
pub struct Found {
    pub readings: [Vec<Rc<Node>>; 2],
    /// The position of that token.
    pub point: usize,
    pub is_ambiguous: bool,
}

/// A path of states that ends at the conflict, and the tokens after it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Text {
    before: Vec<StateId>,
    after: Vec<TokenKind>,
}

/// There is a node between each state and the next.
#[derive(Clone)]
struct Stack {
    states: Vec<StateId>,
    nodes: Vec<Rc<Node>>,
}

impl Stack {
    fn top(&self) -> StateId {
        self.states[self.states.len() - 1]
    }

    fn end(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.span.end)
    }

    fn push(&mut self, symbol: Symbol, state: StateId) {
        let span = self.end()..self.end() + 1;
        self.nodes.push(Rc::new(Node { symbol, production: None, children: Vec::new(), span }));
        self.states.push(state);
    }
}

/// What came of one text.
#[derive(Default)]
struct Trial {
    /// Stacks with the same states, one from each side.
    meeting: Option<[Stack; 2]>,
    /// For each side, its stacks after the last token and all that they can reduce to.
    survivors: [Vec<Stack>; 2],
    /// Whether a reduction reached below the first state.
    needs_context: bool,
}

pub struct Search<'a> {
    items: &'a Items<'a>,
    table: &'a Table,
    shortest: &'a Shortest,
    predecessors: Vec<Vec<StateId>>,
    /// By state: all that it reduces, on any token.
    reductions: Vec<BTreeSet<ProductionId>>,
    steps: usize,
}

impl<'a> Search<'a> {
    pub fn new(items: &'a Items, table: &'a Table, shortest: &'a Shortest) -> Self {
        let mut reductions = vec![BTreeSet::new(); table.states.len()];
        for (state, action) in table.all_actions() {
            if let Action::Reduce { production } = action {
                reductions[state.index()].insert(production);
            }
        }
        Search { items, table, shortest, predecessors: table.predecessors(), reductions, steps: 0 }
    }

    /// An ambiguous text or else, failing that, the shortest that both sides can take the token in.
    pub fn run(&mut self, clash: &Clash) -> Option<Found> {
        let limit = STEPS_IN_ALL.min(self.steps + STEPS_FOR_A_CAUSE);
        let first = Text { before: vec![clash.state], after: vec![clash.token] };
        let mut queue = BinaryHeap::from([Reverse((0, first))]);
        let mut seen = BTreeSet::new();
        let mut fork = None;
        while let Some(Reverse((cost, text))) = queue.pop().filter(|_| self.steps < limit) {
            let Trial { meeting, survivors, needs_context } = self.try_text(clash, &text);
            let point = text.before.len() - 1;
            if let Some(stacks) = meeting {
                let readings = stacks.map(|stack| stack.nodes);
                return Some(Found { readings, point, is_ambiguous: true });
            }
            let is_alive = survivors.iter().all(|stacks| !stacks.is_empty());
            let states = |stacks: &Vec<Stack>| stacks.iter().map(|s| s.states.clone()).collect();
            let states: [Vec<_>; 2] = survivors.each_ref().map(states);
            if is_alive && !seen.insert((text.before.clone(), states)) {
                continue;
            }
            let queued = queue.len();
            if needs_context {
                // Context that has let both sides through is the likeliest to lead somewhere.
                let cost = cost + if is_alive { 1 } else { 4 };
                for &state in &self.predecessors[text.before[0].index()] {
                    let before = [&[state], &text.before[..]].concat();
                    queue.push(Reverse((cost, Text { before, after: text.after.clone() })));
                }
            }
            if is_alive {
                for (price, tokens) in self.continuations(&survivors) {
                    let after = [&text.after[..], &tokens].concat();
                    queue
                        .push(Reverse((cost + price, Text { before: text.before.clone(), after })));
                }
                fork.get_or_insert(text);
            }
            self.steps += queue.len() - queued;
        }
        fork.and_then(|text| self.diverging(clash, text))
    }

    /// Each side's own way to go on from a text that both can read.
    fn diverging(&mut self, clash: &Clash, mut text: Text) -> Option<Found> {
        // Show the open rules from their beginnings.
        let dots = self.table.kernels[clash.state.index()].iter().map(|&i| self.items.get(i).dot);
        for _ in text.before.len()..=dots.max()? {
            text.before.insert(0, *self.predecessors[text.before[0].index()].first()?);
        }
        let mut nearest = None;
        // Take in more of what surrounds them until the two texts part.
        for _ in 0..MOST_CONTEXT {
            let point = text.before.len() - 1;
            let survivors = self.try_text(clash, &text).survivors;
            let finish = |stacks: Vec<Stack>| Some(self.finish(stacks.into_iter().next()?));
            let [Some(one), Some(another)] = survivors.map(finish) else { break };
            let has_parted = has_parted(&one, &another);
            let found = Found { readings: [one, another], point, is_ambiguous: false };
            if has_parted {
                return Some(found);
            }
            nearest.get_or_insert(found);
            let Some(&state) = self.predecessors[text.before[0].index()].first() else { break };
            text.before.insert(0, state);
        }
        nearest
    }

    fn try_text(&mut self, clash: &Clash, text: &Text) -> Trial {
        let mut trial = Trial::default();
        let mut start = Stack { states: vec![text.before[0]], nodes: Vec::new() };
        for &state in &text.before[1..] {
            let symbol = self.items.previous(self.table.kernels[state.index()][0]);
            start.push(symbol.expect("a state with a predecessor has read a symbol"), state);
        }
        self.steps += text.before.len();
        let mut sides = [vec![start.clone()], vec![start]];
        // After the last token, any reduction may be the one that the next token would call for.
        for (position, token) in text.after.iter().copied().map(Some).chain([None]).enumerate() {
            let mut shifted = [Vec::new(), Vec::new()];
            let mut is_blocked = [false; 2];
            for (side, stacks) in sides.iter_mut().enumerate() {
                let mut index = 0;
                while let Some(stack) = stacks.get(index).filter(|_| index < MOST_STACKS).cloned() {
                    let actions = match (position, index) {
                        (0, 0) => vec![clash.sides[side].action],
                        _ => self.actions(stack.top(), token),
                    };
                    for action in actions {
                        self.steps += 1;
                        let mut next = stack.clone();
                        match (action, token) {
                            (Action::Shift { state }, Some(kind)) => {
                                next.push(Symbol::Token { kind }, state);
                                shifted[side].push(next);
                            }
                            (Action::Reduce { production }, _) => {
                                if self.reduce(&mut next, production).is_none() {
                                    is_blocked[side] = true;
                                } else if stacks.iter().all(|known| known.states != next.states) {
                                    stacks.push(next);
                                }
                            }
                            _ => {}
                        }
                    }
                    index += 1;
                }
                // The stack at the conflict is common to both, and is no meeting.
                stacks.drain(..usize::from(position == 0));
            }
            let mut pairs = sides[0].iter().flat_map(|a| sides[1].iter().map(move |b| [a, b]));
            trial.meeting =
                pairs.find(|[a, b]| a.states == b.states).map(|pair| pair.map(Stack::clone));
            let is_dead =
                |side: usize| token.is_some() && shifted[side].is_empty() && !is_blocked[side];
            trial.needs_context |= is_blocked.contains(&true) && !is_dead(0) && !is_dead(1);
            if token.is_none() {
                trial.survivors = sides;
                break;
            } else if trial.meeting.is_some() || shifted.iter().any(Vec::is_empty) {
                break;
            }
            sides = shifted;
        }
        trial
    }

    fn actions(&self, state: StateId, token: Option<TokenKind>) -> Vec<Action> {
        let Some(token) = token else {
            let reductions = self.reductions[state.index()].iter();
            return reductions.map(|&production| Action::Reduce { production }).collect();
        };
        let mut actions = Vec::new();
        for action in self.items.terminals_of(token).flat_map(|it| self.table.actions(state, it)) {
            if !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions
    }

    /// Fails, and changes nothing, if the stack is too short.
    fn reduce(&self, stack: &mut Stack, id: ProductionId) -> Option<()> {
        let production = &self.items.syntax.productions[id.index()];
        let kept = stack.nodes.len().checked_sub(production.right.len())?;
        let state = self.table.states[stack.states[kept].index()].goto(production.left)?;
        let end = stack.end();
        let children = stack.nodes.split_off(kept);
        let symbol = Symbol::Nonterminal { id: production.left };
        let span = stack.end()..end;
        stack.nodes.push(Rc::new(Node { symbol, production: Some(id), children, span }));
        stack.states.splice(kept + 1.., [state]);
        Some(())
    }

    /// What to try next, with its price: the next symbol of any open rule, or any common token.
    fn continuations(&self, sides: &[Vec<Stack>; 2]) -> BTreeSet<(usize, Vec<TokenKind>)> {
        let shifts = |stacks: &Vec<Stack>| -> BTreeSet<TokenKind> {
            let actions = stacks.iter().flat_map(|s| &self.table.states[s.top().index()].actions);
            actions
                .filter(|(_, a)| matches!(a, Action::Shift { .. }))
                .map(|it| self.items.kind(it.0))
                .collect()
        };
        let common = &shifts(&sides[0]) & &shifts(&sides[1]);
        let kernels = sides.iter().flatten().flat_map(|s| &self.table.kernels[s.top().index()]);
        let next_symbols = kernels
            .filter_map(|&item| self.shortest.sentence(self.items, self.items.get(item).next?));
        let fitting =
            next_symbols.filter(|s| s.first().is_some_and(|token| common.contains(token)));
        let mut found: BTreeSet<_> = fitting.map(|sentence| (2, sentence)).collect();
        // A side may also need more context before it can take a token, the end of input above all.
        for token in common.into_iter().chain([TokenKind::END]) {
            if !found.contains(&(2, vec![token])) {
                found.insert((5, vec![token]));
            }
        }
        found
    }

    /// Ends the open rules that begin within the text.
    fn finish(&self, mut stack: Stack) -> Vec<Rc<Node>> {
        let rest = |item: ItemId| {
            let positions = std::iter::successors(Some(item), |item| Some(item.advanced()));
            positions.map_while(|item| self.items.get(item).next)
        };
        for _ in 0..MOST_STACKS {
            let kernel = self.table.kernels[stack.top().index()].iter().copied();
            let fitting = kernel.filter(|&item| {
                let Item { dot, production, .. } = self.items.get(item);
                let left = self.items.left(item).map(|id| Symbol::Nonterminal { id });
                let repeats = dot == 1 && self.items.previous(item) == left;
                production.is_some() && dot <= stack.nodes.len() && !repeats
            });
            let best =
                fitting.min_by_key(|&item| (Reverse(self.items.get(item).dot), rest(item).count()));
            let Some((item, id)) = best.and_then(|i| Some((i, self.items.get(i).production?)))
            else {
                break;
            };
            // The states are not needed: these nodes are about to be reduced.
            rest(item).for_each(|symbol| stack.push(symbol, StateId::default()));
            if self.reduce(&mut stack, id).is_none() {
                break;
            }
        }
        stack.nodes
    }
}

/// Whether one of two readings has a kind of token that the other lacks.
fn has_parted(one: &[Rc<Node>], another: &[Rc<Node>]) -> bool {
    fn tokens(nodes: &[Rc<Node>]) -> Vec<Symbol> {
        let own = |node: &Rc<Node>| match node.symbol {
            Symbol::Token { .. } => vec![node.symbol],
            Symbol::Nonterminal { .. } => tokens(&node.children),
        };
        nodes.iter().flat_map(own).collect()
    }
    let kinds = |nodes| tokens(nodes).into_iter().collect::<BTreeSet<_>>();
    kinds(one) != kinds(another)
}
