//! The handle of a node.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::{Children, Token, Tree};
use crate::source::{Location, Span};
use crate::tables::NodeKind;

/// A node of a [`Tree`]. Two are equal if they are the same node of the same tree.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parse("[1, [2]]");
/// let array = tree.root().children_by_label("value").find_map(|it| it.as_node()).unwrap();
/// let items: Vec<_> = array.children_by_label("items").map(|it| it.text()).collect();
/// assert_eq!((array.name(), items), ("Array", vec!["1", "[2]"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub(super) tree: &'t Tree<'t>,
    pub(super) index: u32,
}

impl Tree<'_> {
    #[inline]
    pub(super) fn node(&self, index: u32) -> Node<'_> {
        Node { tree: self, index }
    }
}

impl<'t> Node<'t> {
    /// The tree that it is in.
    #[inline]
    pub fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> NodeKind {
        self.tree.record(self.index).head.kind
    }

    /// The name of its kind.
    pub fn name(self) -> &'t str {
        self.tree.language.node_name(self.kind())
    }

    /// Its offsets in the tree's text, from its first token to its last, with no trivia around.
    ///
    /// A node with no tokens lies inside its parent: at the next token, or else at the parent's end.
    #[inline]
    pub fn span(self) -> Span {
        let (record, arrays) = (self.tree.record(self.index), &self.tree.tokens.arrays);
        if record.is_empty() {
            return Span::at(arrays.start(self.place_of_empty() as usize) as usize);
        }
        let [start, end] =
            [record.first_token, record.end_token].map(|it| arrays.start(it as usize));
        Span::new(start as usize, end as usize)
    }

    /// The index of the token before which an empty node lies.
    #[cold]
    pub(super) fn place_of_empty(self) -> u32 {
        let (tree, end) = (self.tree, self.tree.record(self.index).end_token);
        let around = tree.ancestry(self.index).map(|index| tree.record(index));
        let mut filled = around.filter(|it| !it.is_empty() && !it.head.is_hidden());
        match filled.next() {
            Some(around) if around.end_token > end => {
                (end..around.end_token).find(|&token| !tree.is_trivia(token)).unwrap_or(end)
            }
            _ => end,
        }
    }

    /// The source in which it starts, and its offsets there.
    pub fn location(self) -> Location {
        self.tree.tokens.locate(self.span())
    }

    /// Its text.
    #[inline]
    pub fn text(self) -> &'t str {
        self.tree.text.slice(self.span())
    }

    /// The same as bytes, which are exact even where they are not UTF-8.
    #[inline]
    pub fn bytes(self) -> &'t [u8] {
        &self.tree.bytes()[self.span()]
    }

    /// Its nodes and tokens, in order, with no trivia.
    pub fn children(self) -> Children<'t> {
        Children::of(self.tree, self.index)
    }

    /// The node that it is a child of. The first call on a tree takes time for the whole tree.
    pub fn parent(self) -> Option<Node<'t>> {
        self.ancestors().next()
    }

    /// Its parent, that one's parent, and so on to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> {
        let Node { tree, index } = self;
        let visible = tree.ancestry(index).skip(1).filter(|&it| !tree.record(it).head.is_hidden());
        visible.map(|index| tree.node(index))
    }

    /// Itself and every node under it, each after its children. This is the fastest way to find
    /// all the nodes of a kind.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'t>> {
        let Node { tree, index } = self;
        let all = tree.record(index).first_descendant..index + 1;
        all.filter(|&it| !tree.record(it).head.is_hidden()).map(|index| tree.node(index))
    }

    /// All the tokens in its span, trivia included.
    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'t>> + ExactSizeIterator {
        self.token_range().map(move |index| self.tree.token(index))
    }

    pub(super) fn token_range(self) -> Range<u32> {
        let record = self.tree.record(self.index);
        record.left_edge()..record.end_token
    }

    /// Whether a token in it is missing, was skipped, or matched no rule. For the root that
    /// includes what was skipped before and after it.
    pub fn has_error(self) -> bool {
        let Range { start, end } =
            if self == self.tree.root() { 0..u32::MAX } else { self.token_range() };
        self.tree.has_flaw_among(start, end)
    }

    /// Whether it holds no error of any sort. Unlike [`has_error`](Self::has_error), this also counts
    /// those that left the tree whole: an open comment, a known mistake, an error from a hook.
    pub fn is_valid(self) -> bool {
        let (errors, here) = (self.tree.errors(), self.location());
        let is_inside = |at: Location| {
            let mut places =
                std::iter::once(at).chain(self.tree.sources().include_chain(at.source));
            places.any(|at| at.source == here.source && here.span.cover(at.span) == here.span)
        };
        match self == self.tree.root() {
            true => errors.is_empty(),
            false => {
                !self.has_error() && !errors.iter().filter_map(|it| it.location).any(is_inside)
            }
        }
    }

    /// Computes a value for each node from those of its child nodes, and returns this node's. It
    /// does not recurse, so any depth is safe.
    pub fn fold<T>(self, mut value_of: impl FnMut(Node<'t>, std::vec::Drain<'_, T>) -> T) -> T {
        let (mut values, mut owners) = (Vec::new(), Vec::new());
        for node in self.descendants() {
            let first = self.tree.record(node.index).first_descendant;
            let others = owners.iter().rposition(|&owner| owner < first).map_or(0, |it| it + 1);
            let value = value_of(node, values.drain(others..));
            owners.truncate(others);
            owners.push(node.index);
            values.push(value);
        }
        values.pop().expect("a node is among its descendants")
    }
}

impl PartialEq for Node<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

/// The kind and the span, as `Member 1..7`.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.name(), self.span())
    }
}
