//! The languages of the files that the playground itself shows.

use std::path::Path;
use std::sync::LazyLock;

use muskox::Language;
use muskox_gen::pipeline::{self, GrammarFile, Notation, Options};
use serde_json::json;

use crate::reply::Reply;

static OTHER_CODE: LazyLock<Language> = LazyLock::new(|| {
    let file = GrammarFile::new("other-code.mox", include_str!("other-code.mox"));
    pipeline::compile(file, Options::default()).take_language().expect("a test compiles it")
});

/// The language that colours and completes a file. For `.mox` it is the language server's.
pub fn language_of(name: &str) -> &'static Language {
    let is_rust = Path::new(name).extension() == Some("rs".as_ref());
    if is_rust || Notation::of(name) != Notation::Mox {
        &OTHER_CODE
    } else {
        muskox_fmt::syntax::language()
    }
}

/// A `.mox` file as `muskox fmt` lays it out, or why it cannot.
pub fn format(text: &str) -> Reply {
    Reply::new(match muskox_fmt::format(&muskox_fmt::syntax::language().parse(text)) {
        Ok(text) => json!({ "text": text }),
        Err(error) => json!({ "error": error.message }),
    })
}
