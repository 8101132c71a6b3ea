//! From rules to an LR automaton with every conflict resolved or reported.
//!
//! `desugar` and `restrict` make plain productions, and `build` takes them through `lr`, `resolve` and
//! `explain`. All three methods start from the LR(0) automaton and its LALR(1) contests. They
//! differ only in how many copies they make of each state.

pub(crate) mod desugar;
pub mod explain;
mod facts;
mod faults;
mod ielr;
mod lr;
mod resolve;
pub(crate) mod restrict;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Growth, NonterminalId, ProductionId, Start, State, StateId, growth};

pub use facts::Facts;
pub use lr::items::Item;
pub use resolve::Conflict;

use self::explain::{Examples, Explanation};
use self::lr::automaton::{Automaton, Lookaheads};
use self::lr::budget::{Budget, Excess};
use self::lr::items::{ItemId, Items};
use self::lr::lalr::Follows;
use self::lr::{canonical, lr0};
use self::resolve::{Contests, Judge, NonOperatorFollows, Table};
use crate::check;
use crate::model::syntax::Syntax;
use crate::model::{Grammar, Method};

/// An LR parser. Its tables are fit to run only if building it reported no error.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    /// The stored states.
    pub states: Vec<State>,
    /// The stored entry points.
    pub starts: Vec<Start>,
    /// The kernel items of each state.
    pub kernels: Vec<Vec<Item>>,
    /// What the grammar leaves open, sorted by state and token.
    pub conflicts: Vec<Conflict>,
    /// The causes of those conflicts, expected or not.
    pub explanations: Vec<Explanation>,
    /// Its sizes.
    pub facts: Facts,
}

/// Builds the parser by the grammar's method, or reports why there can be none.
pub(crate) fn build(
    grammar: &Grammar,
    syntax: &Syntax,
    examples: Examples,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Parser> {
    if syntax.starts.is_empty() {
        let facts = Facts::new(grammar, syntax, &Table::default());
        return Some(Parser { facts, ..Parser::default() });
    }
    let budget = Budget::new(syntax, grammar.tokens.len());
    let positions: usize = syntax.productions.iter().map(|it| it.right.len() + 1).sum();
    if let Err(excess) = budget.spend(positions * (2 * budget.set + 20), &[]) {
        diagnostics.push(faults::size(grammar, None, excess.limit, &budget));
        return None;
    }
    let items = Items::new(syntax, grammar.tokens.len());
    let table = match construct(grammar, &items, &budget) {
        Ok(table) => table,
        Err(Excess { limit, kernel }) => {
            let blamed = kernel.iter().find_map(|&item| items.production(item));
            diagnostics.push(faults::size(grammar, blamed, limit, &budget));
            return None;
        }
    };
    let facts = Facts::new(grammar, syntax, &table);
    let explanations = explain::report(grammar, &items, &table, facts, examples, diagnostics);
    check::stranded_literals(grammar, &table.states, |it| items.kind(it), diagnostics);
    let states = with_safe_defaults(grammar, &items, &table);
    // In a table with conflicts that are errors, any further fault may be only their echo.
    if table.conflicts.is_empty() || grammar.options.conflicts.has_default_winner() {
        diagnostics.extend(match &states {
            Ok(states) => faults::of_table(grammar, &items, &table, states),
            Err(growth) => Some(faults::growth(grammar, &items, *growth)),
        });
    }
    let start = |(index, id): (usize, &NonterminalId)| Start {
        name: syntax.nonterminals[id.index()].name.clone(),
        state: StateId::new(index),
    };
    let kernel = |kernel: &Vec<ItemId>| kernel.iter().map(|&item| items.get(item)).collect();
    Some(Parser {
        states: states.unwrap_or_default(),
        starts: syntax.starts.iter().enumerate().map(start).collect(),
        kernels: table.kernels.iter().map(kernel).collect(),
        conflicts: table.conflicts,
        explanations,
        facts,
    })
}

fn construct(grammar: &Grammar, items: &Items, budget: &Budget) -> Result<Table, Excess> {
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
    let non_operators = |automaton: &Automaton, follows: &Follows| match grammar
        .options
        .conflicts
        .has_token_precedence()
    {
        true => NonOperatorFollows::default(),
        false => NonOperatorFollows::new(items, automaton, follows),
    };
    let lr0 = lr0::build(items, budget)?;
    let follows = Follows::new(items, &lr0);
    let lalr = follows.lookaheads(items, &lr0);
    let merged = non_operators(&lr0, &follows);
    let contests = Contests::new(&Judge::new(grammar, items), &lr0, &lalr, &merged, budget)?;
    let settle = |automaton: &Automaton, lookaheads: &Lookaheads, non_operators: &_| {
        resolve::settle(items, automaton, lookaheads, &contests, non_operators, budget)
    };
    match method {
        Method::Ielr => match ielr::split(items, &lr0, &follows, &contests, budget)? {
            Some(split) => {
                let follows = Follows::new(items, &split);
                settle(&split, &follows.lookaheads(items, &split), &non_operators(&split, &follows))
            }
            None => settle(&lr0, &lalr, &merged),
        },
        Method::Lalr => settle(&lr0, &lalr, &merged),
        Method::Canonical => {
            let (automaton, lookaheads) = canonical::build(items, &lr0, budget)?;
            let non_operators = match grammar.options.conflicts.has_token_precedence() {
                true => merged,
                false => non_operators(&automaton, &Follows::new(items, &automaton)),
            };
            settle(&automaton, &lookaheads, &non_operators)
        }
    }
}

/// The states with default reductions, unless those could go on for ever on a wrong token.
fn with_safe_defaults(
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
