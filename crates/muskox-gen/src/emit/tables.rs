//! Embeds the stored tables as one byte string, which costs the compiler next to nothing.

use muskox_runtime::editor::EditorTables;
use muskox_runtime::tables::Tables;

use super::code::Code;

/// Writes `pub fn language() -> &'static muskox::Language`.
pub fn language(code: &mut Code, tables: &Tables, editor: Option<&EditorTables>) {
    getter(code);
    let open = "static TABLES: support::Embedded = support::Embedded::new(b\"\\";
    code.between(open, if editor.is_some() { "\")" } else { "\");" }, |code| {
        let mut line = String::new();
        for byte in tables.to_bytes() {
            let escaped = match byte {
                0 => "\\0".to_owned(),
                // A continued line loses the spaces that it starts with.
                b' ' => "\\x20".to_owned(),
                _ => byte.escape_ascii().to_string(),
            };
            if line.len() + escaped.len() >= code.room() {
                code.line(std::mem::take(&mut line) + "\\");
            }
            line.push_str(&escaped);
        }
        code.line(line + "\\");
    });
    editor.into_iter().for_each(|editor| with_editor(code, editor));
}

/// The same, for tables that are in `file`.
pub fn language_in_file(code: &mut Code, file: &str, editor: &EditorTables) {
    getter(code);
    code.line("static TABLES: support::Embedded =");
    code.line(format!("    support::Embedded::new(include_bytes!({file:?}))"));
    with_editor(code, editor);
}

fn with_editor(code: &mut Code, editor: &EditorTables) {
    code.between(".with_editor(\"\\", "\");", |code| {
        let mut line = String::new();
        for word in editor.words().iter().map(|word| word.escape_default().to_string()) {
            if line.len() + word.len() + 2 > code.room() {
                code.line(std::mem::take(&mut line) + "\\");
            }
            line += &(word + " ");
        }
        code.line(line + "\\");
    });
}

fn getter(code: &mut Code) {
    code.gap();
    code.doc("The compiled grammar. It is loaded on first use.");
    code.line("#[inline]");
    code.function("pub fn language() -> &'static muskox::Language", "TABLES.language()");
    code.gap();
}
