//! Turns line breaks and indentation into tokens that have no width.
//!
//! A token that ends something stands right after the last token of the line before, ahead of any
//! comments and blank lines, so that a block's span is tight. One that opens a block stands right
//! before the block's first token.
//!
//! The [`machine`] alone decides which tokens there are, by a grammar's [`rules`]. [`arrays`] places
//! them among many tokens at once, and the [`filter`] among tokens that come one by one.

mod arrays;
mod column;
mod filter;
mod machine;
mod pass;
mod rules;

pub(crate) use arrays::ArrayLayout;
pub(crate) use column::width_of;
pub use filter::LayoutFilter;
pub(crate) use machine::{Amendment, Event, LayoutState};
pub(crate) use rules::LayoutRules;
