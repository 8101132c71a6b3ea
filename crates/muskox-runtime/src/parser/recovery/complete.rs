//! Closes open rules by their shortest completions.
//!
//! A completion finishes an item of the top state: it inserts what the item lacks and reduces it,
//! whatever the lookahead. The stack holds a viable prefix before and after, so the tree fits the
//! grammar and some item can always be finished. A completion that needs an action which precedence
//! has pruned is taken only where there is no other, as in a yacc grammar that cannot finish.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::vocabulary::{Class, Vocabulary};
use crate::lr::{Move, StackId, Stacks};
use crate::tables::{
    Action, Derivation, Item, Kernels, ParserTables, Production, ProductionId, State, StateId,
    Symbol, Tables, TokenKind, cost,
};

const PRUNED: u64 = 1 << 48;
/// The price of an alternative with `#[error]`, which no completion should make up.
const MISTAKE: u64 = 1 << 36;

/// What the stored tables leave out and completions need.
pub(super) struct Shortest {
    token_costs: Vec<u64>,
    /// By nonterminal.
    derivations: Vec<Derivation>,
    kernels: Kernels,
}

impl Shortest {
    pub fn new(tables: &Tables, vocabulary: &Vocabulary) -> Shortest {
        let parser = &tables.parser;
        // Of two sentences of one length, the one with a name in it claims less than one with `true`.
        let token_cost = |kind| match vocabulary.class(kind) {
            _ if parser.is_implied(kind) => 19,
            Class::Punctuation | Class::Layout => 16,
            Class::Value => 17,
            Class::Keyword => 18,
        };
        let terminals = (0..tables.terminal_count()).map(TokenKind::new);
        let token_costs: Vec<u64> =
            terminals.map(|it| token_cost(tables.kind_of(it)) << 8).collect();
        let derivations = parser.cheapest_with(|it| Some(token_costs[it.index()]), surcharge);
        Shortest { token_costs, derivations, kernels: Kernels::new(parser) }
    }

    /// The moves that finish `item` from `state`, short of its own reduction, and their cost.
    fn finish(
        &self,
        parser: &ParserTables,
        state: StateId,
        item: Item,
    ) -> Option<(u64, Vec<Planned>)> {
        let right = |production: ProductionId| &parser.productions[production.index()].right;
        let token_cost = |kind: TokenKind| Some(self.token_costs[kind.index()]);
        let cost = cost(&right(item.0)[item.1..], &self.derivations, token_cost)?;
        let cost = cost.saturating_add(surcharge(&parser.productions[item.0.index()]));
        let mut planned = Vec::new();
        let mut states = vec![state];
        let mut open = vec![item];
        // Once an action is missing, the states are only placeholders until the item is reduced.
        let mut is_pruned = false;
        while let Some((production, dot)) = open.pop() {
            let top = states[states.len() - 1];
            let Some(&symbol) = right(production).get(dot) else {
                is_pruned |= !can_reduce(&parser.states[top.index()], production);
                if !open.is_empty() {
                    states.truncate(states.len() - dot);
                    let below = states[states.len() - 1];
                    let left = parser.productions[production.index()].left;
                    let state = parser.states[below.index()].goto(left).unwrap_or(below);
                    states.push(state);
                    planned.push(Planned { next: Move::Reduce(production), state, is_pruned });
                }
                continue;
            };
            open.push((production, dot + 1));
            match symbol {
                Symbol::Nonterminal { id } => open.push((self.derivations[id.index()]?.1, 0)),
                Symbol::Token { kind: terminal } => {
                    let shift = parser.states[top.index()].shifted(terminal);
                    is_pruned |= shift.is_none();
                    let state = shift.unwrap_or(top);
                    states.push(state);
                    planned.push(Planned {
                        next: Move::Insert { terminal, state },
                        state,
                        is_pruned,
                    });
                }
            }
        }
        Some((cost.saturating_add(u64::from(is_pruned) * PRUNED), planned))
    }
}

fn surcharge(production: &Production) -> u64 {
    if production.error.is_some() { MISTAKE } else { 0 }
}

/// A move of a completion, and the state that it enters.
#[derive(Clone, Copy)]
struct Planned {
    next: Move,
    state: StateId,
    /// Whether that state is a placeholder.
    is_pruned: bool,
}

fn can_reduce(state: &State, production: ProductionId) -> bool {
    let mut actions = state.actions.iter().chain(&state.splits);
    state.otherwise == Some(production)
        || actions.any(|&(_, action)| action == Action::Reduce { production })
}

/// The cheapest way out of a pair of states, as the items to finish and the moves that do it.
type Plan = Vec<(Vec<Planned>, ProductionId)>;

/// The plans made so far, by the state below the top, if there is one, and the top.
#[derive(Default)]
pub(super) struct Closings(BTreeMap<(Option<StateId>, StateId), Plan>);

impl Closings {
    /// Takes `stack` out of its innermost rule that began below the top, or else completes the start
    /// rule. `note` gets each move, with the stack after it unless that holds a placeholder.
    pub fn close(
        &mut self,
        stacks: &mut Stacks<'_>,
        shortest: &Shortest,
        mut stack: StackId,
        mut note: impl FnMut(Move, Option<StackId>),
    ) -> Option<StackId> {
        let parser = &stacks.tables.parser;
        let below = stacks.pop(stack, 1).map(|below| stacks.top(below));
        let top = stacks.top(stack);
        let make = || plan(parser, shortest, below, top).unwrap_or_default();
        let plan = self.0.entry((below, top)).or_insert_with(make);
        for (moves, production) in plan.iter() {
            stacks.steps += moves.len() + 1;
            for &Planned { next, state, is_pruned } in moves {
                if let Move::Reduce(production) = next {
                    stack =
                        stacks.pop(stack, parser.productions[production.index()].right.len())?;
                }
                stack = stacks.push(stack, state);
                note(next, Some(stack).filter(|_| !is_pruned));
            }
            stack = stacks.reduce(stack, *production)?;
            note(Move::Reduce(*production), Some(stack));
        }
        (!plan.is_empty()).then_some(stack)
    }

    /// The moves that close every rule that is open on `top`.
    pub fn close_all(
        &mut self,
        stacks: &mut Stacks<'_>,
        shortest: &Shortest,
        top: StackId,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut open = Some(top);
        while let Some(top) = open {
            open = self.close(stacks, shortest, top, |next, _| moves.push(next));
        }
        moves
    }
}

/// An item of one symbol only replaces the top, and could go round in a circle. So this is a search
/// for the shortest path to an item that takes `below` off the stack too, or to acceptance.
fn plan(
    parser: &ParserTables,
    shortest: &Shortest,
    below: Option<StateId>,
    top: StateId,
) -> Option<Plan> {
    let state = |id: StateId| &parser.states[id.index()];
    let Some(below) = below else {
        let (_, production) = shortest.derivations[parser.root(top)?.index()]?;
        return Some(vec![(shortest.finish(parser, top, (production, 0))?.1, production)]);
    };
    let (mut plans, mut seen) = (vec![Plan::new()], BTreeSet::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0, Some(top)))]);
    while let Some(Reverse((cost, index, top))) = queue.pop() {
        let Some(top) = top.filter(|&top| !state(top).accepts()) else {
            return Some(plans.swap_remove(index));
        };
        if !seen.insert(top) {
            continue;
        }
        for &(production, dot) in shortest.kernels.of(top) {
            let Some((price, moves)) = shortest.finish(parser, top, (production, dot)) else {
                continue;
            };
            let left = parser.productions[production.index()].left;
            let next = if dot == 1 { Some(state(below).goto(left)?) } else { None };
            queue.push(Reverse((price.saturating_add(cost), plans.len(), next)));
            plans.push([&plans[index][..], &[(moves, production)]].concat());
        }
    }
    None
}
