//! The sizes of a parser, which `muskox check` prints and `%expect` is held to.

use muskox_runtime::tables::{Action, TokenKind};

use super::resolve::{Conflict, Table};
use crate::model::Grammar;
use crate::model::syntax::Syntax;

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

impl Facts {
    pub(super) fn new(grammar: &Grammar, syntax: &Syntax, table: &Table) -> Self {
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
