//! Hands a finished parse's text, tokens and messages to its tree.

use super::buffer::Buffer;
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::tables::Symbol;
use crate::tree::{Child, Tree};

pub(super) fn finish<'a>(
    buffer: Buffer<'a, '_>,
    mut tree: Tree<'a>,
    may_have_mistakes: bool,
) -> Tree<'a> {
    let mut lexer = buffer.finish(&mut tree);
    tree.forget_derived();
    if may_have_mistakes {
        mistakes(&tree).for_each(|error| lexer.log(error));
    }
    let mut messages = lexer.log.kept.take();
    let sources = lexer.sources.input.into_sources();
    // The lexer runs ahead of the parser, so its messages come too early.
    messages.sort_by_cached_key(|message| reading_order(message, &sources));
    (tree.errors, tree.warnings) = messages.into_iter().partition(Diagnostic::is_error);
    tree.sources = sources;
    tree
}

/// The errors of the nodes that alternatives with `#[error]` built.
fn mistakes<'t>(tree: &'t Tree<'_>) -> impl Iterator<Item = Diagnostic> + 't {
    let productions = &tree.language().tables().parser.productions;
    (0..).zip(&tree.nodes).filter_map(|(index, node)| {
        let production = &productions[node.head.production.index()];
        let message = production.error.as_ref()?;
        let mut first = node.first_token.min(node.end_token);
        // A list's node begins with the items before, which are not to blame.
        if node.head.is_hidden()
            && production.right.first() == Some(&Symbol::Nonterminal { id: production.left })
            && let Some(Child::Node(before)) = tree.children_backwards(index).last()
        {
            let mut own = tree.nodes[before as usize].end_token..node.end_token;
            first = own.find(|&token| !tree.token(token).is_trivia()).unwrap_or(first);
        }
        let [start, end] =
            [first, node.end_token].map(|it| tree.tokens.arrays.start(it as usize) as usize);
        Some(Diagnostic::error("mistake", message).at(tree.tokens.locate(Span::new(start, end))))
    })
}

/// The offsets of the includes that lead to a message, and then its own.
fn reading_order(message: &Diagnostic, sources: &Sources<'_>) -> Vec<usize> {
    let Some(at) = message.location.filter(|_| message.code != "too-many-errors") else {
        return vec![usize::MAX];
    };
    let mut offsets = vec![at.span.start];
    offsets.extend(sources.include_chain(at.source).map(|directive| directive.span.start));
    offsets.reverse();
    offsets
}
