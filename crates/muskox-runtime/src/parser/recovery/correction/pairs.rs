//! The pairs of an opener and a closer in a tree, with the indentation that each stands at.

use super::super::tables::RecoveryTables;
use super::super::vocabulary::Class;
use super::line::{begins_line, width_at};
use super::suspect::Scene;
use crate::tree::{Element, Node, Token};

/// How many closers before an error are looked at. In a long list, each takes a walk to find its node.
const CLOSERS: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Pair<'t> {
    pub node: Node<'t>,
    pub opener: Token<'t>,
    pub closer: Token<'t>,
    /// The indentation at which its closer would stand on a line of its own.
    pub width: usize,
}

impl<'t> Pair<'t> {
    /// The pair that a token closes, unless its opener is missing.
    pub fn closed_by(scene: Scene<'t>, closer: Token<'t>) -> Option<Pair<'t>> {
        let (node, opener) = opener_of(closer)?;
        let mut width = width_at(scene.text, opener.span().start)?;
        // The body of a header that takes several lines belongs to the first of them.
        if node.span().start == opener.span().start
            && !begins_line(scene.text, opener.span().start)
            && let Some(parent) = node.parent().filter(|&parent| !is_bracketed(parent))
        {
            width = width.min(width_at(scene.text, parent.span().start)?);
        }
        (!opener.is_missing()).then_some(Pair { node, opener, closer, width })
    }

    pub fn holds(self, other: Pair<'_>) -> bool {
        self.opener.span().start < other.opener.span().start
            && other.closer.span().start <= self.closer.span().start
    }
}

/// Whether a keyword begins a part of a pair, as `else` and `case` do. A statement with a block of
/// its own would end at the indentation at which it began.
pub(super) fn is_clause(scene: Scene<'_>, token: Token<'_>, pair: Pair<'_>) -> bool {
    let ends_deeper = |node: Node<'_>| width_at(scene.text, node.span().end) > Some(pair.width);
    scene.vocabulary().class(token.kind()) == Class::Keyword
        && token.parent().is_some_and(|node| node == pair.node || ends_deeper(node))
}

/// The node that a token closes, and its opener. A keyword closes all of its node.
fn opener_of(closer: Token<'_>) -> Option<(Node<'_>, Token<'_>)> {
    let vocabulary = &RecoveryTables::of(closer.tree().language()).vocabulary;
    if !vocabulary.is_closer(closer.kind()) {
        return None;
    }
    let node = closer.parent()?;
    let own = || node.children().filter_map(Element::as_token).take_while(|&it| it != closer);
    let bracket = own().filter(|it| vocabulary.closer(it.kind()) == Some(closer.kind())).last();
    Some((node, bracket.or_else(|| own().next())?))
}

/// Whether a node ends in a closer of its own.
fn is_bracketed(node: Node<'_>) -> bool {
    let vocabulary = &RecoveryTables::of(node.tree().language()).vocabulary;
    let last = node.tokens().next_back();
    last.is_some_and(|last| vocabulary.is_closer(last.kind()) && last.parent() == Some(node))
}

/// The pairs that are open at the error, the innermost first.
pub(super) fn open_pairs(scene: Scene<'_>) -> Vec<Pair<'_>> {
    const DEEPEST: usize = 32;
    let taken = scene.tree.tokens().rev().filter(|token| !token.is_trivia());
    let completion = Vec::from_iter(taken.take_while(|token| token.span().is_empty()));
    let closers = completion.into_iter().rev().take(4 * DEEPEST);
    closers.filter_map(|closer| Pair::closed_by(scene, closer)).take(DEEPEST).collect()
}

/// The pairs whose closer begins a line at another indentation than theirs, each with that
/// indentation. The last to be closed comes first.
pub(super) fn misaligned_pairs(scene: Scene<'_>) -> Vec<(Pair<'_>, usize)> {
    let is_leading_closer = |token: &Token<'_>| {
        scene.vocabulary().is_closer(token.kind())
            && !token.is_trivia()
            && !token.is_missing()
            && begins_line(scene.text, token.span().start)
    };
    let misaligned = |closer| {
        let pair = Pair::closed_by(scene, closer)?;
        let width = width_at(scene.text, closer.span().start)?;
        (width != pair.width).then_some((pair, width))
    };
    let closers = scene.tree.tokens().rev().filter(is_leading_closer);
    closers.take(CLOSERS).filter_map(misaligned).collect()
}
