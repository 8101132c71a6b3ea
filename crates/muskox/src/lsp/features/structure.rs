//! What the tree's nesting gives an editor: folds, and selections that grow node by node.

use muskox_runtime::editor::Class;

use crate::{Node, Span, Tree};

/// Text of several lines that an editor can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// A node, a token or a run of comments.
    pub span: Span,
    /// Whether it is comments.
    pub is_comment: bool,
}

/// Every node but the root, every token and every run of comments that spans lines.
pub fn folds(tree: &Tree<'_>) -> Vec<Fold> {
    let breaks = Vec::from_iter(memchr::memchr2_iter(b'\n', b'\r', tree.bytes()));
    let spans_lines = |span: Span| {
        breaks
            .get(breaks.partition_point(|&at| at < span.start))
            .is_some_and(|&at| at + 1 < span.end)
    };
    let root = tree.root();
    let nodes = root.descendants().filter(|&node| node != root);
    let mut folds =
        Vec::from_iter(nodes.map(|node| Fold { span: extent(node), is_comment: false }));
    let is_next_line = |run: &mut Fold, next: Span| {
        let between = || &tree.bytes()[run.span.end - 1..next.start];
        run.is_comment && memchr::memchr_iter(b'\n', between()).nth(1).is_none()
    };
    for token in tree.tokens().filter(|token| !token.span().is_empty()) {
        let is_comment = tree.language().editor().class(token.kind()) == Class::Comment;
        if is_comment || !token.is_trivia() {
            let run = folds.pop_if(|last| is_comment && is_next_line(last, token.span()));
            let span = run.map_or(token.span(), |run| run.span.cover(token.span()));
            folds.push(Fold { span, is_comment });
        }
    }
    folds.retain(|fold| spans_lines(fold.span));
    folds.sort_by_key(|fold| fold.span);
    folds
}

/// A node's span without the trivia that lies before the layout tokens at its end.
pub(super) fn extent(node: Node<'_>) -> Span {
    // Going by offsets passes over any number of empty tokens at once.
    let Span { start, end } = node.span();
    let before =
        |offset: usize| node.tree().token_at(offset.checked_sub(1).filter(|&it| it >= start)?);
    let mut earlier = std::iter::successors(before(end), |token| before(token.span().start));
    Span::new(start, earlier.find(|it| !it.is_trivia()).map_or(start, |token| token.span().end))
}

/// Ever larger spans around `offset`: its token, each node above that, and the whole text.
pub fn selections(tree: &Tree<'_>, offset: usize) -> Vec<Span> {
    let token = tree.token_at(offset).filter(|token| !token.text().trim().is_empty());
    let node = tree.node_at(offset);
    let nodes = [node].into_iter().chain(node.ancestors()).map(extent);
    let around = nodes.filter(|span| span.start <= offset && offset <= span.end);
    let mut spans = Vec::from_iter(token.map(|token| token.span()));
    for span in around.chain([Span::new(0, tree.bytes().len())]) {
        let grown = spans.last().map_or(span, |inner| inner.cover(span));
        spans.extend((spans.last() != Some(&grown)).then_some(grown));
    }
    spans
}
