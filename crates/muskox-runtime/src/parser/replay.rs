//! Takes a finished tree's tokens through the automaton again, for tools that ask how a parse went.
//!
//! A tree's tokens are a sentence of the grammar, with soft keywords settled and errors repaired.
//! So the stored tables alone retrace the parse, and the parser's loop need record nothing.

use super::StartId;
use super::machine::Machine;
use super::stacks::Stacks;
use crate::language::Language;
use crate::tables::{Action, ProductionId, StateId, Tables, TokenKind};
use crate::tokens::Tokens;
use crate::tree::{Token, Tree};

/// How many of a prefix's last tokens may have been repaired only because it is cut short.
const DOUBTFUL_TOKENS: usize = 16;
/// Stands for the token that is about to be typed, so that the layout sees its column.
const PROBE: char = '\u{1}';

/// One step of the parser, and the state that it enters.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Move<'t> {
    Shift(Token<'t>, StateId),
    Reduce(ProductionId, StateId),
}

#[derive(Clone)]
struct Replay<'t> {
    tables: &'t Tables,
    machine: Machine<()>,
}

impl<'t> Replay<'t> {
    fn new(tables: &'t Tables, start: StartId) -> Self {
        Replay { tables, machine: Machine::new(tables.parser.starts[start.index()].state) }
    }

    /// Reduces until `kind` is shifted, and returns the state after it.
    fn take(&mut self, kind: TokenKind, mut note: impl FnMut(Move<'t>)) -> Option<StateId> {
        let parser = &self.tables.parser;
        loop {
            match parser.states[self.machine.top().index()].action(kind) {
                Action::Shift { state } => {
                    self.machine.push(state, ());
                    return Some(state);
                }
                Action::Reduce { production } => {
                    let state = self.machine.state_after(parser, production);
                    self.machine.pop(parser.productions[production.index()].right.len());
                    self.machine.push(state, ());
                    note(Move::Reduce(production, state));
                }
                Action::Accept | Action::Error => return None,
            }
        }
    }

    fn after(&self, mut kinds: impl Iterator<Item = TokenKind>) -> Option<Self> {
        let mut replay = self.clone();
        kinds.all(|kind| replay.take(kind, drop).is_some()).then_some(replay)
    }

    fn expected(&self) -> Vec<TokenKind> {
        let (mut memory, mut moves) = (Default::default(), Vec::new());
        let mut stacks = Stacks::whole(self.tables, self.machine.states(), &mut memory);
        stacks.moves(stacks.base(), &mut moves);
        let mut kinds: Vec<_> = moves.into_iter().map(|(kind, _)| kind).collect();
        kinds.retain(|&kind| Some(kind) != self.tables.parser.error_token);
        kinds.sort_unstable();
        kinds
    }
}

impl Tree<'_> {
    /// Tells `note` of each step that built this tree from `start`.
    #[doc(hidden)]
    pub fn replay<'t>(&'t self, start: StartId, mut note: impl FnMut(Move<'t>)) {
        let mut replay = Replay::new(self.language().tables(), start);
        for token in self.tokens().filter(|token| !token.is_trivia()) {
            let Some(state) = replay.take(token.kind(), &mut note) else { return };
            note(Move::Shift(token, state));
        }
        replay.take(TokenKind::END, note);
    }
}

impl Language {
    /// Every kind of token that can begin where `prefix` ends. Errors in it are repaired first.
    #[doc(hidden)]
    pub fn expected_after(&self, start: StartId, prefix: &str) -> Vec<TokenKind> {
        let tree = self.parser().with_start(start).parse(prefix);
        let mut tokens: Vec<_> = tree.tokens().filter(|it| !self.is_trivia(it.kind())).collect();
        tokens.truncate(tokens.iter().rposition(|it| !it.span().is_empty()).map_or(0, |at| at + 1));
        let (settled, doubtful) = tokens.split_at(tokens.len().saturating_sub(DOUBTFUL_TOKENS));
        let without = |tokens: &[Token<'_>], is_left_out: fn(&Token<'_>) -> bool| {
            Vec::from_iter(tokens.iter().filter(|it| !is_left_out(it)).map(|it| it.kind()))
        };
        let repaired = |tokens| without(tokens, |it| it.is_skipped()).into_iter();
        let as_written = without(doubtful, |it| it.is_missing()).into_iter();
        let Some(replay) = Replay::new(self.tables(), start).after(repaired(settled)) else {
            return Vec::new();
        };
        let replay = replay.after(as_written).or_else(|| replay.after(repaired(doubtful)));
        let replay = replay.and_then(|it| it.after(self.layout_after(prefix).into_iter()));
        replay.map_or_else(Vec::new, |replay| replay.expected())
    }

    /// The tokens that the layout would put before a token that follows `prefix`.
    fn layout_after(&self, prefix: &str) -> Vec<TokenKind> {
        if self.tables().layout.is_none() {
            return Vec::new();
        }
        let (mut tokens, mut kinds) = (Tokens::new(), Vec::new());
        self.lexer(format!("{prefix}{PROBE}")).read_all(&mut tokens);
        for (index, &kind) in tokens.kinds().iter().enumerate() {
            match tokens.span(index) {
                span if span.end > prefix.len() => break,
                _ if self.is_trivia(kind) => {}
                span if span.is_empty() => kinds.push(kind),
                _ => kinds.clear(),
            }
        }
        kinds
    }
}
