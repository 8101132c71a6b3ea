//! A language as bytes, which go from the worker that compiles to the one that parses.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::error::Error;

use muskox_runtime::doubt::Doubt;
use muskox_runtime::editor::EditorTables;
use muskox_runtime::language::Language;
use muskox_runtime::tables::{Tables, TokenKind};
use serde_json::{Value, json};

use crate::parts;

pub fn store(tables: &Tables, editor: &EditorTables, doubts: &[Doubt]) -> Vec<u8> {
    let doubts = doubts.iter().map(|Doubt { kind, action, deed, is_grave, first_bytes }| {
        json!([kind.map(|kind| kind.index()), action, deed, is_grave, first_bytes])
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
    let doubts: Vec<(Option<usize>, _, _, _, _)> = serde_json::from_slice(doubts)?;
    let doubts = doubts.into_iter().map(|(kind, action, deed, is_grave, first_bytes)| Doubt {
        kind: kind.map(TokenKind::new),
        action,
        deed: intern(deed),
        is_grave,
        first_bytes,
    });
    let language = Language::new(Tables::from_bytes(tables)?)?;
    Ok(language.with_editor(editor).with_doubts(doubts.collect()))
}

/// The generator knows only a few deeds, so one copy of each is kept for good.
fn intern(deed: String) -> &'static str {
    thread_local! {
        static DEEDS: RefCell<BTreeSet<&'static str>> = RefCell::default();
    }
    DEEDS.with_borrow_mut(|deeds| {
        let kept = deeds.get(&*deed).copied().unwrap_or_else(|| deed.leak());
        deeds.insert(kept);
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::intern;

    #[test]
    fn a_deed_is_kept_once() {
        let [first, other, again] = ["skips", "steers", "skips"].map(|it| intern(it.to_owned()));
        assert_eq!([first, other], ["skips", "steers"]);
        assert!(std::ptr::eq(first, again));
    }
}
