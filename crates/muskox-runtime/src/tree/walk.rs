//! Visits nodes and tokens in the order of the text, on a stack of its own.

use std::iter::FusedIterator;

use super::{Child, Node, Token, Tree};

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

/// Every node and token under a node, in the order of the text. Any depth is safe.
///
/// ```
/// # let json = muskox::load("../../grammars/json.mox")?;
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
    pending: Vec<Task>,
    /// The node that was just entered, whose children are not pending yet.
    entered: Option<u32>,
    /// The tokens that are yet to be passed, if trivia is wanted.
    trivia: Option<std::ops::Range<u32>>,
    extent: std::ops::Range<u32>,
}

#[derive(Clone, Copy)]
enum Task {
    Visit(Child),
    Leave(u32),
}

impl<'t> Node<'t> {
    /// A walk that enters this node first and leaves it last.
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
    fn new(tree: &'t Tree<'t>, node: u32, extent: std::ops::Range<u32>) -> Self {
        let pending = vec![Task::Visit(Child::Node(node))];
        Walk { tree, pending, entered: None, trivia: None, extent }
    }

    /// Gives trivia too, inside the smallest node that holds it. Call it before the first step.
    #[must_use]
    pub fn with_trivia(self) -> Self {
        Walk { trivia: Some(self.extent.clone()), ..self }
    }

    /// After an [`Event::Enter`], makes the next event that node's [`Event::Leave`].
    pub fn skip_children(&mut self) {
        if let (Some(node), Some(trivia)) = (self.entered.take(), &mut self.trivia) {
            trivia.start = trivia.start.max(self.tree.record(node).end_token);
        }
    }

    #[inline]
    fn open(&mut self, node: u32) {
        self.pending.extend(self.tree.children_backwards(node).map(Task::Visit));
    }

    /// The trivia that comes before the next task.
    fn next_trivia(&mut self) -> Option<Token<'t>> {
        let trivia = self.trivia.as_mut()?;
        let end = match self.pending.last() {
            Some(&Task::Visit(Child::Token(index))) => index,
            Some(&Task::Visit(Child::Node(index))) => match self.tree.record(index) {
                record if record.head.is_hidden() => return None,
                record if record.is_empty() => self.tree.node(index).place_of_empty(),
                record => record.first_token,
            },
            Some(Task::Leave(_)) => return None,
            None => trivia.end,
        };
        (trivia.start < end).then(|| trivia.next())?.map(|index| self.tree.token(index))
    }
}

impl<'t> Iterator for Walk<'t> {
    type Item = Event<'t>;

    #[inline]
    fn next(&mut self) -> Option<Event<'t>> {
        if let Some(node) = self.entered.take() {
            self.open(node);
        }
        loop {
            if let Some(token) = self.trivia.is_some().then(|| self.next_trivia()).flatten() {
                return Some(Event::Token(token));
            }
            match self.pending.pop()? {
                Task::Visit(Child::Token(index)) => {
                    self.trivia.iter_mut().for_each(|trivia| trivia.start = index + 1);
                    return Some(Event::Token(self.tree.token(index)));
                }
                Task::Visit(Child::Node(index)) if self.tree.record(index).head.is_hidden() => {
                    self.open(index);
                }
                Task::Visit(Child::Node(index)) => {
                    self.pending.push(Task::Leave(index));
                    self.entered = Some(index);
                    return Some(Event::Enter(self.tree.node(index)));
                }
                Task::Leave(index) => return Some(Event::Leave(self.tree.node(index))),
            }
        }
    }
}

impl FusedIterator for Walk<'_> {}

crate::opaque_debug!(Walk<'_>);
