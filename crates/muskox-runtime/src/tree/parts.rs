//! A node as it is written: its parts that have text, and the brackets that only group.

use super::{Child, Element, Node, Token, Tree};
use crate::schema::Head;
use crate::source::Span;

impl<'t> Node<'t> {
    /// Its span with all the brackets that hold nothing else, so that of `((a + b))` for the sum.
    ///
    /// Brackets are those that [accessors look through](Self::children_by_label), and parentheses
    /// that make a node which could stand wherever its one child could.
    pub fn span_with_brackets(self) -> Span {
        self.with_brackets().span()
    }

    /// The outermost brackets that hold only this node. They may be a hidden node.
    pub(crate) fn with_brackets(self) -> Node<'t> {
        // A parent comes straight after its last child node.
        let around = |inner: &Node<'t>| {
            let next = (inner.index < self.tree.top()).then(|| self.tree.node(inner.index + 1))?;
            (next.inside_brackets() == Some(*inner)).then_some(next)
        };
        std::iter::successors(Some(self), around).last().unwrap_or(self)
    }

    /// What it holds, if it is only a pair of brackets. Either may be a hidden node.
    pub(crate) fn inside_brackets(self) -> Option<Node<'t>> {
        let Node { tree, index } = self;
        let head = tree.record(index).head;
        if head.kind == Head::BRACKETS {
            let after = tree.language.shapes().after_bracketed(head.production);
            return Some(tree.node(tree.child_node(index, after)));
        }
        if head.is_hidden() || !tree.language.forms().is_parenthesis(head.kind) {
            return None;
        }
        match self.parts()[..] {
            [open, Element::Node(inner), _] if open.text() == "(" => Some(inner),
            _ => None,
        }
    }

    /// Its children that are more than white space. A child in hidden brackets is that hidden node.
    pub(crate) fn parts(self) -> Vec<Element<'t>> {
        let tree = self.tree;
        let mut pending = Vec::from_iter(tree.children_backwards(self.index));
        let mut parts = Vec::with_capacity(pending.len());
        while let Some(child) = pending.pop() {
            match child {
                Child::Node(index) if tree.is_opened(index) => {
                    pending.extend(tree.children_backwards(index));
                }
                Child::Node(index) => parts.push(Element::Node(tree.node(index))),
                Child::Token(index) => parts.push(Element::Token(tree.token(index))),
            }
        }
        parts.retain(|part| !tree.bytes()[part.span()].trim_ascii_start().is_empty());
        parts
    }

    /// Whether a part of it stands between the items of a list.
    pub(crate) fn is_separated_by(self, part: Element<'_>) -> bool {
        let language = self.tree.language();
        let separators = language.forms().separators(language.tables(), self.kind());
        part.as_token().zip(separators).is_some_and(|(token, all)| all.contains(&token.kind()))
    }
}

impl<'t> Element<'t> {
    /// The same without any brackets that it is.
    pub(crate) fn without_brackets(self) -> Element<'t> {
        let inner = std::iter::successors(self.as_node(), |node| node.inside_brackets());
        inner.last().map_or(self, Element::Node)
    }

    /// Its tokens that are code.
    pub(crate) fn code(self) -> impl DoubleEndedIterator<Item = Token<'t>> {
        let range = match self {
            Element::Node(node) => node.token_range(),
            Element::Token(token) => token.index..token.index + 1,
        };
        range.map(move |index| self.tree().token(index)).filter(|token| token.is_code())
    }
}

impl Token<'_> {
    /// Whether the parser took it, and it is more than white space.
    pub(crate) fn is_code(self) -> bool {
        !self.is_trivia() && !self.bytes().trim_ascii_start().is_empty()
    }
}

impl Tree<'_> {
    fn is_opened(&self, index: u32) -> bool {
        let head = self.record(index).head;
        head.is_hidden() && head.kind != Head::BRACKETS
    }
}
