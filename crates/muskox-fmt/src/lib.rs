//! The formatter behind `muskox fmt`. It is also an example, and uses only Muskox's public API.
//!
//! [`syntax`] is generated from `mox.mox`. Each node becomes a document of the `pretty` crate, which
//! chooses where lines break. Every comment has one owner, so each is printed exactly once.

mod pieces;
mod printer;
/// The nodes of a `.mox` file.
#[path = "mox.rs"]
pub mod syntax;

use muskox::{Diagnostic, Tree};

const WIDTH: usize = 100;
/// The printer recurses, and no grammar that Muskox takes is as deep.
const DEPTH_LIMIT: usize = 400;

/// The text of a `.mox` file's tree, laid out. It keeps its byte-order mark and its line ends.
///
/// # Errors
/// The first in the tree, if it has any.
pub fn format(tree: &Tree<'_>) -> Result<String, Box<Diagnostic>> {
    if let Some(error) = tree.errors().first() {
        return Err(error.clone().into());
    }
    if tree.root().fold(|_, children| 1 + children.max().unwrap_or(0)) > DEPTH_LIMIT {
        return Err(Diagnostic::error("limit", "this grammar nests too deeply")
            .at(tree.root())
            .with_note(format!("its nodes may nest at most {DEPTH_LIMIT} deep"))
            .into());
    }
    let lines = tree.text().trim_ascii_end();
    if lines.contains('\r') && !lines.contains('\n') {
        // Among line feeds, a return that stayed inside a token would no longer end its line.
        return Ok(format(&syntax::parse(tree.text().replace('\r', "\n")))?.replace('\n', "\r"));
    }
    let arena = pretty::Arena::new();
    let document = printer::Printer { arena: &arena }.node(tree.root());
    let mut text = document.pretty(WIDTH).to_string().replace("\r\n", "\n");
    if !text.is_empty() {
        text.push('\n');
    }
    if tree.text().split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) {
        text = text.replace('\n', "\r\n");
    }
    Ok(if tree.text().starts_with('\u{FEFF}') { format!("\u{FEFF}{text}") } else { text })
}
