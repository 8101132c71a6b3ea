//! Names for nodes that borrow nothing, and the ways from a name or a place to a node.

use super::{Node, Token, Tree};
use crate::source::{SourceId, Span};
use crate::tables::NodeKind;

/// Names a node without borrowing its tree. The same text, parsed again as the same source, gives
/// the same ids.
///
/// ```
/// # let json = muskox::load("grammars/json.mox")?;
/// let tree = json.parse("[1, [2]]");
/// let id = tree.node_at(4).id();
/// assert_eq!(tree.get(id).unwrap().text(), "[2]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    source: SourceId,
    index: u32,
    kind: NodeKind,
}

impl NodeId {
    /// The [source](Tree::source) of its tree.
    pub fn source(self) -> SourceId {
        self.source
    }
}

impl Node<'_> {
    /// A name for it that can be kept. Where a label `id` hides this, write `(*node).id()`.
    pub fn id(self) -> NodeId {
        NodeId { source: self.tree.source(), index: self.index, kind: self.kind() }
    }
}

impl Tree<'_> {
    /// The node with this id, or `None` if that is of another source. An id from before an edit
    /// gives `None` or some node of the same kind.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        let record = self.nodes.get(id.index as usize).filter(|_| id.source == self.source())?;
        (record.head.kind == id.kind).then(|| self.node(id.index))
    }

    /// The smallest node whose span holds all of `span`, or else the root.
    pub fn node_covering(&self, span: impl Into<Span>) -> Node<'_> {
        let span = span.into();
        let first = self.token_at(span.start).and_then(Token::parent);
        let mut around = std::iter::successors(first, |node| node.parent());
        around.find(|node| node.span().end >= span.end).unwrap_or_else(|| self.root())
    }
}
