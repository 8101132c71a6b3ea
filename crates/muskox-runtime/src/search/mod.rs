//! Finds and rewrites code by patterns that are written in the code's own language.
//!
//! A pattern is parsed from every place in the grammar at once. All that is kept of the parse is how
//! its tokens and holes are grouped, and it matches any node that is grouped in the same way.
//!
//! | File | Does |
//! |---|---|
//! | [`holes`] | finds `$X` and its like in a pattern or a template |
//! | [`lattice`] | lexes a pattern in every way that a parser could ask for |
//! | [`fragment`] | parses it, into a [`shape`] for each reading |
//! | [`matcher`] | compares a shape with a node |
//! | [`pattern`] | is what users call |
//! | [`template`] | plans the text that replaces one match |
//! | [`writer`] | puts those texts together |
//! | [`grouping`] | tells how a span lies in a tree |
//! | [`trial`] | judges a replacement by that, and chooses its next brackets |
//! | [`rewrite`] | adds brackets until the result parses as it was meant |

mod fragment;
mod grouping;
mod holes;
mod lattice;
mod matcher;
mod pattern;
mod rewrite;
mod shape;
mod template;
mod trial;
mod writer;

pub use pattern::{Found, Pattern};
pub use rewrite::{Rewrite, Rewritten};
