//! What every stage of the lanes is given: a block of text, and the tables to lex it with.

use super::engine::Engine;
use super::table::LaneTable;
use crate::dfa::walk::Walker;

/// The text to lex.
#[derive(Clone, Copy)]
pub(crate) struct Block<'t> {
    /// The source, up to the end of the block.
    pub text: &'t [u8],
    /// Where the block and its first token start.
    pub start: usize,
    pub at_line_start: bool,
    /// Whether the input ends with the block.
    pub is_last: bool,
}

/// The lanes of one mode.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub table: &'a LaneTable,
    pub walker: Walker<'a>,
    pub engine: Engine,
}
