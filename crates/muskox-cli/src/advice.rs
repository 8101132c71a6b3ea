//! Tells when an error may come from how a file was saved, and not from what it says.

use encoding_rs::Encoding;
use muskox_gen::saved;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Sources, Text};
use muskox_runtime::tree::Tree;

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

/// The warning for a text with no errors, whose lines end in a carriage return that the grammar does
/// not take for a line's end. A comment may then have taken all the rest. `parse` made `tree`.
pub fn on_unseen_line_ends(
    tree: &Tree<'_>,
    parse: impl FnOnce(Text<'static>) -> Tree<'static>,
) -> Option<Diagnostic> {
    let text = tree.bytes();
    if !tree.errors().is_empty() || !saved::has_bare_returns(text) {
        return None;
    }
    let with_feeds = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
    let meant = parse(Vec::from_iter(with_feeds).into());
    let seen = |tree: &Tree<'_>| {
        Vec::from_iter(tree.tokens().filter(|it| !it.is_trivia()).map(|it| (it.kind(), it.span())))
    };
    let first = tree.token_at(text.iter().position(|&byte| byte == b'\r')?)?;
    (meant.errors().is_empty() && seen(&meant) != seen(tree)).then(|| {
        Diagnostic::warning("line-ends", "lines end in a carriage return alone")
            .at(first)
            .with_note("with line feeds, this text would have other tokens")
            .with_help("save the file with LF or CRLF line ends")
    })
}

/// Whether `text` may hold the words of `pattern` in an encoding that nothing declares.
pub fn may_hide_words(text: &[u8], pattern: &str) -> bool {
    unmarked_utf16(text).is_some() || !pattern.is_ascii() && str::from_utf8(text).is_err()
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
