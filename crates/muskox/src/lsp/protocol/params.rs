//! The parts of the editor's messages that the server reads. Addresses stay as the editor spells them.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::positions::{Position, Range};
use super::transport::Refusal;

pub fn params<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(Refusal::invalid_params)
}

#[derive(Deserialize)]
pub struct TextDocument {
    pub uri: String,
    #[serde(default)]
    pub version: i64,
    #[serde(default)]
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InDocument {
    pub text_document: TextDocument,
}

pub type DidOpen = InDocument;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidChange {
    pub text_document: TextDocument,
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Change {
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AtCursor {
    pub text_document: TextDocument,
    pub position: Position,
    #[serde(default)]
    pub context: Context,
    pub new_name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Context {
    pub include_declaration: bool,
    pub only: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeActions {
    pub text_document: TextDocument,
    pub range: Range,
    #[serde(default)]
    pub context: Context,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Selections {
    pub text_document: TextDocument,
    pub positions: Vec<Position>,
}

#[derive(Deserialize)]
pub struct Query {
    pub query: String,
}
