//! Refuses tables that the engines could not run.
//!
//! The check of [`ids`] is linear, and every language passes it. The others cost more, and the
//! generator's tables pass them by construction, so only tables from elsewhere are put to them.
//! Memory safety rests on none of these.

mod automaton;
mod ids;
mod roles;

pub use ids::PARSER_CELL_LIMIT;

use super::analysis::derivations::DERIVATION_LIMIT;
use super::analysis::growth::growth;
use super::error::{Checked, require};
use super::model::{ProductionId, Tables};

impl Tables {
    /// Fails unless lexing and parsing with the tables end, and give a tree, on every input.
    pub(crate) fn verify(&self) -> Checked {
        self.validate()?;
        roles::of_tokens(self)?;
        let parser = &self.parser;
        for size in parser.derivation_sizes() {
            require(size.is_some(), "a rule derives nothing, or derives itself")?;
            require(size <= Some(DERIVATION_LIMIT), "a rule's smallest tree is too large")?;
        }
        let roots = automaton::check(parser)?;
        roles::of_nodes(parser, &roots)?;
        let shape = |id: ProductionId| {
            let production = &parser.productions[id.index()];
            (production.right.len(), production.left)
        };
        let growth = growth(&parser.states, self.terminal_count(), shape);
        require(growth.is_none(), "the parser would reduce for ever")
    }
}
