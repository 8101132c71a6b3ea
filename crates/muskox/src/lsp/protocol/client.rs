//! What an editor says that it can do. One that says nothing gets only what every editor knows.

use muskox_runtime::editor::{Class, SYMBOL_KINDS};
use serde_json::Value;

/// The last kind of symbol, and of completion, in the protocol's first version.
const LAST_BASIC_KIND: usize = 18;

#[derive(Default)]
pub struct Client {
    pub can_refresh_colours: bool,
    pub takes_actions: bool,
    pub takes_labels: bool,
    pub takes_markdown: bool,
    pub takes_nested_symbols: bool,
    pub fold_limit: usize,
    /// An editor that lists any kinds promises to bear all others.
    takes_any_completion: bool,
    takes_any_symbol: bool,
    takes_any_workspace_symbol: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Client {
        let (workspace, document) = (&capabilities["workspace"], &capabilities["textDocument"]);
        let formats = document["hover"]["contentFormat"].as_array();
        Client {
            can_refresh_colours: workspace["semanticTokens"]["refreshSupport"] == true,
            takes_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            takes_labels: document["publishDiagnostics"]["relatedInformation"] == true,
            takes_markdown: formats.is_some_and(|all| all.iter().any(|it| it == "markdown")),
            takes_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            fold_limit: document["foldingRange"]["rangeLimit"]
                .as_u64()
                .map_or(usize::MAX, |it| it as usize),
            takes_any_completion: document["completion"]["completionItemKind"]["valueSet"]
                .is_array(),
            takes_any_symbol: document["documentSymbol"]["symbolKind"]["valueSet"].is_array(),
            takes_any_workspace_symbol: workspace["symbol"]["symbolKind"]["valueSet"].is_array(),
        }
    }

    /// The protocol's number for a kind of symbol, or for the nearest that the editor knows.
    pub fn symbol_kind(&self, kind: &str, is_in_workspace: bool) -> usize {
        let number = |kind| 1 + SYMBOL_KINDS.iter().take_while(|&&other| other != kind).count();
        let takes_any =
            if is_in_workspace { self.takes_any_workspace_symbol } else { self.takes_any_symbol };
        match kind {
            _ if takes_any || number(kind) <= LAST_BASIC_KIND => number(kind),
            "struct" | "object" => number("class"),
            "enum_member" | "null" => number("constant"),
            "operator" => number("function"),
            _ => number("variable"),
        }
    }

    pub fn completion_kind(&self, class: Class) -> usize {
        const TEXT: usize = 1;
        let kind = match class {
            Class::Function | Class::Macro => 3,
            Class::Variable | Class::Parameter => 6,
            Class::Type => 7,
            Class::Namespace => 9,
            Class::Property => 10,
            Class::Keyword => 14,
            Class::Constant => 21,
            Class::Operator | Class::Punctuation => 24,
            _ => TEXT,
        };
        if self.takes_any_completion || kind <= LAST_BASIC_KIND { kind } else { TEXT }
    }
}
