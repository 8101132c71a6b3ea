//! From productions to an LR automaton with every conflict settled or reported.
//!
//! All three methods start from the LR(0) automaton and its LALR(1) contests. They differ only in
//! how many copies they make of each state.

mod automaton;
mod bits;
mod budget;
mod canonical;
pub mod conflict;
mod endless;
mod faults;
mod ielr;
mod items;
mod lalr;
mod lr0;
mod settle;
mod stuck;
mod table;
#[cfg(test)]
mod tests;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{
    Action, Growth, NonterminalId, ProductionId, Start, State, StateId, TokenKind, growth,
};

pub use items::Item;
pub use table::Conflict;

use self::budget::{Budget, Excess};
use self::conflict::{Examples, Explanation};
use self::items::{ItemId, Items};
use self::lalr::Follows;
use self::settle::{Contests, Outsiders};
use self::table::Table;
use crate::check;
use crate::grammar::{Grammar, Method};
use crate::syntax::Syntax;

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

/// The sizes of a parser, counted as bison counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// Productions.
    pub rules: usize,
    /// Tokens that are not trivia, with the end of input and `error`.
    pub terminals: usize,
    /// Nonterminals.
    pub nonterminals: usize,
    /// Reachable states, with the one after the end of input.
    pub states: usize,
    /// Pairs of a state and a token with a shift and at least one reduction.
    pub shift_reduce: usize,
    /// For each pair of a state and a token, its reductions beyond the first.
    pub reduce_reduce: usize,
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
    let explanations = conflict::report(grammar, &items, &table, facts, examples, diagnostics);
    check::stranded_literals(grammar, &table.states, diagnostics);
    let states = with_safe_defaults(grammar, syntax, &table.states);
    // In a table with conflicts that are errors, any further fault may be only their echo.
    if table.conflicts.is_empty() || grammar.options.yacc.is_some() {
        diagnostics.extend(match &states {
            Ok(states) => faults::of_table(grammar, &items, &table, states),
            Err(growth) => Some(faults::growth(grammar, syntax, *growth)),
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
    let lr0 = lr0::build(items, budget)?;
    let follows = Follows::new(items, &lr0);
    let lalr = follows.lookaheads(items, &lr0);
    let contests = Contests::new(grammar, items, &lr0, &lalr, budget)?;
    let (automaton, lookaheads, follows) = match grammar.options.method {
        Method::Lalr => (lr0, lalr, Some(follows)),
        Method::Ielr => match ielr::split(items, &lr0, &follows, &contests, budget)? {
            None => (lr0, lalr, Some(follows)),
            Some(split) => {
                let follows = Follows::new(items, &split);
                let lookaheads = follows.lookaheads(items, &split);
                (split, lookaheads, Some(follows))
            }
        },
        Method::Canonical => {
            let (automaton, lookaheads) = canonical::build(items, &lr0, budget)?;
            (automaton, lookaheads, None)
        }
    };
    let outsiders = if grammar.options.yacc.is_some() {
        Outsiders::default()
    } else {
        let follows = follows.unwrap_or_else(|| Follows::new(items, &automaton));
        Outsiders::new(items, &automaton, &follows)
    };
    table::settle(items, &automaton, &lookaheads, &contests, &outsiders, budget)
}

/// The states with default reductions, unless those could go on for ever on a wrong token.
fn with_safe_defaults(
    grammar: &Grammar,
    syntax: &Syntax,
    states: &[State],
) -> Result<Vec<State>, Growth> {
    let shape = |id: ProductionId| {
        let production = &syntax.productions[id.index()];
        (production.right.len(), production.left)
    };
    let check =
        |states: Vec<State>| growth(&states, grammar.tokens.len(), shape).map_or(Ok(states), Err);
    check(table::with_defaults(states, grammar.error_token)).or_else(|_| check(states.to_vec()))
}

impl Facts {
    fn new(grammar: &Grammar, syntax: &Syntax, table: &Table) -> Self {
        let seen = grammar.tokens.iter().filter(|token| !token.info.is_trivia).count();
        let has_two_errors = grammar.error_token.is_some_and(|token| token != TokenKind::ERROR);
        let mut facts = Facts {
            rules: syntax.productions.len(),
            terminals: seen - usize::from(has_two_errors),
            nonterminals: syntax.nonterminals.len(),
            states: table.states.len() + table.final_states,
            ..Facts::default()
        };
        for Conflict { actions, .. } in &table.conflicts {
            let reductions = actions.iter().filter(|a| matches!(a, Action::Reduce { .. })).count();
            facts.shift_reduce += actions.len() - reductions;
            facts.reduce_reduce += reductions - 1;
        }
        facts
    }
}
