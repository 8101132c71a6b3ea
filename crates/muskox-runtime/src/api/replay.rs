//! Takes a finished tree's tokens through the automaton again, for tools that ask how a parse went.
//!
//! A tree's tokens are a sentence of the grammar, with errors repaired, and its nodes say how each
//! choice went. So the stored tables retrace the parse, and the parser's loop need record nothing.

use super::parser::StartId;
use crate::lr::{Machine, Stack, Stepped, take};
use crate::tables::{Action, Builds, ProductionId, StateId, Symbol, TokenKind};
use crate::tree::{Child, Token, Tree};

/// One step of the parser, and the state that it enters.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Replayed<'t> {
    Shift(Token<'t>, StateId),
    Reduce(ProductionId, StateId),
}

struct Replay<'t, F> {
    tree: &'t Tree<'t>,
    machine: Machine<()>,
    /// The token that is being taken, unless it is the end of input.
    token: Option<Token<'t>>,
    /// The index after the last token that was taken, and that of the next node to be built.
    taken_end: u32,
    next_node: usize,
    note: F,
}

impl<'t, F: FnMut(Replayed<'t>)> Stack for Replay<'t, F> {
    fn top(&self) -> StateId {
        self.machine.top()
    }

    fn shift(&mut self, state: StateId) -> bool {
        self.machine.push(state, ());
        self.token.into_iter().for_each(|token| (self.note)(Replayed::Shift(token, state)));
        true
    }

    fn reduce(&mut self, id: ProductionId) -> bool {
        let tables = &self.tree.language().tables().parser;
        let production = &tables.productions[id.index()];
        let state = self.machine.state_after(tables, id);
        self.machine.pop(production.right.len());
        self.machine.push(state, ());
        self.next_node += usize::from(production.builds != Builds::Nothing);
        (self.note)(Replayed::Reduce(id, state));
        true
    }

    /// The reduction that built the next node, or a shift if that node ends later, or else one
    /// that builds nothing.
    fn choose(&mut self, first: Action, others: &[(TokenKind, Action)]) -> Action {
        let productions = &self.tree.language().tables().parser.productions;
        let node = self.tree.nodes.get(self.next_node).filter(|it| it.end_token == self.taken_end);
        let is_taken = |action: &Action| match *action {
            Action::Reduce { production } => {
                node.is_some_and(|it| it.head.production == production)
            }
            _ => node.is_none(),
        };
        let builds_nothing = |action: &Action| {
            matches!(action, Action::Reduce { production }
                if productions[production.index()].builds == Builds::Nothing)
        };
        let mut actions = std::iter::once(first).chain(others.iter().map(|&(_, action)| action));
        actions.clone().find(is_taken).or_else(|| actions.find(builds_nothing)).unwrap_or(first)
    }
}

impl Tree<'_> {
    /// Tells `note` of each step that built this tree from `start`.
    #[doc(hidden)]
    pub fn replay<'t>(&'t self, start: StartId, note: impl FnMut(Replayed<'t>)) {
        let tables = &self.language().tables().parser;
        let machine = Machine::new(tables.starts[start.index()].state);
        let mut replay =
            Replay { tree: self, machine, token: None, taken_end: 0, next_node: 0, note };
        let tokens = (0..).zip(self.tokens()).zip(self.terminals());
        for ((index, token), terminal) in tokens.filter(|((_, token), _)| !token.is_trivia()) {
            replay.token = Some(token);
            if take(tables, &mut replay, terminal) != Stepped::Shifted {
                return;
            }
            replay.taken_end = index + 1;
        }
        replay.token = None;
        take(tables, &mut replay, TokenKind::END);
    }

    /// By token, the terminal that it was taken as.
    fn terminals(&self) -> Vec<TokenKind> {
        let tables = &self.language().tables().parser;
        let mut terminals: Vec<TokenKind> = self.tokens().map(Token::kind).collect();
        for (index, node) in (0..).zip(&self.nodes).filter(|_| !tables.variants.is_empty()) {
            let symbols = tables.productions[node.head.production.index()].right.iter().rev();
            for (child, symbol) in self.children_backwards(index).zip(symbols) {
                if let (Child::Token(token), &Symbol::Token { kind }) = (child, symbol) {
                    terminals[token as usize] = kind;
                }
            }
        }
        terminals
    }
}
