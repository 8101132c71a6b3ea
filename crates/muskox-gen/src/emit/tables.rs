//! Embeds the stored tables as one byte string, which costs the compiler next to nothing.

use muskox_runtime::tables::Tables;

use super::code::Code;

/// Writes `pub fn language() -> &'static muskox::Language`.
pub fn language(code: &mut Code, tables: &Tables) {
    getter(code);
    let open = "static TABLES: support::Embedded = support::Embedded::new(b\"\\";
    code.between(open, "\");", |code| {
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
}

/// The same, for tables that are in `file`.
pub fn language_in_file(code: &mut Code, file: &str) {
    getter(code);
    code.line("static TABLES: support::Embedded =");
    code.line(format!("    support::Embedded::new(include_bytes!({file:?}));"));
}

fn getter(code: &mut Code) {
    code.gap();
    code.doc("The compiled grammar. It is loaded on first use.");
    code.line("#[inline]");
    code.function("pub fn language() -> &'static muskox::Language", "TABLES.language()");
    code.gap();
}
