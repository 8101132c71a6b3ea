//! Gathers the facts for a message: about an error, before the repair changes them, and about
//! that repair.

use super::advice::Change;
use super::expected::Expected;
use super::message::Fault;
use super::tables::RecoveryTables;
use crate::diagnostic::quoted;
use crate::lr::fork::TokensAhead;
use crate::lr::{Cursor, Move, Stacks};
use crate::parser::buffer::Lookahead;
use crate::parser::parse::Parse;
use crate::source::Span;
use crate::tables::{StateId, TokenKind};
use crate::tokens::flags;

/// How far down the stack an open bracket is sought.
const BRACKET_REACH: usize = 64;

/// The error at the next token, unless the lexer has told of it or nobody would hear. The work is
/// added to `steps`.
pub(super) fn fault(
    parse: &mut Parse<'_, '_>,
    failed_in: StateId,
    steps: &mut usize,
) -> Option<Fault> {
    let found = parse.buffer.peek(0);
    let (span, is_at_end) = (parse.buffer.span(found), parse.buffer.is_past_text(found));
    let lexer = parse.buffer.lexer();
    if lexer.log.is_full() || found.kind == TokenKind::ERROR && lexer.log.counts.errors > 0 {
        return None;
    }
    let pusher = lexer.modes.pushed_at().filter(|at| is_at_end && !at.span.is_empty());
    let pusher = pusher.map(|at| (at, quoted(lexer.sources.bytes(at))));
    let is_forbidden = parse.language.tables().parser.states[failed_in.index()].forbids(found.kind);
    let (expected, opener) = (expected(parse, steps), open_bracket(parse));
    Some(Fault { kind: found.kind, span, is_at_end, is_forbidden, expected, opener, pusher })
}

/// What could come in place of the next token. The work is added to `steps`.
pub(super) fn expected(parse: &mut Parse<'_, '_>, steps: &mut usize) -> Expected {
    let is_dead_end = parse.is_at_dead_end();
    let Parse { language, machine, buffer, chooser, .. } = parse;
    let next = buffer.peek(0);
    let others = if is_dead_end { &chooser.also_expected[..] } else { &[] };
    let mut stacks = Stacks::whole(language.tables(), machine.states(), &mut chooser.stacks);
    let expected = Expected::new(language, &mut stacks, buffer.gap_before(next), others);
    *steps += stacks.steps;
    expected
}

/// The innermost bracket on the stack that is still open, and what closes it.
fn open_bracket(parse: &Parse<'_, '_>) -> Option<(Span, TokenKind)> {
    let vocabulary = &RecoveryTables::of(parse.language).vocabulary;
    let tokens = &parse.buffer.read.tokens;
    let mut nodes_end = parse.tree.nodes.len() as u32;
    let mut passed = Vec::new();
    for start in parse.machine.starts().iter().rev().take(BRACKET_REACH) {
        let is_node = start.node < nodes_end;
        nodes_end = start.node;
        if is_node {
            continue;
        }
        let code = tokens.kinds()[start.token as usize];
        match vocabulary.closer(flags::kind(code)) {
            None => passed.push(flags::kind(code)),
            Some(closer) => match passed.iter().rposition(|&kind| kind == closer) {
                Some(place) => passed.truncate(place),
                None if code.0 & flags::MISSING != 0 => return None,
                None => return Some((tokens.span(start.token as usize), closer)),
            },
        }
    }
    None
}

/// What `moves` insert and skip. They start `depth` tokens before the error.
pub(super) fn changes(
    moves: &[Move],
    depth: u32,
    input: &mut Lookahead<'_, '_, '_>,
) -> Vec<Change> {
    let tables = input.buffer.language.tables();
    let mut changes = Vec::new();
    let mut at = Cursor::default();
    let mut passed = 0;
    for &next in moves {
        let is_at_error = passed == depth;
        match next {
            Move::Reduce(_) | Move::Supply { .. } => {}
            Move::Shift { at: taken, .. } => {
                at = input.next(taken);
                passed += 1;
            }
            Move::Skip => {
                let (kind, span) = (input.kind(at), input.span(at));
                changes.push(Change { kind, span, is_skip: true, is_at_error });
                at = input.after_skipping(at);
                passed += 1;
            }
            Move::Insert { terminal, .. } => {
                let (kind, span) = (tables.kind_of(terminal), Span::at(input.insertion_point(at)));
                changes.push(Change { kind, span, is_skip: false, is_at_error });
                at = input.after_inserting(at, kind);
            }
        }
    }
    changes
}
