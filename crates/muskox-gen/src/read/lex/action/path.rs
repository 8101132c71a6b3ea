//! One way through an action, and what it does to the lexer.

use muskox_runtime::tables::Command;

use crate::read::yacc::Spelling;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    pub end: End,
    pub effects: Effects,
    /// Whether it reports an error, so that good input does not take it.
    pub is_failure: bool,
    /// Whether it is compiled only where some macro is defined, or is not.
    pub is_configured: bool,
    /// What it does that no table can, in words that follow "the action".
    pub unfollowed: Option<&'static str>,
    /// What it does that is followed only as it is usually meant, in such words.
    pub assumed: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// It returns nothing, so the text is skipped.
    #[default]
    Skip,
    Token(Spelling),
    /// It returns this byte of the text, which need not be a token of the parser.
    Byte(u8),
    /// It returns a token by its number.
    Number(u32),
    /// It returns the end of input.
    Terminate,
    Reject,
    /// Only running it would tell what it returns.
    Unknown,
    /// It wants more input than it was given.
    Starved,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects {
    pub commands: Vec<Command>,
    pub kept: Kept,
    /// How many bytes after the match it has read.
    pub read: usize,
}

/// How much of the match is the token, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kept {
    #[default]
    All,
    First(usize),
    AllBut(usize),
}
