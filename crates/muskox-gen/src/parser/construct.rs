//! Builds the settled table by the grammar's method.
//!
//! All three methods start from the LR(0) automaton and its LALR(1) contests. They differ only in
//! how many copies they make of each state.

use std::collections::BTreeSet;

use muskox_runtime::tables::{Action, Growth, ProductionId, State, growth};

use super::ielr;
use super::lr::automaton::Automaton;
use super::lr::budget::{Budget, Excess};
use super::lr::items::{ItemId, Items};
use super::lr::lalr::Follows;
use super::lr::{canonical, lr0};
use super::resolve::{self, Conflict, Contests, Judge, NonOperatorFollows, Table};
use crate::model::{Grammar, Method};

/// The steps for splitting the states of a grammar that is sure to be refused. A conflict can make
/// that work explode, and all it could win is a shorter list of conflicts.
const STEPS_AFTER_A_CONFLICT: usize = 10_000_000;

pub fn construct(grammar: &Grammar, items: &Items, budget: &Budget) -> Result<Table, Excess> {
    let method = grammar.options.method;
    let mut table = construct_by(method, grammar, items, budget)?;
    // The runtime follows both sides of a crossing, so one that only merging made does no harm.
    if method == Method::Lalr && table.conflicts.iter().any(Conflict::is_crossing) {
        let exact = construct_by(Method::Ielr, grammar, items, budget)?;
        let place =
            |kernels: &[Vec<ItemId>], it: &Conflict| (kernels[it.state.index()].clone(), it.token);
        let real: BTreeSet<_> =
            exact.conflicts.iter().map(|it| place(&exact.kernels, it)).collect();
        table.conflicts.retain(|it| !it.is_crossing() || real.contains(&place(&table.kernels, it)));
    }
    Ok(table)
}

fn construct_by(
    method: Method,
    grammar: &Grammar,
    items: &Items,
    budget: &Budget,
) -> Result<Table, Excess> {
    let policy = &grammar.options.conflicts;
    let non_operators = |automaton: &Automaton, follows: &Follows| {
        if policy.has_token_precedence() {
            return NonOperatorFollows::default();
        }
        NonOperatorFollows::new(items, automaton, follows)
    };
    let lr0 = lr0::build(items, budget)?;
    let follows = Follows::new(items, &lr0);
    let lookaheads = follows.lookaheads(items, &lr0);
    let merged = non_operators(&lr0, &follows);
    let contests = Contests::new(&Judge::new(grammar, items), &lr0, &lookaheads, &merged, budget)?;
    // Only the table that is kept counts against the limit.
    let mut lalr = resolve::settle(items, &lr0, &lookaheads, &contests, &merged, &budget.clone())?;

    let is_refused = !policy.has_default_winner() && lalr.conflicts.iter().any(survives_splitting);
    if is_refused {
        budget.limit_to(STEPS_AFTER_A_CONFLICT);
    }
    let split = || {
        let (automaton, lookaheads, non_operators) = if method == Method::Canonical {
            let (automaton, lookaheads) = canonical::build(items, &lr0, budget)?;
            let non_operators = non_operators(&automaton, &Follows::new(items, &automaton));
            (automaton, lookaheads, non_operators)
        } else if let Some(automaton) = ielr::split(items, &lr0, &follows, &contests, budget)? {
            let follows = Follows::new(items, &automaton);
            let lookaheads = follows.lookaheads(items, &automaton);
            let non_operators = non_operators(&automaton, &follows);
            (automaton, lookaheads, non_operators)
        } else {
            return Ok(None);
        };
        resolve::settle(items, &automaton, &lookaheads, &contests, &non_operators, budget).map(Some)
    };
    // IELR(1) works hard only where there are conflicts, so they are the likely cause.
    let is_suspect =
        method == Method::Ielr && !policy.has_default_winner() && !lalr.conflicts.is_empty();
    match (method != Method::Lalr).then(split) {
        Some(Ok(table)) => Ok(table.unwrap_or(lalr)),
        Some(Err(excess)) if !is_refused && !is_suspect => Err(excess),
        Some(Err(_)) | None => {
            lalr.is_merged = true;
            Ok(lalr)
        }
    }
}

/// Every copy of a state has its shifts, so some copy has this conflict too.
fn survives_splitting(conflict: &Conflict) -> bool {
    matches!(conflict.actions[..], [Action::Shift { .. } | Action::Accept, _])
}

/// The states with default reductions, unless those could go on for ever on a wrong token.
pub fn with_safe_defaults(
    grammar: &Grammar,
    items: &Items,
    table: &Table,
) -> Result<Vec<State>, Growth> {
    let shape = |id: ProductionId| {
        let production = &items.syntax.productions[id.index()];
        (production.right.len(), production.left)
    };
    let check =
        |states: Vec<State>| growth(&states, items.token_count, shape).map_or(Ok(states), Err);
    check(resolve::with_defaults(grammar, table)).or_else(|_| check(table.states.clone()))
}
