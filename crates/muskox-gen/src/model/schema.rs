//! The shape of the tree: its nodes, the choices among them, and what each label covers.

use muskox_runtime::tables::{Field, FieldId, NodeInfo, NodeKind, TokenKind};

use super::name::Name;
use super::rules::RuleId;

muskox_runtime::id! {
    /// A choice of nodes.
    pub struct ChoiceId(u32);
}

/// The types of a grammar's tree.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// Indexed by `NodeKind`. Only the nodes that a parse can build.
    pub nodes: Vec<Node>,
    /// Indexed by [`ChoiceId`].
    pub choices: Vec<Choice>,
    /// Indexed by `FieldId`, as the tables store them.
    pub fields: Vec<Field>,
    /// What each of the grammar's starts returns.
    pub starts: Vec<Type>,
}

impl Schema {
    /// The nodes as the tables store them.
    pub(crate) fn stored_nodes(&self) -> Vec<NodeInfo> {
        let stored = |node: &Node| NodeInfo {
            name: node.name.text.clone(),
            fields: node.labels.iter().map(|it| (it.name.text.clone(), it.field)).collect(),
        };
        self.nodes.iter().map(stored).collect()
    }
}

/// A kind of node.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its name, where it is first written.
    pub name: Name,
    /// The lines of its doc comments.
    pub docs: Vec<String>,
    /// In the order of writing.
    pub labels: Vec<Label>,
}

/// A rule that stands for one of several nodes.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The rule.
    pub rule: RuleId,
    /// Its nodes and those of the choices inside it, sorted.
    pub nodes: Vec<NodeKind>,
}

/// A label of one node.
#[derive(Clone, Debug)]
pub struct Label {
    /// Its name, where the node first uses it.
    pub name: Name,
    /// How the tree finds its children.
    pub field: FieldId,
    /// What each of them is.
    pub holds: Type,
    /// How many there are.
    pub count: Count,
    /// The kinds of token that it covers, sorted.
    pub tokens: Vec<TokenKind>,
}

/// What a child is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A token.
    Token,
    /// One kind of node.
    Node(NodeKind),
    /// A node of this choice.
    Choice(ChoiceId),
}

/// How many children a label covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly one.
    One,
    /// At most one.
    Optional,
    /// Any number.
    Many,
}
