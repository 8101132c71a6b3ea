//! The types in which generated code is written: the runtime's own, with a grammar's kinds and
//! nodes in place of ids. Each derefs to what it wraps, and so has all of its methods.

mod id;
mod lexer;
mod nodes;
mod tree;

use std::fmt::Debug;
use std::hash::Hash;

pub use id::TypedNodeId;
pub use lexer::TypedLexer;
pub use nodes::{Child, Flow, Items, TypedNode, TypedToken};
pub use tree::{TypedParser, TypedTree};

/// A generated enum of the kinds of token, the kinds of node or the modes of one grammar. Only
/// generated code implements it.
pub trait Kind: Copy + Debug + Eq + Hash + Into<Self::Id> + 'static {
    /// [`TokenKind`](crate::TokenKind), [`NodeKind`](crate::NodeKind) or [`ModeId`](crate::ModeId).
    type Id;

    /// Every variant, in order.
    const ALL: &'static [Self];

    /// The variant for an id of the same grammar.
    fn from_id(id: Self::Id) -> Option<Self>;
}

/// The variant for an id that the grammar's own engine gave.
#[inline]
fn known<K: Kind>(id: K::Id) -> K {
    K::from_id(id).unwrap_or_else(|| mismatch())
}

#[cold]
#[inline(never)]
pub fn mismatch() -> ! {
    panic!("generated code disagrees with its tables: regenerate it from its grammar")
}
