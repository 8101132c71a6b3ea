//! From a file as it was saved to the text that a reader or a lexer takes.
//!
//! UTF-8 is passed on as it is, valid or not, so that offsets are those of the file and a message
//! can point at a bad byte. In any other encoding, offsets are those of the text as UTF-8.

use std::io::{self, ErrorKind};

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

/// Decodes `text` if its byte-order mark says that it is UTF-16. Other encodings must be named,
/// and only the command line can do that, so no build script compiles their tables.
pub fn decode(text: Text<'static>) -> io::Result<Text<'static>> {
    let (encoding, unit, bytes): (_, fn([u8; 2]) -> u16, _) = match text.as_bytes() {
        [0xFF, 0xFE, bytes @ ..] => ("UTF-16LE", u16::from_le_bytes, bytes),
        [0xFE, 0xFF, bytes @ ..] => ("UTF-16BE", u16::from_be_bytes, bytes),
        _ => return Ok(text),
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut decoded = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        decoded.push(character.map_err(|_| malformed(&decoded, encoding))?);
    }
    if odd_byte.is_empty() { Ok(decoded.into()) } else { Err(malformed(&decoded, encoding)) }
}

/// The error for a file that stops being in `encoding` after the text `before`.
pub fn malformed(before: &str, encoding: &str) -> io::Error {
    let line = 1 + before.matches('\n').count();
    io::Error::new(ErrorKind::InvalidData, format!("line {line} is not {encoding}"))
}

/// Whether the lines of `text` end in a carriage return alone.
pub fn has_bare_returns(text: &[u8]) -> bool {
    let lines = text.trim_ascii_end();
    !lines.contains(&b'\n') && lines.contains(&b'\r')
}

/// The text of a grammar's file. Its lines end in `\n`, or a comment would run on over them all.
pub(crate) fn grammar(text: Text<'static>) -> io::Result<Text<'static>> {
    let text = decode(text)?;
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
