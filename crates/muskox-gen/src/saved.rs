//! From a file as it was saved to the text that a reader or a lexer takes.
//!
//! UTF-8 is passed on as it is, valid or not, so that offsets are those of the file and a message
//! can point at a bad byte. In any other encoding, offsets are those of the text as UTF-8.

use std::io::{self, ErrorKind};

use encoding_rs::{Encoding, UTF_8};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Text;

/// A bound on the size of a file.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    /// The size from which a file is refused.
    pub bytes: u64,
    refusal: &'static str,
}

impl SizeLimit {
    /// Offsets in a tree have 32 bits.
    pub const INPUT: Self = Self { bytes: 1 << 32, refusal: "an input must be under 4 GiB" };
    /// Reading a grammar can take a hundred times its size in memory.
    pub const GRAMMAR: Self =
        Self { bytes: 4 << 20, refusal: "a grammar, with its imports, must be under 4 MiB" };

    /// Fails if `size` is too much.
    pub fn check(self, size: u64) -> io::Result<()> {
        let refusal = || io::Error::new(ErrorKind::FileTooLarge, self.refusal);
        (size < self.bytes).then_some(()).ok_or_else(refusal)
    }
}

/// Decodes `text` from the encoding that its byte-order mark names, or else from `encoding`.
pub fn decode(text: Text<'static>, encoding: &'static Encoding) -> io::Result<Text<'static>> {
    let encoding = Encoding::for_bom(text.as_bytes()).map_or(encoding, |mark| mark.0);
    if encoding == UTF_8 {
        return Ok(text);
    }
    let (text, _, is_malformed) = encoding.decode(text.as_bytes());
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        let message = format!("line {line} is not {}", encoding.name());
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    Ok(text.into_owned().into())
}

/// Whether the lines of `text` end in a carriage return alone.
pub fn has_bare_returns(text: &[u8]) -> bool {
    let lines = text.trim_ascii_end();
    !lines.contains(&b'\n') && lines.contains(&b'\r')
}

/// The text of a grammar's file. Its lines end in `\n`, or a comment would run on over them all.
pub(crate) fn grammar(text: Text<'static>) -> io::Result<Text<'static>> {
    let text = decode(text, UTF_8)?;
    SizeLimit::GRAMMAR.check(text.len() as u64)?;
    if !has_bare_returns(text.as_bytes()) {
        return Ok(text);
    }
    let bytes = text.as_bytes().iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
    Ok(Vec::from_iter(bytes).into())
}

/// The message for a file that cannot be read or decoded.
pub fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    let code = match error.kind() {
        ErrorKind::FileTooLarge => "input-too-large",
        ErrorKind::InvalidData => "invalid-encoding",
        _ => "unreadable-file",
    };
    Diagnostic::error(code, format!("cannot read `{name}`: {error}"))
}
