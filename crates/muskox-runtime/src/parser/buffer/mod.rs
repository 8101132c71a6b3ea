//! The one token buffer between the lexer and the parser.
//!
//! Tokens come from the [`source`], through the layout, into the arrays that become the tree's.
//! The [`queue`](super::queue) indexes those that the parser has yet to take. Every change to tokens that have
//! been read is a method of the [`Buffer`], and costs about as much as the tokens that it concerns.
//!
//! A trial changes nothing. It reads through a [`Lookahead`], which records its repairs and its
//! choices of token beside the buffer, as [`branches`].

mod branches;
mod layout;
mod lookahead;
mod own_tokens;
mod source;
mod tokens;

pub(crate) use branches::Branches;
pub(crate) use lookahead::Lookahead;
pub(crate) use own_tokens::OwnTokens;
pub(crate) use source::TokenSource;
pub(crate) use tokens::Buffer;
