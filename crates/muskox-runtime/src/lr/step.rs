//! The slow step: one action of the stored automaton, on any kind of stack.
//!
//! The parser, yacc's actions, a replay, a repair's trials and the fork engine all take this step.
//! They differ only in what a shift and a reduction do.

use crate::tables::{Action, ParserTables, ProductionId, StateId, TokenKind};

pub(crate) trait Stack {
    fn top(&self) -> StateId;

    /// Takes the lookahead and enters `state`, unless it returns `false`.
    fn shift(&mut self, state: StateId) -> bool;

    /// Completes a production, unless it returns `false`.
    fn reduce(&mut self, production: ProductionId) -> bool;

    /// At a split, picks the action to take now. They come in order of priority.
    fn choose(&mut self, first: Action, _others: &[(TokenKind, Action)]) -> Action {
        first
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stepped {
    Shifted,
    Reduced,
    Accepted,
    /// The automaton has no action.
    Refused,
    /// The stack would not take the action.
    Halted,
}

#[inline]
pub(crate) fn step(tables: &ParserTables, stack: &mut impl Stack, terminal: TokenKind) -> Stepped {
    let state = &tables.states[stack.top().index()];
    let mut action = state.action(terminal);
    if let others @ [_, ..] = state.splits_on(terminal) {
        action = stack.choose(action, others);
    }
    match action {
        Action::Shift { state } if stack.shift(state) => Stepped::Shifted,
        Action::Reduce { production } if stack.reduce(production) => Stepped::Reduced,
        Action::Shift { .. } | Action::Reduce { .. } => Stepped::Halted,
        Action::Accept => Stepped::Accepted,
        Action::Error => Stepped::Refused,
    }
}

/// Steps for as long as that reduces. Checked tables never reduce for ever.
#[inline]
pub(crate) fn take(tables: &ParserTables, stack: &mut impl Stack, terminal: TokenKind) -> Stepped {
    loop {
        match step(tables, stack, terminal) {
            Stepped::Reduced => {}
            outcome => return outcome,
        }
    }
}
