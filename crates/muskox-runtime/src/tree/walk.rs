//! Visits nodes and tokens in the order of the text, on a stack of its own.
//!
//! Only nodes are on that stack. The tokens are those between one node's edge and the next.

use std::iter::FusedIterator;
use std::ops::Range;

use super::{Node, Token, Tree};

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'t> {
    /// Before a node's children.
    Enter(Node<'t>),
    /// A token.
    Token(Token<'t>),
    /// After a node's children.
    Leave(Node<'t>),
}

/// The nodes and tokens under a node, in the order of the text. Any depth is safe.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parse("[1]");
/// let entered = tree.walk().filter_map(|event| match event {
///     muskox::Event::Enter(node) => Some(node.name()),
///     _ => None,
/// });
/// assert_eq!(entered.collect::<Vec<_>>(), ["Document", "Array", "Literal"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Walk<'t> {
    tree: &'t Tree<'t>,
    /// The next is on top.
    pending: Vec<Edge>,
    /// The node that was just entered, whose children are not pending yet.
    entered: Option<u32>,
    /// The tokens that are yet to be passed.
    tokens: Range<u32>,
    /// Those tokens if trivia is wanted, which may lie outside the node.
    extent: Range<u32>,
    gives_trivia: bool,
}

/// Where a node is entered or left.
#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    /// The tokens before this index come first.
    token: u32,
    enters: bool,
}

impl<'t> Node<'t> {
    /// A walk that enters this node first and leaves it last. It omits trivia, unless it is made
    /// [`with_trivia`](Walk::with_trivia).
    pub fn walk(self) -> Walk<'t> {
        Walk::new(self.tree, self.index, self.token_range())
    }
}

impl Tree<'_> {
    /// A walk over the root and any brackets around it. It omits trivia, unless it is made
    /// [`with_trivia`](Walk::with_trivia).
    pub fn walk(&self) -> Walk<'_> {
        Walk::new(self, self.top(), 0..self.tokens.len() as u32)
    }
}

impl<'t> Walk<'t> {
    fn new(tree: &'t Tree<'t>, node: u32, extent: Range<u32>) -> Self {
        let tokens = tree.node(node).token_range();
        let mut walk =
            Walk { tree, pending: Vec::new(), entered: None, tokens, extent, gives_trivia: false };
        walk.push_outermost(tree.record(node).first_descendant..node + 1);
        walk
    }

    /// Gives trivia too, inside the smallest node that holds it. Call it before the first step.
    #[must_use]
    pub fn with_trivia(self) -> Self {
        Walk { tokens: self.extent.clone(), gives_trivia: true, ..self }
    }

    /// After an [`Event::Enter`], makes the next event that node's [`Event::Leave`].
    pub fn skip_children(&mut self) {
        if let Some(node) = self.entered.take() {
            self.tokens.start = self.tokens.start.max(self.tree.record(node).end_token);
        }
    }

    /// Makes pending each of `nodes` that is not hidden, and is under no other that is not.
    #[inline]
    fn push_outermost(&mut self, mut nodes: Range<u32>) {
        while let Some(node) = nodes.next_back() {
            let record = self.tree.record(node);
            if !record.head.is_hidden() {
                self.pending.push(Edge { node, token: record.left_edge(), enters: true });
                nodes.end = record.first_descendant;
            }
        }
    }

    /// The next token before `end` that is wanted.
    #[inline]
    fn token_before(&mut self, end: u32) -> Option<u32> {
        while self.tokens.start < end {
            let index = self.tokens.start;
            // One space is common and cannot be predicted.
            let is_space = !self.gives_trivia & self.tree.is_trivia(index) & (index + 1 < end);
            let index = index + u32::from(is_space);
            self.tokens.start = index + 1;
            if self.gives_trivia || !self.tree.is_trivia(index) {
                return Some(index);
            }
        }
        None
    }

    /// The index of the token after the trivia that comes before a node.
    fn end_of_trivia_before(&self, node: u32) -> u32 {
        match self.tree.record(node) {
            record if record.is_empty() => self.tree.node(node).place_of_empty(),
            record => record.first_token,
        }
    }
}

impl<'t> Iterator for Walk<'t> {
    type Item = Event<'t>;

    #[inline]
    fn next(&mut self) -> Option<Event<'t>> {
        let tree = self.tree;
        if let Some(node) = self.entered.take() {
            self.push_outermost(tree.record(node).first_descendant..node);
        }
        let end = match self.pending.last() {
            Some(edge) if self.gives_trivia && edge.enters => self.end_of_trivia_before(edge.node),
            Some(edge) => edge.token,
            None => self.tokens.end,
        };
        if let Some(index) = self.token_before(end.min(self.tokens.end)) {
            return Some(Event::Token(tree.token(index)));
        }
        let edge = self.pending.last_mut()?;
        let node = edge.node;
        if edge.enters {
            *edge = Edge { node, token: tree.record(node).end_token, enters: false };
            self.entered = Some(node);
            Some(Event::Enter(tree.node(node)))
        } else {
            self.pending.pop();
            Some(Event::Leave(tree.node(node)))
        }
    }
}

impl FusedIterator for Walk<'_> {}

crate::opaque_debug!(Walk<'_>);
