//! A language as bytes, which go from the worker that compiles to the one that parses.

use std::error::Error;

use muskox_runtime::doubt::Doubt;
use muskox_runtime::editor::EditorTables;
use muskox_runtime::language::Language;
use muskox_runtime::tables::{Tables, TokenKind};
use serde_json::{Value, json};

use crate::parts;

pub fn store(tables: &Tables, editor: &EditorTables, doubts: &[Doubt]) -> Vec<u8> {
    let doubts = doubts.iter().map(|Doubt { kind, action, deed, is_grave }| {
        json!([kind.map(|kind| kind.index()), action, deed, is_grave])
    });
    let doubts = Value::from_iter(doubts).to_string();
    parts::join([tables.to_bytes(), editor.words().join(" ").into_bytes(), doubts.into_bytes()])
}

/// The tables are the generator's own, so only their ids are checked.
pub fn load(stored: &[u8]) -> Result<Language, Box<dyn Error>> {
    let [tables, words, doubts] = Vec::from_iter(parts::split(stored))[..] else {
        return Err("the request has no language".into());
    };
    let editor = EditorTables::from_words(str::from_utf8(words)?);
    let doubts: Vec<(Option<usize>, String, String, bool)> = serde_json::from_slice(doubts)?;
    let doubts = doubts.into_iter().map(|(kind, action, deed, is_grave)| {
        // A deed is a few words, and only lex and yacc files have any.
        Doubt { kind: kind.map(TokenKind::new), action, deed: deed.leak(), is_grave }
    });
    let language = Language::new(Tables::from_bytes(tables)?)?;
    Ok(language.with_editor(editor).with_doubts(doubts.collect()))
}
