//! The escapes of a literal, which are Rust's. [`quote`] writes what [`unescape`] reads.

use std::fmt::Write;
use std::ops::Range;

use muskox_runtime::diagnostic::printable;

use super::ast::Quoted;

/// The bytes that `text` stands for, or the place of its first bad escape. With `bytes`, `\xE9` is
/// one byte; without, it is the character U+00E9.
pub(super) fn unescape(text: &str, bytes: bool) -> Result<Vec<u8>, Range<usize>> {
    let hex = |digits: &str| {
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).and_then(char::from_u32)
    };
    let mut value = Vec::new();
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.extend(plain.as_bytes());
        let letter = escape.chars().next();
        let decoded = match letter {
            Some('n') => Some(('\n', 1)),
            Some('r') => Some(('\r', 1)),
            Some('t') => Some(('\t', 1)),
            Some('0') => Some(('\0', 1)),
            Some(itself @ ('\\' | '"' | '\'')) => Some((itself, 1)),
            Some('x') => escape.get(1..3).and_then(hex).map(|code| (code, 3)),
            Some('u') => escape
                .strip_prefix("u{")
                .and_then(|rest| rest.split_once('}'))
                .and_then(|(digits, _)| Some((hex(digits)?, digits.len() + 3))),
            _ => None,
        };
        let at = text.len() - escape.len();
        let (character, length) = decoded.ok_or(at - 1..at + letter.map_or(0, char::len_utf8))?;
        if bytes && letter == Some('x') {
            value.push(character as u8);
        } else {
            value.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        rest = &escape[length..];
    }
    value.extend(rest.as_bytes());
    Ok(value)
}

/// The literal, quotes included, that stands for `bytes`.
pub fn quote(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        let plain = chunk.valid().replace('\\', "\\\\").replace('"', "\\\"").replace('\0', "\\0");
        text.push_str(&printable(&plain));
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    text + "\""
}

impl Quoted {
    /// The bytes of a literal. The scanner has refused every bad escape.
    pub(super) fn bytes(&self, bytes: bool) -> Vec<u8> {
        unescape(&self.text, bytes).unwrap_or_default()
    }

    /// The text of a literal that is no pattern, such as a path or a message.
    pub(super) fn string(&self) -> String {
        String::from_utf8_lossy(&self.bytes(false)).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_bytes_reads_back() {
        for pair in (0..=u16::MAX).map(u16::to_be_bytes) {
            let quoted = quote(&pair);
            assert_eq!(unescape(&quoted[1..quoted.len() - 1], true), Ok(pair.to_vec()));
        }
    }

    #[test]
    fn a_high_escape_is_a_character_unless_patterns_are_bytes() {
        assert_eq!(unescape(r"\xE9\u{20AC}", false), Ok("é€".into()));
        assert_eq!(unescape(r"\xE9", true), Ok(vec![0xE9]));
        assert_eq!(unescape(r"ab\u{D800}", false), Err(2..4));
    }
}
