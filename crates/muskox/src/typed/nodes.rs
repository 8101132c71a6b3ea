//! Typed nodes and tokens, and the children that an accessor returns.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::Deref;

use muskox_runtime::tables::FieldId;

use super::{Kind, TypedNodeId, known, mismatch};
use crate::{Children, Element, Language, Location, Node, Span, Token, TokenKind, Tree};

/// A generated handle for one kind of node, or a generated enum for a choice of them. Only generated
/// code implements it.
///
/// It derefs to its [`Node`]. Where a label hides one of those methods, as `span:Range` does,
/// write `(*node).span()`.
pub trait TypedNode<'t>: Copy + fmt::Debug + Eq + Hash + Deref<Target = Node<'t>> {
    /// The same type, in a tree that is borrowed for `'u`.
    type In<'u>: TypedNode<'u>;

    /// `node` as this type, if it is of this grammar and of the right kind.
    #[inline]
    fn cast(node: Node<'t>) -> Option<Self> {
        let is_ours = |_: &Self| Self::__language().is(node.tree().language());
        Self::__by_kind(node).filter(is_ours)
    }

    /// The smallest node of this type that holds `offset` or ends there, as a cursor would mean it.
    fn nearest(tree: &'t Tree<'_>, offset: usize) -> Option<Self> {
        let around = |offset| {
            let first = tree.token_at(offset)?.parent();
            std::iter::successors(first, |node| node.parent()).find_map(Self::cast)
        };
        let found = [Some(offset), offset.checked_sub(1)].into_iter().flatten().filter_map(around);
        found.min_by_key(|node| node.span().len())
    }

    /// A name for it that can be kept, and that knows its type.
    fn typed_id(self) -> TypedNodeId<Self::In<'static>> {
        TypedNodeId::new(self.id())
    }

    #[doc(hidden)]
    fn __language() -> &'static Language;

    /// A node of this grammar as this type, if its kind fits.
    #[doc(hidden)]
    fn __by_kind(node: Node<'t>) -> Option<Self>;

    /// A node that is known to be of this type.
    #[doc(hidden)]
    #[inline]
    fn __wrap(node: Node<'t>) -> Self {
        Self::__by_kind(node).unwrap_or_else(|| mismatch())
    }
}

/// A [`Token`] whose kind is a generated enum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypedToken<'t, K> {
    token: Token<'t>,
    kinds: PhantomData<K>,
}

impl<'t, K: Kind<Id = TokenKind>> TypedToken<'t, K> {
    #[inline]
    pub(crate) fn new(token: Token<'t>) -> Self {
        TypedToken { token, kinds: PhantomData }
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> K {
        known(self.token.kind())
    }
}

impl<'t, K> Deref for TypedToken<'t, K> {
    type Target = Token<'t>;

    #[inline]
    fn deref(&self) -> &Token<'t> {
        &self.token
    }
}

impl<'t, K> From<TypedToken<'t, K>> for Token<'t> {
    #[inline]
    fn from(typed: TypedToken<'t, K>) -> Self {
        typed.token
    }
}

impl<'t, K> From<TypedToken<'t, K>> for Element<'t> {
    fn from(typed: TypedToken<'t, K>) -> Self {
        Element::Token(typed.token)
    }
}

impl<K> From<TypedToken<'_, K>> for Span {
    fn from(typed: TypedToken<'_, K>) -> Self {
        typed.span()
    }
}

impl<K> From<TypedToken<'_, K>> for Location {
    fn from(typed: TypedToken<'_, K>) -> Self {
        typed.location()
    }
}

impl<K> fmt::Debug for TypedToken<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.token, f)
    }
}

/// Its text.
impl<K> fmt::Display for TypedToken<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.token, f)
    }
}

/// What a label can hold: a typed node or a typed token.
pub trait Child<'t>: Copy {
    fn of(parent: Node<'t>, field: FieldId) -> Option<Self>;
    fn from_element(element: Element<'t>) -> Self;
}

impl<'t, T: TypedNode<'t>> Child<'t> for T {
    #[inline]
    fn of(parent: Node<'t>, field: FieldId) -> Option<T> {
        parent.field_node(field).map(T::__wrap)
    }

    #[inline]
    fn from_element(element: Element<'t>) -> T {
        T::__wrap(element.as_node().unwrap_or_else(|| mismatch()))
    }
}

impl<'t, K: Kind<Id = TokenKind>> Child<'t> for TypedToken<'t, K> {
    #[inline]
    fn of(parent: Node<'t>, field: FieldId) -> Option<Self> {
        parent.field_token(field).map(Self::new)
    }

    #[inline]
    fn from_element(element: Element<'t>) -> Self {
        Self::new(element.as_token().unwrap_or_else(|| mismatch()))
    }
}

/// The children under a label that repeats, in order.
#[derive(Clone)]
#[must_use = "iterators do nothing unless they are consumed"]
pub struct Items<'t, T> {
    children: Children<'t>,
    items: PhantomData<T>,
}

impl<'t, T> Items<'t, T> {
    #[inline]
    pub(crate) fn new(children: Children<'t>) -> Self {
        Items { children, items: PhantomData }
    }
}

impl<'t, T: Child<'t>> Iterator for Items<'t, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.children.next().map(T::from_element)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.children.size_hint()
    }
}

impl<'t, T: Child<'t>> DoubleEndedIterator for Items<'t, T> {
    fn next_back(&mut self) -> Option<T> {
        self.children.next_back().map(T::from_element)
    }
}

impl<'t, T: Child<'t>> ExactSizeIterator for Items<'t, T> {}

impl<'t, T: Child<'t>> FusedIterator for Items<'t, T> {}

impl<T> fmt::Debug for Items<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.children.fmt(f)
    }
}

/// What a generated `Visitor` does after one of its methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Goes on, into the node's children.
    #[default]
    Continue,
    /// Goes on after the node, which is still left.
    SkipChildren,
    /// Ends the walk at once. The nodes that are open are not left.
    Stop,
}
