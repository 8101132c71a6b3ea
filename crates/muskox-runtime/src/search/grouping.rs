//! How a span of rewritten text lies in its tree. It is asked by code tokens, so that trivia and
//! the tokens of a layout do not count, and a last `;` may lie on either side.

use std::iter::successors;

use crate::source::Span;
use crate::tables::NodeKind;
use crate::tree::{Element, Node, Token, Tree};

/// Whether all of a span is a part of one token, as a hole in a template's string is.
pub(super) fn is_in_token(tree: &Tree<'_>, span: Span) -> bool {
    tree.token_at(span.start).is_some_and(|it| it.span() != span && it.span().end >= span.end)
}

/// Whether a token runs over an end of a span, as when two signs have become one.
pub(super) fn cuts_token(tree: &Tree<'_>, span: Span) -> bool {
    [span.start, span.end].into_iter().any(|offset| {
        tree.token_at(offset).is_some_and(|token| {
            let (before, after) = token.bytes().split_at(offset - token.span().start);
            !before.trim_ascii().is_empty() && !matches!(after.trim_ascii(), b"" | b";")
        })
    })
}

/// The first code token that begins at or after `offset`.
pub(super) fn code_after<'t>(tree: &'t Tree<'_>, offset: usize) -> Option<Token<'t>> {
    successors(tree.token_at(offset), |it| it.next())
        .find(|it| it.is_code() && it.span().start >= offset)
}

/// The last code token that ends at or before `offset`.
pub(super) fn code_before<'t>(tree: &'t Tree<'_>, offset: usize) -> Option<Token<'t>> {
    let last = tree.token_at(offset.checked_sub(1)?);
    successors(last, |it| it.previous()).find(|it| it.is_code() && it.span().end <= offset)
}

/// The code of a span, by its first and last tokens, with the smallest node that holds both.
pub(super) struct Code<'t> {
    first: Token<'t>,
    last: Token<'t>,
    node: Node<'t>,
}

impl<'t> Code<'t> {
    pub fn of(tree: &'t Tree<'_>, span: Span) -> Option<Self> {
        let (first, last) = (code_after(tree, span.start)?, code_before(tree, span.end)?);
        let node = tree.node_covering(first.span().cover(last.span()));
        (first.span() <= last.span()).then_some(Code { first, last, node })
    }

    fn span(&self) -> Span {
        self.first.span().cover(self.last.span())
    }

    fn begins(&self, element: Element<'t>) -> bool {
        element.code().next() == Some(self.first)
    }

    fn ends(&self, element: Element<'t>) -> bool {
        element.code().rfind(|&it| it == self.last || it.bytes() != b";") == Some(self.last)
    }

    pub fn is_of_kind(&self, kind: NodeKind) -> bool {
        let around = successors(Some(self.node), |node| node.parent());
        around.take_while(|node| node.span() == self.node.span()).any(|node| node.kind() == kind)
    }

    /// Whether it is whole children of one node, as several items of a list are.
    pub fn is_whole_parts(&self) -> bool {
        self.begins(part_of(self.node, self.first)) && self.ends(part_of(self.node, self.last))
    }

    /// Whether it is grouped apart from what is around it.
    pub fn stands_alone(&self) -> bool {
        let Code { first, last, node } = *self;
        if first == last || self.begins(node.into()) && self.ends(node.into()) {
            return true;
        } else if first.parent() != Some(node) {
            return false;
        }
        let (span, parts) = (self.span(), node.parts());
        // There is no grouping among loose tokens, as in a macro's arguments, if nothing beside them could bind.
        let has_comma = parts.iter().any(|it| span.contains(it.span().start) && it.text() == ",");
        let (before, after) =
            (code_before(node.tree(), span.start), code_after(node.tree(), span.end));
        parts.iter().any(|part| part.span() == span)
            || !has_comma
                && before.is_some_and(|it| matches!(it.bytes(), b"(" | b"[" | b"{" | b","))
                && after.is_some_and(|it| matches!(it.bytes(), b")" | b"]" | b"}" | b","))
    }
}

/// The kinds of the node that holds two tokens, and of its children that hold each. Taking out what
/// lies between the two must not change them.
pub(super) fn joint(tree: &Tree<'_>, tokens: [Option<Token<'_>>; 2]) -> [Option<NodeKind>; 3] {
    let node = node_over(tree, tokens);
    let [before, after] = tokens.map(|token| Some(part_of(node, token?).as_node()?.kind()));
    [before, Some(node.kind()), after]
}

/// The largest node or token that ends with the code before a span, and holds none after it.
pub(super) fn part_before<'t>(tree: &'t Tree<'_>, span: Span) -> Option<Element<'t>> {
    let before = code_before(tree, span.start)?;
    Some(part_of(node_over(tree, [Some(before), code_after(tree, span.end)]), before))
}

/// The smallest node that holds two tokens. At an end of the text there is only one, and it is the root.
fn node_over<'t>(tree: &'t Tree<'_>, tokens: [Option<Token<'_>>; 2]) -> Node<'t> {
    match tokens {
        [Some(before), Some(after)] => tree.node_covering(before.span().cover(after.span())),
        _ => tree.root(),
    }
}

/// The child of a node that holds one of its tokens, or is it.
fn part_of<'t>(node: Node<'_>, token: Token<'t>) -> Element<'t> {
    let around = successors(token.parent(), |it| it.parent());
    around.take_while(|it| it.id() != node.id()).last().map_or(token.into(), Element::Node)
}
