//! Finds the children that a label covers, by the node's production and their positions in it.

use super::children::{Child, Pending};
use super::{Children, Element, Node, Token, Tree};
use crate::schema::{Head, Route, Target};
use crate::tables::FieldId;

impl<'t> Node<'t> {
    /// The children under the label `name`, in order. There are none if the node has no such label.
    pub fn children_by_label(self, name: &str) -> Children<'t> {
        let labels = &self.tree.language.tables().parser.nodes[self.kind().index()].fields;
        match labels.iter().find(|(label, _)| label == name) {
            Some(&(_, field)) => self.field(field),
            None => Children::new(self.tree, Pending::new()),
        }
    }

    /// The node's labels, in the order of writing.
    pub fn labels(self) -> impl ExactSizeIterator<Item = &'t str> {
        let labels = &self.tree.language.tables().parser.nodes[self.kind().index()].fields;
        labels.iter().map(|(label, _)| label.as_str())
    }

    /// The children that `field` covers.
    #[doc(hidden)]
    #[inline]
    pub fn field(self, field: FieldId) -> Children<'t> {
        let mut pending = Pending::new();
        self.tree.push_field(self.index, field, &mut pending);
        Children::new(self.tree, pending)
    }

    /// The child of a field that covers at most one node.
    #[doc(hidden)]
    #[inline]
    pub fn field_node(self, field: FieldId) -> Option<Node<'t>> {
        let Node { tree, index } = self;
        let route = tree.route(index, field);
        match route.to {
            Target::Node => {
                Some(tree.node(tree.through_brackets(tree.child_node(index, route.nodes_after))))
            }
            Target::Absent => None,
            _ => self.first_in(field)?.as_node(),
        }
    }

    /// The child of a field that covers at most one token.
    #[doc(hidden)]
    #[inline]
    pub fn field_token(self, field: FieldId) -> Option<Token<'t>> {
        let Node { tree, index } = self;
        let route = tree.route(index, field);
        match route.to {
            Target::FirstToken => Some(tree.token(tree.record(index).first_token)),
            Target::Token => Some(tree.token(tree.child_token(index, route))),
            Target::Absent => None,
            _ => self.first_in(field)?.as_token(),
        }
    }

    #[inline(never)]
    fn first_in(self, field: FieldId) -> Option<Element<'t>> {
        self.field(field).next()
    }
}

impl Tree<'_> {
    #[inline]
    fn route(&self, node: u32, field: FieldId) -> &Route {
        self.language.shapes().route(field, self.record(node).head.production)
    }

    /// The child node that has `nodes_after` others after it.
    #[inline]
    pub(super) fn child_node(&self, parent: u32, nodes_after: u16) -> u32 {
        (0..nodes_after).fold(parent - 1, |child, _| self.record(child).first_descendant - 1)
    }

    #[inline]
    fn child_token(&self, parent: u32, route: &Route) -> u32 {
        let last = match route.nodes_after.checked_sub(1) {
            Some(after) => {
                self.token_before(self.record(self.child_node(parent, after)).left_edge())
            }
            None => self.record(parent).end_token - 1,
        };
        (0..route.tokens_after).fold(last, |token, _| self.token_before(token))
    }

    #[inline]
    pub(super) fn through_brackets(&self, mut node: u32) -> u32 {
        while let Head { production, kind: Head::BRACKETS } = self.record(node).head {
            node = self.child_node(node, self.language.shapes().after_bracketed(production));
        }
        node
    }

    /// Pushes the children that `field` covers, the last first. A list grows to the left, so the
    /// leftmost hidden node is opened here, in a loop, and any other when its turn comes.
    pub(super) fn push_field(&self, mut node: u32, field: FieldId, pending: &mut Pending) {
        let shapes = self.language.shapes();
        let mut route = self.route(node, field);
        loop {
            let child = || self.child_node(node, route.nodes_after);
            match route.to {
                Target::Absent => {}
                Target::Node => pending.push(Child::Node(self.through_brackets(child())).into()),
                Target::FirstToken => {
                    pending.push(Child::Token(self.record(node).first_token).into())
                }
                Target::Token => pending.push(Child::Token(self.child_token(node, route)).into()),
                Target::Inside(inner) if route.previous == 0 => {
                    node = child();
                    route = self.route(node, inner);
                    continue;
                }
                Target::Inside(inner) => pending.push(Child::Node(child()).inside(inner)),
            }
            match shapes.previous(route) {
                Some(previous) => route = previous,
                None => return,
            }
        }
    }
}
