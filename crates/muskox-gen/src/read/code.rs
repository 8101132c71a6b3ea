//! Splits the code in a lex or yacc file into words, literals and comments.
//!
//! That is enough to find where an action ends and what it names. The pieces cover the text
//! exactly, whatever it holds, so code that is passed on through them is never altered.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId, Sources, Span};

use crate::read::dialect::Dialect;

/// A fault in a file's notation, after which the rest cannot be read.
#[derive(Debug)]
pub(crate) struct Malformed {
    span: Span,
    message: String,
    code: &'static str,
    /// Whether it would be none in a file that works on Unicode.
    pub needs_unicode: bool,
}

impl Malformed {
    pub fn new(span: impl Into<Span>, message: impl Into<String>) -> Self {
        Malformed {
            span: span.into(),
            message: message.into(),
            code: "malformed",
            needs_unicode: false,
        }
    }

    /// Text that is well formed, but passes a limit.
    pub fn excessive(self) -> Self {
        Malformed { code: "limit", ..self }
    }

    pub fn beyond_bytes(self) -> Self {
        Malformed { needs_unicode: true, ..self }
    }

    pub fn unclosed(at: usize, opener: &str, closer: &str) -> Self {
        Self::new(at..at + opener.len(), format!("this `{opener}` has no closing `{closer}`"))
    }

    pub fn into_diagnostic(self, source: SourceId) -> Diagnostic {
        Diagnostic::error(self.code, self.message).at(Location::new(source, self.span))
    }
}

/// The rules by which code is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    /// C and C++.
    C,
    /// C as flex reads it, to which `//` starts no comment.
    FlexC,
    CSharp,
    Rust,
}

impl From<Dialect> for Language {
    fn from(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Gnu => Language::C,
            Dialect::GardensPoint => Language::CSharp,
            Dialect::Rust => Language::Rust,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One byte of white space.
    Space,
    Comment,
    /// A comment that runs to the end of the text.
    UnclosedComment,
    /// A string or a character.
    Literal,
    /// A name, a keyword or a number.
    Word,
    Mark(u8),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub kind: Kind,
    pub span: Span,
}

impl Piece {
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Comment | Kind::UnclosedComment)
    }
}

/// The text of a file that has been read.
pub(crate) fn text_of<'s>(sources: &'s Sources<'_>, source: SourceId) -> &'s [u8] {
    sources[source].text().map_or(&[], |text| text.as_bytes())
}

/// The pieces of `text` from `start` on.
pub(crate) fn pieces(text: &[u8], start: usize, language: Language) -> impl Iterator<Item = Piece> {
    let mut at = start;
    std::iter::from_fn(move || {
        let (kind, length) = first_piece(text.get(at..).filter(|rest| !rest.is_empty())?, language);
        at += length;
        Some(Piece { kind, span: Span::new(at - length, at) })
    })
}

/// The pieces within `span`, without spaces and comments.
pub(crate) fn significant(text: &[u8], span: Span, language: Language) -> Vec<Piece> {
    pieces(&text[..span.end], span.start, language).filter(|piece| !piece.is_trivia()).collect()
}

/// The offset after the `}` that pairs with the `{` at `open`.
pub(crate) fn block_end(text: &[u8], open: usize, language: Language) -> Option<usize> {
    let mut depth = 0_isize;
    let closer = pieces(text, open, language).find(|piece| {
        depth += isize::from(piece.kind == Kind::Mark(b'{'));
        depth -= isize::from(piece.kind == Kind::Mark(b'}'));
        depth == 0
    });
    closer.map(|piece| piece.span.end)
}

/// The offset of the next `\n` from `at`, or of the end of the text.
pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    run_end(text, at, |byte| byte != b'\n')
}

/// The offset after the run of bytes from `at` that pass `test`.
pub(crate) fn run_end(text: &[u8], at: usize, test: impl Fn(u8) -> bool) -> usize {
    at + text[at..].iter().take_while(|&&byte| test(byte)).count()
}

/// The offset after the next `needle` from `at`.
pub(crate) fn past(text: &[u8], at: usize, needle: &[u8]) -> Option<usize> {
    let found = text.get(at..)?.windows(needle.len()).position(|window| window == needle)?;
    Some(at + found + needle.len())
}

/// The value of the C escape that follows a backslash, and its length. `\q` is not one.
pub(crate) fn escape(text: &[u8], most_hex_digits: usize) -> Option<(u32, usize)> {
    let number = |skip: usize, most: usize, radix: u32| {
        let digits = text[skip..].iter().take(most).map_while(|&b| char::from(b).to_digit(radix));
        let (value, count) = digits.fold((0_u32, 0), |(value, count), digit| {
            (value.saturating_mul(radix).saturating_add(digit), count + 1)
        });
        (count > 0).then_some((value, skip + count))
    };
    match *text.first()? {
        b'0'..=b'7' => number(0, 3, 8),
        b'x' => number(1, most_hex_digits, 16),
        b'u' => number(1, 4, 16).filter(|&(_, length)| length == 5),
        b'U' => number(1, 8, 16).filter(|&(_, length)| length == 9),
        letter => Some((7 + b"abtnvfr".iter().position(|&known| known == letter)? as u32, 1)),
    }
}

/// The bytes that the inside of a C string or character stands for.
pub(crate) fn unescape(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        if byte != b'\\' {
            bytes.push(byte);
        } else if let [b'\\' | b'\'' | b'"' | b'?', ..] = text {
            bytes.extend(text.split_off_first());
        } else {
            let (value, length) = escape(text, usize::MAX)?;
            if text[0].eq_ignore_ascii_case(&b'u') {
                bytes.extend(char::from_u32(value)?.encode_utf8(&mut [0; 4]).bytes());
            } else {
                bytes.push(value.try_into().ok()?);
            }
            text = &text[length..];
        }
    }
    Some(bytes)
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn first_piece(text: &[u8], language: Language) -> (Kind, usize) {
    match (text, language) {
        ([b'/', b'*', ..], _) => match comment_length(text, language == Language::Rust) {
            Some(length) => (Kind::Comment, length),
            None => (Kind::UnclosedComment, text.len()),
        },
        ([b'/', b'/', ..], Language::C | Language::CSharp | Language::Rust) => {
            (Kind::Comment, line_end(text, 0))
        }
        ([b'@', b'"', ..], Language::CSharp) => {
            // A doubled quote stands for one.
            let mut end = 1;
            while text.get(end) == Some(&b'"') {
                end = past(text, end + 1, b"\"").unwrap_or(text.len());
            }
            (Kind::Literal, end)
        }
        ([b'\'', first, ..], Language::Rust) if is_word(*first) => {
            let end = run_end(text, 1, is_word);
            if text.get(end) == Some(&b'\'') { (Kind::Literal, end + 1) } else { (Kind::Word, end) }
        }
        ([b'"' | b'\'', ..], _) => {
            (Kind::Literal, quoted_length(text, language == Language::Rust && text[0] == b'"'))
        }
        ([first, ..], _) if is_word(*first) => word_or_raw_string(text, language),
        ([b' ' | b'\t'..=b'\r', ..], _) => (Kind::Space, 1),
        _ => (Kind::Mark(text[0]), 1),
    }
}

fn comment_length(text: &[u8], nests: bool) -> Option<usize> {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 {
        match text.get(at..at + 2)? {
            b"*/" => (depth, at) = (depth - 1, at + 2),
            b"/*" if nests => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of the literal that starts `text`. One that is not closed ends with its line.
pub(crate) fn quoted_length(text: &[u8], spans_lines: bool) -> usize {
    let mut at = 1;
    loop {
        match &text[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            [] => return at,
            [b'\n', ..] if !spans_lines => return at,
            [byte, ..] if *byte == text[0] => return at + 1,
            _ => at += 1,
        }
    }
}

fn word_or_raw_string(text: &[u8], language: Language) -> (Kind, usize) {
    let end = run_end(text, 0, is_word);
    let raw_end = match (&text[..end], language) {
        (b"r" | b"br" | b"cr", Language::Rust) => {
            let quote = run_end(text, end, |byte| byte == b'#');
            let closer = [b"\"", &text[end..quote]].concat();
            (text.get(quote) == Some(&b'"')).then(|| past(text, quote + 1, &closer))
        }
        (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", Language::C) if text.get(end) == Some(&b'"') => {
            let open = run_end(text, end + 1, is_word);
            let closer = [b")", &text[end + 1..open], b"\""].concat();
            (text.get(open) == Some(&b'(')).then(|| past(text, open, &closer))
        }
        _ => None,
    };
    raw_end.map_or((Kind::Word, end), |end| (Kind::Literal, end.unwrap_or(text.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_ends_at_its_own_brace() {
        for (language, block) in [
            (Language::C, "{ '}' \"\\\"}\" /* } */ // }\n R\"x(\"})x\" {} }"),
            (Language::C, "{\n#error don't\n}"),
            (Language::FlexC, "{ // }"),
            (Language::CSharp, r#"{ @"\" + @"""}" }"#),
            (Language::Rust, "{ f::<'a>({ '}' }); r#\"\"}\"#; /* /* */ } */ \"\n}\" 'é' }"),
        ] {
            let text = format!("{block} }}");
            assert_eq!(block_end(text.as_bytes(), 0, language), Some(block.len()), "{block}");
        }
    }

    #[test]
    fn escapes_are_those_of_c() {
        assert_eq!(unescape(br"\a\n\x41\101\0\'\u00e9").unwrap(), "\x07\nAA\0'é".as_bytes());
        for bad in [r"\q", r"\x100", r"\400", r"\u12", "\\"] {
            assert_eq!(unescape(bad.as_bytes()), None, "{bad}");
        }
    }
}
