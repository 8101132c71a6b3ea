//! An outline as the protocol's symbols: nested, or in a flat list.

use serde_json::{Value, json};

use super::client::Client;
use super::places::Places;
use crate::lsp::features::{Symbol, outline};
use crate::lsp::project::File;

/// Deeper symbols stand beside their parents, since readers of JSON limit how deep it nests.
const DEEPEST: usize = 40;

pub fn of_document(file: File<'_>, places: &Places<'_>, client: &Client) -> Value {
    if !client.takes_nested_symbols {
        return flat(file, places, |symbol| Some(client.symbol_kind(symbol.kind, false))).into();
    }
    // Going backwards, a symbol's children are the deeper ones that are still waiting.
    let mut waiting: Vec<(usize, Value)> = Vec::new();
    for Symbol { name, kind, span, name_span, depth } in outline(&file).into_iter().rev() {
        let (Some(range), Some(name_range)) =
            (places.range_in(&file, span), places.range_in(&file, name_span))
        else {
            continue;
        };
        let depth = depth.min(DEEPEST);
        let children = std::iter::from_fn(|| waiting.pop_if(|(other, _)| *other > depth));
        let children = Value::from_iter(children.map(|(_, child)| child));
        let mut symbol = json!({ "name": name, "kind": client.symbol_kind(kind, false), "range": range, "selectionRange": name_range });
        symbol["children"] = children;
        waiting.push((depth, symbol));
    }
    waiting.into_iter().rev().map(|(_, symbol)| symbol).collect()
}

/// The symbols whose names have the letters of `query` in order, case aside.
pub fn matching(file: File<'_>, query: &str, places: &Places<'_>, client: &Client) -> Vec<Value> {
    flat(file, places, |symbol| {
        let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
        let fits =
            query.chars().flat_map(char::to_lowercase).all(|wanted| letters.any(|it| it == wanted));
        fits.then(|| client.symbol_kind(symbol.kind, true))
    })
}

/// The symbols for which `kind_of` gives a kind.
fn flat(
    file: File<'_>,
    places: &Places<'_>,
    kind_of: impl Fn(&Symbol) -> Option<usize>,
) -> Vec<Value> {
    let symbols = outline(&file);
    let mut around: Vec<&str> = Vec::new();
    let mut found = Vec::new();
    for symbol in &symbols {
        around.truncate(symbol.depth);
        if let Some(kind) =
            kind_of(symbol).filter(|_| Places::in_own_source(&file, symbol.span).is_some())
        {
            let mut entry = json!({ "name": symbol.name, "kind": kind, "location": places.location(file.locate(symbol.span)) });
            around.last().inspect(|&&name| entry["containerName"] = name.into());
            found.push(entry);
        }
        around.push(&symbol.name);
    }
    found
}
