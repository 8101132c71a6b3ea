//! Keeps text as text in XML and HTML.

use muskox_runtime::diagnostic::printable;

/// `text` for an element or a quoted attribute. XML has no way to hold a control character, so
/// those are spelt out.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
