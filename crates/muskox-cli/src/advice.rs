//! Tells when an error may come from how a file was saved, and not from what it says.

use encoding_rs::Encoding;
use muskox_gen::saved;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Sources;

/// Adds advice to the first error in each source that is saved in a way that nothing declares.
/// `remedy` words the advice for an encoding's label.
pub fn on_saving(errors: &mut [Diagnostic], sources: &Sources<'_>, remedy: fn(&str) -> String) {
    for (id, source) in sources.iter() {
        let is_here = |it: &&mut Diagnostic| it.location.is_some_and(|at| at.source == id);
        let mut errors = errors.iter_mut().filter(|it| it.is_error()).filter(is_here).peekable();
        let Some(text) = errors.peek().and(source.text()).map(|it| it.as_bytes()) else { continue };
        let (error, advice) = if let Some(label) = unmarked_utf16(text) {
            (errors.next(), remedy(label))
        } else if let Some((encoding, _)) = Encoding::for_bom(text)
            && errors.peek().is_some_and(|it| is_about(it, 0))
        {
            // Only a grammar over bytes sees the mark.
            let remedy = remedy(&encoding.name().to_lowercase());
            (errors.next(), format!("this is a byte-order mark: {remedy}"))
        } else if let Err(fault) = str::from_utf8(text) {
            (errors.find(|it| is_about(it, fault.valid_up_to())), remedy("windows-1252"))
        } else if saved::has_bare_returns(text) {
            let note = "this file's lines end in a carriage return alone: save it with LF or CRLF";
            (errors.next().filter(|error| error.code != "line-ends"), note.to_owned())
        } else {
            continue;
        };
        match error {
            Some(Diagnostic { help: help @ None, .. }) => *help = Some(advice),
            Some(error) => error.notes.push(advice),
            None => {}
        }
    }
}

/// The remedy for a file that `--encoding` applies to.
pub fn name_encoding(label: &str) -> String {
    format!("if the file is in another encoding, name it, as in `--encoding {label}`")
}

/// The remedy for a grammar, where `--encoding` applies to the inputs.
pub fn save_as_utf8(_: &str) -> String {
    "the grammar must be UTF-8 or have a byte-order mark: here `--encoding` is the inputs'".into()
}

fn unmarked_utf16(text: &[u8]) -> Option<&'static str> {
    match text {
        [1..=127, 0, 1..=127, 0, ..] => Some("utf-16le"),
        [0, 1..=127, 0, 1..=127, ..] => Some("utf-16be"),
        _ => None,
    }
}

fn is_about(error: &Diagnostic, offset: usize) -> bool {
    let labelled = error.labels.iter().map(|label| label.location);
    labelled.chain(error.location).any(|at| at.span.range().contains(&offset))
}
