//! The outline of a `.mox` file: its declarations, with a mode's tokens and a choice's nodes inside.

use std::collections::BTreeSet;

use lsp_types::SymbolKind;
use muskox_gen::model::Name;
use muskox_gen::read::mox::{self, ast::Declaration, ast::DeclarationKind, ast::Symbol};
use muskox_runtime::source::{Location, SourceId};
use serde_json::{Value, json};

use super::document::Positions;

pub fn outline(text: &str) -> Value {
    let file = mox::parse(text, SourceId::FIRST, &mut Vec::new());
    entries(&file.declarations, &Positions::new(text)).into()
}

fn entries(declarations: &[Declaration], positions: &Positions<'_>) -> Vec<Value> {
    let entry = |name: &Name, kind: SymbolKind, whole: Location, children: Vec<Value>| {
        json!({
            "name": name.text,
            "kind": kind,
            "range": positions.range(whole.span.cover(name.origin.span)),
            "selectionRange": positions.range(name.origin.span),
            "children": children,
        })
    };
    let of_declaration = |Declaration { kind, origin, .. }: &Declaration| {
        let token = |name| entry(name, SymbolKind::CONSTANT, *origin, Vec::new());
        match kind {
            DeclarationKind::Token(declared) => {
                Vec::from_iter(declared.kinds.iter().filter_map(|kind| {
                    if let Symbol::Name(name) = kind { Some(token(name)) } else { None }
                }))
            }
            DeclarationKind::Implied(name, _) => vec![token(name)],
            DeclarationKind::Layout(layout) => layout.tokens.iter().map(token).collect(),
            DeclarationKind::Let(name, _) => {
                vec![entry(name, SymbolKind::VARIABLE, *origin, vec![])]
            }
            DeclarationKind::Mode(mode) => {
                let inside = entries(&mode.declarations, positions);
                vec![entry(&mode.name, SymbolKind::NAMESPACE, *origin, inside)]
            }
            DeclarationKind::Rule(rule) => {
                let mut seen = BTreeSet::new();
                let nodes = Vec::from_iter(rule.alternatives.iter().filter_map(|alternative| {
                    let name =
                        alternative.builds.as_ref().filter(|name| seen.insert(&name.text))?;
                    Some(entry(name, SymbolKind::STRUCT, alternative.origin, Vec::new()))
                }));
                let kind = match rule.name.text.starts_with(char::is_uppercase) {
                    false => SymbolKind::FUNCTION,
                    true if nodes.is_empty() => SymbolKind::STRUCT,
                    true => SymbolKind::ENUM,
                };
                vec![entry(&rule.name, kind, *origin, nodes)]
            }
            _ => Vec::new(),
        }
    };
    declarations.iter().flat_map(of_declaration).collect()
}
