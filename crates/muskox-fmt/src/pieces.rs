//! What a node is printed from: its children, and the comments among them.

use muskox::{Comment, Element, Node, Placement, Span};

#[derive(Clone, Copy)]
pub enum Piece<'t> {
    Code(Element<'t>),
    Comment(Comment<'t>),
}

/// A node prints the comments inside it, and those before and after each of its children.
pub fn pieces(node: Node<'_>) -> Vec<Piece<'_>> {
    let is_root = node.parent().is_none();
    let own = node.comments().filter(|it| is_root || it.placement() == Placement::Inside);
    let around = node.children().filter_map(Element::as_node).flat_map(Node::comments);
    let comments = own.chain(around.filter(|it| it.placement() != Placement::Inside));
    let mut pieces =
        Vec::from_iter(node.children().map(Piece::Code).chain(comments.map(Piece::Comment)));
    pieces.sort_by_key(|piece| piece.span());
    pieces
}

impl<'t> Piece<'t> {
    pub fn span(self) -> Span {
        match self {
            Piece::Code(element) => element.span(),
            Piece::Comment(comment) => comment.token().span(),
        }
    }

    /// Its text if it is a token, and otherwise nothing.
    pub fn token(self) -> &'t str {
        if let Piece::Code(Element::Token(token)) = self { token.text() } else { "" }
    }

    pub fn node(self) -> Option<Node<'t>> {
        if let Piece::Code(element) = self { element.as_node() } else { None }
    }
}

/// How many line breaks the comments among two neighbours call for, if either is one.
pub fn comment_breaks(left: Piece<'_>, right: Piece<'_>) -> Option<usize> {
    match (left, right) {
        (Piece::Comment(comment), _) => {
            Some(comment.line_breaks_after().max(usize::from(comment.text().starts_with("//"))))
        }
        (_, Piece::Comment(comment)) => Some(comment.line_breaks_before()),
        _ => None,
    }
}
