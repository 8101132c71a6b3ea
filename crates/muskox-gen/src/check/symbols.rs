//! Finds the node and the label that each `#[symbol]` means.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::editor::SymbolNode;
use muskox_runtime::source::SourceId;
use muskox_runtime::tables::NodeKind;

use super::names::closest;
use crate::model::schema::Schema;
use crate::model::{Grammar, SymbolMark};

/// The label that names a symbol, unless its attribute gives another.
const NAME: &str = "name";

/// Sorted by node. Of several marks on one, the last holds. A node that no parse builds has none.
pub(crate) fn symbols(
    grammar: &Grammar,
    schema: &Schema,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<SymbolNode> {
    let of_node = |(index, node): (usize, &crate::model::schema::Node)| {
        let SymbolMark { kind, label, origin, .. } =
            grammar.symbols.iter().rfind(|it| it.node == node.name.text)?;
        let wanted = label.as_ref().map_or(NAME, |label| &label.text);
        let found = node.labels.iter().find(|label| label.name.text == wanted);
        // An importer may have overridden the label away.
        if found.is_none() && origin.source == SourceId::FIRST {
            let labels = node.labels.iter().map(|label| &label.name.text);
            let message =
                format!("`{}` has no label `{wanted}` to name its symbol", node.name.text);
            let help = match closest(wanted, labels.clone())
                .or_else(|| labels.clone().next().cloned())
            {
                Some(other) => format!("to use another label, write `#[symbol({kind}, {other})]`"),
                None => format!("put `{wanted}:` before the part that names it"),
            };
            let at = label.as_ref().map_or(*origin, |label| label.origin);
            diagnostics.push(Diagnostic::error("invalid-symbol", message).at(at).with_help(help));
        }
        Some(SymbolNode { node: NodeKind::new(index), names: found?.field, kind })
    };
    schema.nodes.iter().enumerate().filter_map(of_node).collect()
}
