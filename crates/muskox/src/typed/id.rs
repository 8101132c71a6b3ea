//! The id of a node, with its type.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::TypedNode;
use crate::{NodeId, Tree};

/// A [`NodeId`] that remembers its node's type, as in `TypedNodeId<Call<'static>>`.
/// [`TypedNode::typed_id`] makes one.
pub struct TypedNodeId<T> {
    id: NodeId,
    node: PhantomData<fn() -> T>,
}

impl<T: TypedNode<'static>> TypedNodeId<T> {
    pub(super) fn new(id: NodeId) -> Self {
        TypedNodeId { id, node: PhantomData }
    }

    /// Its node, as [`Tree::get`] finds it.
    pub fn get<'t>(self, tree: &'t Tree<'_>) -> Option<T::In<'t>> {
        tree.get(self.id).and_then(T::In::cast)
    }

    /// The same with no type. It knows its source.
    pub fn untyped(self) -> NodeId {
        self.id
    }
}

// A derive would ask all this of `T` too, and generic code would have to repeat it.
impl<T> Clone for TypedNodeId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for TypedNodeId<T> {}

impl<T> PartialEq for TypedNodeId<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for TypedNodeId<T> {}

impl<T> PartialOrd for TypedNodeId<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for TypedNodeId<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl<T> Hash for TypedNodeId<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<T> fmt::Debug for TypedNodeId<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
