//! A node's children. Hidden nodes are opened on the way, so users never meet one.

use std::fmt;
use std::iter::FusedIterator;

use smallvec::SmallVec;

use super::{Node, Record, Token, Tree, token_before};
use crate::language::Language;
use crate::source::{Location, Span};
use crate::tables::{FieldId, Symbol, TokenKind};

/// A node or a token.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element<'t> {
    /// A node.
    Node(Node<'t>),
    /// A token.
    Token(Token<'t>),
}

impl<'t> Element<'t> {
    /// The node, if it is one.
    #[inline]
    pub fn as_node(self) -> Option<Node<'t>> {
        if let Element::Node(node) = self { Some(node) } else { None }
    }

    /// The token, if it is one.
    #[inline]
    pub fn as_token(self) -> Option<Token<'t>> {
        if let Element::Token(token) = self { Some(token) } else { None }
    }

    /// Its offsets in the tree's text.
    pub fn span(self) -> Span {
        match self {
            Element::Node(node) => node.span(),
            Element::Token(token) => token.span(),
        }
    }

    /// Its source, and its offsets there.
    pub fn location(self) -> Location {
        self.tree().tokens.locate(self.span())
    }

    /// Its text.
    pub fn text(self) -> &'t str {
        self.tree().text.slice(self.span())
    }

    /// The tree that it is in.
    pub(crate) fn tree(self) -> &'t Tree<'t> {
        match self {
            Element::Node(node) => node.tree,
            Element::Token(token) => token.tree,
        }
    }
}

impl<'t> From<Node<'t>> for Element<'t> {
    fn from(node: Node<'t>) -> Self {
        Element::Node(node)
    }
}

impl<'t> From<Token<'t>> for Element<'t> {
    fn from(token: Token<'t>) -> Self {
        Element::Token(token)
    }
}

/// Lets each of these stand for its place.
macro_rules! places {
    ($($handle:ident),*) => {$(
        impl From<$handle<'_>> for Span {
            fn from(handle: $handle<'_>) -> Self {
                handle.span()
            }
        }

        impl From<$handle<'_>> for Location {
            fn from(handle: $handle<'_>) -> Self {
                handle.location()
            }
        }
    )*};
}

places!(Element, Node, Token);

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Element::Node(node) => node.fmt(f),
            Element::Token(token) => token.fmt(f),
        }
    }
}

/// What one symbol of a production became, by its index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Child {
    Node(u32),
    Token(u32),
}

/// A child that is yet to be given, or a field of a hidden node that is yet to be opened.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unvisited {
    index: u32,
    /// One of the two constants, or a field.
    what: u32,
}

impl Unvisited {
    const NODE: u32 = u32::MAX;
    const TOKEN: u32 = u32::MAX - 1;
}

impl From<Child> for Unvisited {
    #[inline]
    fn from(child: Child) -> Unvisited {
        match child {
            Child::Node(index) => Unvisited { index, what: Unvisited::NODE },
            Child::Token(index) => Unvisited { index, what: Unvisited::TOKEN },
        }
    }
}

impl Child {
    pub(super) fn inside(self, field: FieldId) -> Unvisited {
        Unvisited { what: field.0, ..self.into() }
    }
}

/// The next to be given is on top.
pub(super) type Pending = SmallVec<[Unvisited; 8]>;

/// Some or all of a node's children, in order.
#[derive(Clone)]
pub struct Children<'t> {
    tree: &'t Tree<'t>,
    pending: Pending,
    /// How many at the bottom of `pending` have been given from the back.
    given_last: usize,
}

impl<'t> Children<'t> {
    #[inline]
    pub(super) fn new(tree: &'t Tree<'t>, pending: Pending) -> Self {
        Children { tree, pending, given_last: 0 }
    }

    /// All the children of the node at `index`.
    pub(super) fn of(tree: &'t Tree<'t>, index: u32) -> Self {
        Children::new(tree, tree.children_backwards(index).map(Unvisited::from).collect())
    }

    #[inline]
    fn visible(&self, Unvisited { index, what }: Unvisited) -> Option<Element<'t>> {
        match what {
            Unvisited::NODE if !self.tree.record(index).head.is_hidden() => {
                Some(Element::Node(self.tree.node(index)))
            }
            Unvisited::TOKEN => Some(Element::Token(self.tree.token(index))),
            _ => None,
        }
    }

    #[inline(never)]
    fn open(&mut self, Unvisited { index, what }: Unvisited) {
        match what {
            Unvisited::NODE => {
                self.pending.extend(self.tree.children_backwards(index).map(Unvisited::from))
            }
            field => self.tree.push_field(index, FieldId(field), &mut self.pending),
        }
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Element<'t>;

    #[inline]
    fn next(&mut self) -> Option<Element<'t>> {
        while self.pending.len() > self.given_last {
            let next = self.pending.pop()?;
            match self.visible(next) {
                None => self.open(next),
                element => return element,
            }
        }
        None
    }

    /// It counts them, so it takes time for each.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let pending = &self.pending[self.given_last..];
        let are_visible = pending.iter().all(|&it| self.visible(it).is_some());
        let count =
            if are_visible { pending.len() } else { self.clone().fold(0, |count, _| count + 1) };
        (count, Some(count))
    }
}

impl<'t> DoubleEndedIterator for Children<'t> {
    fn next_back(&mut self) -> Option<Element<'t>> {
        if self.visible(*self.pending.get(self.given_last)?).is_none() {
            let child = |element| match element {
                Element::Node(Node { index, .. }) => Unvisited::from(Child::Node(index)),
                Element::Token(Token { index, .. }) => Unvisited::from(Child::Token(index)),
            };
            let mut pending = Pending::from_iter(self.by_ref().map(child));
            pending.reverse();
            *self = Children::new(self.tree, pending);
        }
        let last = *self.pending.get(self.given_last)?;
        self.given_last += 1;
        self.visible(last)
    }
}

impl ExactSizeIterator for Children<'_> {}

impl FusedIterator for Children<'_> {}

impl fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A child for each symbol of the production of the node at `index`, the last first.
#[inline]
pub(crate) fn children_backwards(
    language: &Language,
    nodes: &[Record],
    kinds: &[TokenKind],
    index: u32,
) -> impl Iterator<Item = Child> {
    let record = nodes[index as usize];
    let production = &language.tables().parser.productions[record.head.production.index()];
    let mut nodes_end = index;
    let mut tokens_end = record.end_token;
    production.right.iter().rev().map(move |symbol| match symbol {
        Symbol::Token { .. } => {
            tokens_end = token_before(kinds, language.trivia(), tokens_end);
            Child::Token(tokens_end)
        }
        Symbol::Nonterminal { .. } => {
            let child = nodes_end - 1;
            nodes_end = nodes[child as usize].first_descendant;
            tokens_end = nodes[child as usize].left_edge();
            Child::Node(child)
        }
    })
}

impl Tree<'_> {
    #[inline]
    pub(crate) fn children_backwards(&self, index: u32) -> impl Iterator<Item = Child> {
        children_backwards(&self.language, &self.nodes, self.tokens.kinds(), index)
    }

    /// `child`, or if it is hidden its children, the last first.
    pub(crate) fn elements_backwards(&self, child: Child) -> impl Iterator<Item = Element<'_>> {
        let mut pending: SmallVec<[Child; 8]> = smallvec::smallvec![child];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Child::Token(index) => return Some(Element::Token(self.token(index))),
                    Child::Node(index) if self.record(index).head.is_hidden() => {
                        let before = pending.len();
                        pending.extend(self.children_backwards(index));
                        pending[before..].reverse();
                    }
                    Child::Node(index) => return Some(Element::Node(self.node(index))),
                }
            }
        })
    }
}
