//! Closes open rules by their shortest completions.
//!
//! A completion finishes an item of the top state: it inserts what the item lacks and reduces it,
//! whatever the lookahead. The stack holds a viable prefix before and after, so the tree fits the
//! grammar and some item can always be finished. A completion that needs an action which precedence
//! has pruned is taken only where there is no other, as in a yacc grammar that cannot finish.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::{Class, Guide};
use crate::parser::stacks::{Stack, Stacks, Step};
use crate::tables::{
    Action, Derivation, Item, Kernels, ParserTables, ProductionId, State, StateId, Symbol, Tables,
    TokenKind, cost,
};

const PRUNED: u64 = 1 << 32;

/// What the stored tables leave out and completions need.
pub(super) struct Shortest {
    token_costs: Vec<u64>,
    /// By nonterminal.
    derivations: Vec<Derivation>,
    kernels: Kernels,
}

impl Shortest {
    pub fn new(tables: &Tables, guide: &Guide) -> Shortest {
        let parser = &tables.parser;
        // Of two sentences of one length, the one with a name in it claims less than one with `true`.
        let token_cost = |index| match guide.class(TokenKind::new(index)) {
            Class::Punctuation | Class::Layout => 16,
            Class::Value => 17,
            Class::Keyword => 18,
        };
        let token_costs: Vec<u64> =
            (0..tables.tokens.len()).map(|it| token_cost(it) << 8).collect();
        let derivations = parser.cheapest(|kind| Some(token_costs[kind.index()]));
        Shortest { token_costs, derivations, kernels: Kernels::new(parser) }
    }

    /// The steps that finish `item` from `state`, short of its own reduction, and their cost.
    fn finish(
        &self,
        parser: &ParserTables,
        state: StateId,
        item: Item,
    ) -> Option<(u64, Vec<Move>)> {
        let right = |production: ProductionId| &parser.productions[production.index()].right;
        let token_cost = |kind: TokenKind| Some(self.token_costs[kind.index()]);
        let cost = cost(&right(item.0)[item.1..], &self.derivations, token_cost)?;
        let (mut moves, mut states, mut open) = (Vec::new(), vec![state], vec![item]);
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
                    moves.push((Step::Reduce { production, state }, is_pruned));
                }
                continue;
            };
            open.push((production, dot + 1));
            match symbol {
                Symbol::Nonterminal { id } => open.push((self.derivations[id.index()]?.1, 0)),
                Symbol::Token { kind } => {
                    let shift = parser.states[top.index()].shifted(kind);
                    is_pruned |= shift.is_none();
                    let state = shift.unwrap_or(top);
                    states.push(state);
                    moves.push((Step::Insert { kind, state }, is_pruned));
                }
            }
        }
        Some((cost.saturating_add(u64::from(is_pruned) * PRUNED), moves))
    }
}

/// A step, and whether its state is a placeholder.
type Move = (Step, bool);

fn can_reduce(state: &State, production: ProductionId) -> bool {
    state.otherwise == Some(production)
        || state.actions.iter().any(|&(_, action)| action == Action::Reduce { production })
}

/// The cheapest way out of a pair of states, as the items to finish and the moves that do it.
type Plan = Vec<(Vec<Move>, ProductionId)>;

/// The plans made so far, by the state below the top, if there is one, and the top.
#[derive(Default)]
pub(super) struct Closings(BTreeMap<(Option<StateId>, StateId), Plan>);

impl Closings {
    /// Takes `stack` out of its innermost rule that began below the top, or else completes the start
    /// rule. `note` gets each step, with the stack after it unless that holds a placeholder.
    pub fn close(
        &mut self,
        stacks: &mut Stacks,
        guide: &Guide,
        mut stack: Stack,
        mut note: impl FnMut(Step, Option<Stack>),
    ) -> Option<Stack> {
        let tables = stacks.tables;
        let key = (stacks.pop(stack, 1).map(|below| stacks.top(below)), stacks.top(stack));
        let plan = self.0.entry(key).or_insert_with(|| {
            plan(&tables.parser, guide.shortest(tables), key.0, key.1).unwrap_or_default()
        });
        for (moves, production) in plan.iter() {
            stacks.steps += moves.len() + 1;
            for &(step, is_placeholder) in moves {
                stack = match step {
                    Step::Reduce { production, state } => {
                        let length = tables.parser.productions[production.index()].right.len();
                        stacks.push(stacks.pop(stack, length)?, state)
                    }
                    Step::Insert { state, .. } => stacks.push(stack, state),
                    Step::Skip | Step::Shift { .. } => stack,
                };
                note(step, Some(stack).filter(|_| !is_placeholder));
            }
            stack = stacks.reduce(stack, *production)?;
            note(Step::Reduce { production: *production, state: stacks.top(stack) }, Some(stack));
        }
        (!plan.is_empty()).then_some(stack)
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
