//! From rules to an LR automaton with every conflict resolved or reported.
//!
//! `desugar` and `restrict` make plain productions, and `build` takes them through `lr`, `resolve` and
//! `explain`.

mod construct;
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

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{NonterminalId, Start, State, StateId};

pub use facts::Facts;
pub use lr::items::Item;
pub use resolve::Conflict;

use self::construct::{construct, with_safe_defaults};
use self::explain::{Examples, Explanation};
use self::lr::budget::{Budget, Excess};
use self::lr::items::{ItemId, Items};
use self::resolve::Table;
use crate::check;
use crate::model::Grammar;
use crate::model::syntax::Syntax;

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
    if let Err(excess) = budget.spend_on_items(syntax) {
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
