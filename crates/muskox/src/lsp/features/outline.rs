//! The nodes that a grammar marks with `#[symbol]`.

use std::cmp::Reverse;

use super::structure::extent;
use crate::{Span, Tree};

/// One line of an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The text of its name, on one line.
    pub name: String,
    /// As the grammar spells it, such as `function`.
    pub kind: &'static str,
    /// All of its node.
    pub span: Span,
    /// Its name alone.
    pub name_span: Span,
    /// How many other symbols it lies in.
    pub depth: usize,
}

/// Every symbol, each before those inside it. A node with several names is a symbol for each.
pub fn outline(tree: &Tree<'_>) -> Vec<Symbol> {
    let marked = &tree.language().editor().symbols;
    let mut symbols = Vec::new();
    for node in tree.root().descendants() {
        let Ok(index) = marked.binary_search_by_key(&node.kind(), |it| it.node) else { continue };
        let span = extent(node);
        for name in node.field(marked[index].names).filter(|name| !name.text().trim().is_empty()) {
            symbols.push(Symbol {
                name: Vec::from_iter(name.text().split_whitespace()).join(" "),
                kind: marked[index].kind,
                span: span.cover(name.span()),
                name_span: name.span(),
                depth: 0,
            });
        }
    }
    symbols.sort_by_key(|it| (it.span.start, Reverse(it.span.end), it.name_span));
    let mut open: Vec<Span> = Vec::new();
    for symbol in &mut symbols {
        while open.pop_if(|outer| outer.end < symbol.span.end || *outer == symbol.span).is_some() {}
        symbol.depth = open.len();
        open.push(symbol.span);
    }
    symbols
}
