//! What stands between the lexer and the parser: soft keywords and layout.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Layout, TokenKind};

use super::resolver::{Meaning, Resolver};
use crate::read::mox::ast::{self, DeclarationKind, Symbol};

impl Resolver<'_> {
    pub(super) fn soft_keywords_and_layout(&mut self) {
        let mut fallbacks = Vec::new();
        for declaration in self.declarations {
            match &declaration.kind {
                DeclarationKind::Soft(keywords, symbol) => {
                    let fallback = self.token(symbol);
                    fallbacks.extend(fallback.map(|kind| (kind, symbol.origin())));
                    keywords.iter().for_each(|keyword| _ = self.soft_keyword(keyword, fallback));
                }
                DeclarationKind::Layout(layout) => _ = self.layout(layout, declaration.origin),
                _ => {}
            }
        }
        for (kind, at) in fallbacks {
            if self.grammar.tokens[kind.index()].info.soft.is_some() {
                let message = "a soft keyword cannot be what another falls back to";
                self.report(Diagnostic::error("misused-name", message).at(at));
            }
        }
    }

    fn soft_keyword(&mut self, keyword: &Symbol, fallback: Option<TokenKind>) -> Option<()> {
        let kind = self.token(keyword)?;
        let info = &mut self.grammar.tokens[kind.index()].info;
        let earlier = info.soft.replace(fallback?);
        if earlier.is_some_and(|earlier| Some(earlier) != fallback) {
            let message = format!("`{}` is already a soft keyword for another token", info.name);
            self.report(Diagnostic::error("duplicate-name", message).at(keyword.origin()));
        }
        Some(())
    }

    fn layout(&mut self, layout: &ast::Layout, origin: Location) -> Option<()> {
        if let Some((_, first)) = self.grammar.layout {
            let error = Diagnostic::error("invalid-layout", "a grammar has only one layout");
            return self.fail(error.at(origin).with_label(first, "the first one"));
        }
        let mut seen = BTreeSet::new();
        let [first, second, third] = layout.tokens.each_ref().map(|name| {
            let Meaning::Token(kind) = *self.names.get(&*name.text)? else { return None };
            let rule = self.grammar.token_rules.iter().find(|rule| rule.kind == kind);
            let error = |message| Diagnostic::error("invalid-layout", message).at(name.origin);
            match rule {
                Some(rule) => self.fail(
                    error(format!("the layout makes `{}`, so it cannot have a pattern", name.text))
                        .with_label(rule.origin, "its pattern")
                        .with_help("skip line breaks under another name"),
                ),
                None if seen.insert(kind) => Some(kind),
                None => self.fail(error("a layout's three tokens must differ".to_owned())),
            }
        });
        let mut brackets = Vec::new();
        let mut joins = Vec::new();
        for (open, close) in &layout.outside {
            match close {
                Some(close) => brackets.extend(self.token(open).zip(self.token(close))),
                None => joins.extend(self.any_token(open)),
            }
        }
        let layout = match &layout.openers {
            None => {
                Layout::Lines { newline: first?, indent: second?, dedent: third?, brackets, joins }
            }
            Some(openers) => {
                let openers = openers.iter().filter_map(|opener| self.token(opener)).collect();
                Layout::Blocks {
                    begin: first?,
                    separator: second?,
                    end: third?,
                    openers,
                    brackets,
                    joins,
                }
            }
        };
        self.grammar.layout = Some((layout, origin));
        Some(())
    }
}
