//! Offers exactly the tokens that the parser could take at the cursor.

use std::collections::BTreeSet;

use lsp_types::{CompletionItemKind, Position};
use muskox_runtime::api::StartId;
use muskox_runtime::source::Span;
use muskox_runtime::tokens::Tokens;
use muskox_runtime::tree::Tree;
use serde_json::{Value, json};

use super::document::Positions;
use crate::highlight::{Class, Classes};

/// Fixed tokens come as they are spelt. Where a name can come, the document's own names do.
pub fn complete(tree: &Tree<'_>, classes: &Classes, cursor: Position) -> Value {
    let (text, language) = (tree.text(), tree.language());
    let positions = Positions::new(text);
    let offset = positions.offset(cursor);
    let is_within_prose =
        offset.checked_sub(1).and_then(|it| tree.token_at(it)).is_some_and(|it| {
            let is_prose = matches!(classes.of(it.kind()), Class::Comment | Class::String);
            // A line comment is still open at its end.
            let runs_on = || {
                let longer = format!("{}x", it.text());
                let mut tokens = Tokens::new();
                language.lexer(longer).read_all(&mut tokens);
                tokens.iter().filter(|token| !token.span.is_empty()).count() == 1
            };
            is_prose && (offset < it.span().end || runs_on())
        });
    if is_within_prose {
        return json!([]);
    }
    let start = text[..offset].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let range = positions.range(Span::new(start, offset));
    let item = |label: &str, kind| json!({ "label": label, "kind": kind, "textEdit": { "range": range, "newText": label } });
    let (mut items, mut name_kinds) = (Vec::new(), BTreeSet::new());
    for kind in language.expected_after(StartId::default(), &text[..start]) {
        match language.tables().tokens[kind.index()].literal.as_deref() {
            Some(literal) if literal.trim().is_empty() => {}
            Some(word) if word.contains(char::is_alphabetic) => {
                items.push(item(word, CompletionItemKind::KEYWORD));
            }
            Some(sign) => items.push(item(sign, CompletionItemKind::OPERATOR)),
            None if matches!(classes.of(kind), Class::String | Class::Number) => {}
            None => _ = name_kinds.insert(kind),
        }
    }
    let names =
        tree.tokens().filter(|it| name_kinds.contains(&it.kind()) && it.span().start != start);
    let names = BTreeSet::from_iter(names.map(|it| it.text()).filter(|it| !it.trim().is_empty()));
    items.extend(names.into_iter().map(|name| item(name, CompletionItemKind::VARIABLE)));
    items.into()
}
