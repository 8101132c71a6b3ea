//! Parses `#[symbol(kind)]`, which stands before a rule or before one alternative.

use muskox_runtime::editor::SYMBOL_KINDS;
use muskox_runtime::source::Location;

use super::cursor::{Parsed, Parser, syntax_error};
use crate::model::{Name, SymbolMark};
use crate::read::mox::ast::Rule;

impl Parser<'_> {
    /// Takes what follows the word `symbol`, which is at `origin`. The mark has no node yet.
    pub(super) fn symbol_mark(&mut self, origin: Location) -> Parsed<SymbolMark> {
        self.parenthesised(|parser| {
            let kind = parser.keyword("symbol kind", &SYMBOL_KINDS)?;
            let label = parser.eat(",").then(|| parser.name("a label")).transpose()?;
            Ok(SymbolMark { node: String::new(), kind, label, origin })
        })
    }

    /// Takes a `#[symbol(…)]` that begins an alternative, if there is one.
    pub(super) fn alternative_mark(&mut self) -> Parsed<Option<SymbolMark>> {
        if !self.is_attribute("symbol") {
            return Ok(None);
        }
        let [opener, word] = [1, 2].map(|ahead| Location::new(self.source, self.peek(ahead).span));
        self.at += 3;
        let mark = self.symbol_mark(word)?;
        self.close("]", opener)?;
        Ok(Some(mark))
    }

    /// Puts a mark on the nodes that a rule's alternatives build, or else on its own.
    pub(super) fn mark_rule(&mut self, mark: SymbolMark, rule: &Rule) {
        let mut nodes =
            Vec::from_iter(rule.alternatives.iter().filter_map(|it| it.builds.as_ref()));
        if nodes.is_empty() && rule.name.text.starts_with(char::is_uppercase) {
            nodes.push(&rule.name);
        }
        self.mark_nodes(mark, nodes);
    }

    pub(super) fn mark_nodes<'n>(
        &mut self,
        mark: SymbolMark,
        nodes: impl IntoIterator<Item = &'n Name>,
    ) {
        let count = self.symbols.len();
        let marked = |node: &Name| SymbolMark { node: node.text.clone(), ..mark.clone() };
        self.symbols.extend(nodes.into_iter().map(marked));
        if self.symbols.len() == count {
            let error = syntax_error("only a node can be a symbol", mark.origin);
            self.diagnostics
                .push(error.with_help("put it before a node's rule, or an alternative with `->`"));
        }
    }
}
