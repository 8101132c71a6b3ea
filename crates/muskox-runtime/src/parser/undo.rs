//! Takes steps back. A hook is never undone, nor anything before it.

use smallvec::SmallVec;

use super::buffer::Buffer;
use super::build::SymbolStart;
use crate::lr::Machine;
use crate::tables::TokenKind;
use crate::tree::{Child, Record, children_backwards};

/// Takes back the reductions since the last shift or hook, and returns how many there were.
pub(super) fn unreduce(
    machine: &mut Machine<SymbolStart>,
    nodes: &mut Vec<Record>,
    buffer: &Buffer<'_, '_>,
) -> usize {
    let tables = &buffer.language.tables().parser;
    let count = nodes.len();
    while let Some(&record) = nodes.last()
        && record.end_token == buffer.queue.taken_end()
        && let production = &tables.productions[record.head.production.index()]
        && production.hook().is_none()
    {
        let index = nodes.len() as u32 - 1;
        // An empty node begins where the symbol after it does.
        let mut start = SymbolStart { token: buffer.queue.lookahead().index, node: index };
        let mut starts = SmallVec::<[SymbolStart; 8]>::new();
        for child in children_backwards(buffer.language, nodes, buffer.read.tokens.kinds(), index) {
            match child {
                Child::Token(index) => start.token = index,
                Child::Node(index) => {
                    let child = nodes[index as usize];
                    start.node = child.first_descendant;
                    if !child.is_empty() {
                        start.token = child.first_token;
                    }
                }
            }
            starts.push(start);
        }
        nodes.pop();
        machine.pop(1);
        for (&symbol, &start) in production.right.iter().zip(starts.iter().rev()) {
            machine.push(tables.states[machine.top().index()].after(symbol), start);
        }
    }
    count - nodes.len()
}

/// Gives the token on top of the stack back to the buffer, unless it lies before `floor`. A token
/// that the parser chose or supplied stays, since the buffer holds only the lexer's guesses.
pub(super) fn unshift(
    machine: &mut Machine<SymbolStart>,
    nodes: &[Record],
    buffer: &mut Buffer<'_, '_>,
    floor: u32,
) -> bool {
    let Some(&SymbolStart { token, node }) = machine.starts().last() else { return false };
    if token < floor || (node as usize) < nodes.len() {
        return false;
    }
    let (kind, tables) = (buffer.read.tokens.kinds()[token as usize], buffer.language.tables());
    if kind == TokenKind::END || tables.lexer.is_contextual(kind) || tables.parser.is_implied(kind)
    {
        return false;
    }
    machine.pop(1);
    buffer.rewind();
    true
}
