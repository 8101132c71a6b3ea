//! The class of each token of a tree.

use super::{Child, Tree};
use crate::editor::Class;
use crate::source::Span;

impl Tree<'_> {
    /// Each token that has text, in order, with the class that its rule or its kind gives it.
    #[doc(hidden)]
    pub fn classes(&self) -> Vec<(Span, Class)> {
        let editor = self.language.editor();
        let mut classes =
            Vec::from_iter(self.tokens().map(|it| (it.span(), editor.class(it.kind()))));
        let productions = &self.language.tables().parser.productions;
        for (index, record) in (0..).zip(&self.nodes) {
            let production = record.head.production;
            let uses = &editor.uses[editor.uses.partition_point(|it| it.0 < production)..];
            for &(_, position, class) in uses.iter().take_while(|it| it.0 == production) {
                let later = productions[production.index()].right.len() - 1 - usize::from(position);
                if let Some(Child::Token(token)) = self.children_backwards(index).nth(later) {
                    classes[token as usize].1 = class;
                }
            }
        }
        classes.retain(|(span, _)| !span.is_empty());
        classes
    }
}
