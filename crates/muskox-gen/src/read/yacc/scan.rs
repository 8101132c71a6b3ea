//! Splits a yacc file into tokens. Code is one token, and so is the epilogue.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;

use super::file::Spelling;
use crate::read::code::{self, Language, Malformed, run_end};
use crate::read::dialect::{self, Dialect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Symbol(Spelling),
    Number(u32),
    /// Without its `%`, and with `-` for `_`.
    Directive(String),
    /// `<type>`
    Tag(Span),
    /// `[name]`
    Label(String),
    /// `{ code }`
    Code(Span),
    /// `%{ code %}`
    Prologue(Span),
    /// The first `%%`.
    Rules,
    Mark(u8),
    /// The second `%%` or the end of the file, and the code after it.
    End(Option<Span>),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// The tokens, the last of which is [`Kind::End`], and the comments.
pub(super) fn scan(text: &[u8], dialect: Dialect) -> Result<(Vec<Token>, Vec<Span>), Malformed> {
    let mut scanner = Scanner {
        text,
        dialect,
        at: muskox_runtime::source::mark_length(text),
        is_in_rules: false,
    };
    let mut tokens = Vec::new();
    let mut comments = Vec::new();
    loop {
        scanner.skip_trivia(&mut comments)?;
        let start = scanner.at;
        let kind = scanner.token()?;
        let is_last = matches!(kind, Kind::End(_));
        tokens.push(Token { kind, span: Span::new(start, scanner.at) });
        if is_last {
            return Ok((tokens, comments));
        }
    }
}

struct Scanner<'t> {
    text: &'t [u8],
    dialect: Dialect,
    at: usize,
    is_in_rules: bool,
}

fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')
}

impl Scanner<'_> {
    fn skip_trivia(&mut self, comments: &mut Vec<Span>) -> Result<(), Malformed> {
        loop {
            let start = self.at;
            self.at = match &self.text[start..] {
                // bison and GPPG both read a comma as a space.
                [b' ' | b'\t'..=b'\r' | b',', ..] => start + 1,
                [b'#', b'l', b'i', b'n', b'e', b' ', ..] => code::line_end(self.text, start),
                [b'/', b'/', ..] => code::line_end(self.text, start),
                [b'/', b'*', ..] => code::past(self.text, start + 2, b"*/")
                    .ok_or_else(|| Malformed::unclosed(start, "/*", "*/"))?,
                _ => return Ok(()),
            };
            if self.text[start] == b'/' {
                comments.push(Span::new(start, self.at));
            }
        }
    }

    fn token(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        Ok(match &self.text[start..] {
            [] => Kind::End(None),
            [b'%', b'%', ..] => {
                self.at += 2;
                match std::mem::replace(&mut self.is_in_rules, true) {
                    false => Kind::Rules,
                    true => Kind::End(Some(Span::new(self.at, self.text.len()))),
                }
            }
            [b'%', b'{', ..] => self.prologue()?,
            [b'%', b'?', ..] => {
                self.at += 2;
                Kind::Directive("?".to_owned())
            }
            [b'%', b'a'..=b'z' | b'A'..=b'Z', ..] => self.directive(),
            [b'{', ..] => {
                self.at = code::block_end(self.text, start, Language::from(self.dialect))
                    .ok_or_else(|| Malformed::unclosed(start, "{", "}"))?;
                Kind::Code(Span::new(start + 1, self.at - 1))
            }
            [b'<', ..] => self.tag()?,
            [b'[', ..] => self.label()?,
            [b'\'', ..] => Kind::Symbol(Spelling::Character(self.character()?)),
            [b'"', ..] => Kind::Symbol(Spelling::String(self.literal()?)),
            [b'_', b'(', b'"', ..] => self.translatable()?,
            [b'0'..=b'9', ..] => self.number()?,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.', ..] => {
                Kind::Symbol(Spelling::Name(self.name()))
            }
            [mark @ (b':' | b';' | b'|' | b'='), ..] => {
                self.at += 1;
                Kind::Mark(*mark)
            }
            _ => {
                let span = Span::new(start, run_end(self.text, start + 1, |b| b & 0xC0 == 0x80));
                let message = format!("{} has no meaning here", quoted(&self.text[span]));
                return Err(Malformed::new(span, message));
            }
        })
    }

    fn name(&mut self) -> String {
        let start = self.at;
        self.at = run_end(self.text, start, continues_name);
        String::from_utf8_lossy(&self.text[start..self.at]).into_owned()
    }

    fn directive(&mut self) -> Kind {
        self.at += 1;
        let name = self.name().replace('_', "-");
        let takes_the_line = dialect::is_gardens_point_directive(&name) || name == "output";
        if self.dialect == Dialect::GardensPoint && takes_the_line {
            self.at = code::line_end(self.text, self.at);
        }
        Kind::Directive(name)
    }

    fn number(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        let digits = self.name().to_ascii_lowercase();
        let (digits, radix) = digits.strip_prefix("0x").map_or((&*digits, 10), |hex| (hex, 16));
        u32::from_str_radix(digits, radix).map(Kind::Number).map_err(|_| {
            let span = Span::new(start, self.at);
            let word = quoted(&self.text[span]);
            Malformed::new(span, format!("{word} is neither a name nor a number of 32 bits"))
        })
    }

    fn prologue(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        let closer = code::pieces(self.text, start + 2, Language::from(self.dialect))
            .find(|piece| self.text[piece.span.start..].starts_with(b"%}"))
            .ok_or_else(|| Malformed::unclosed(start, "%{", "%}"))?;
        self.at = closer.span.start + 2;
        Ok(Kind::Prologue(Span::new(start + 2, closer.span.start)))
    }

    fn tag(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        let mut depth = 0;
        loop {
            match &self.text[self.at..] {
                [] => return Err(Malformed::unclosed(start, "<", ">")),
                [b'-', b'>', ..] => self.at += 1,
                [b'<', ..] => depth += 1,
                [b'>', ..] => depth -= 1,
                _ => {}
            }
            self.at += 1;
            if depth == 0 {
                return Ok(Kind::Tag(Span::new(start + 1, self.at - 1)));
            }
        }
    }

    fn label(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        self.at += 1;
        self.skip_trivia(&mut Vec::new())?;
        let name = self.name();
        self.skip_trivia(&mut Vec::new())?;
        if name.is_empty() || self.text.get(self.at) != Some(&b']') {
            return Err(Malformed::new(start..start + 1, "expected one name and `]` after `[`"));
        }
        self.at += 1;
        Ok(Kind::Label(name))
    }

    /// `_("text")`
    fn translatable(&mut self) -> Result<Kind, Malformed> {
        let start = self.at;
        self.at += 2;
        let text = self.literal()?;
        if self.text.get(self.at) != Some(&b')') {
            return Err(Malformed::unclosed(start, "_(", ")"));
        }
        self.at += 1;
        Ok(Kind::Symbol(Spelling::String(text)))
    }

    fn character(&mut self) -> Result<Vec<u8>, Malformed> {
        let start = self.at;
        let bytes = self.literal()?;
        if bytes.len() == 1 || str::from_utf8(&bytes).is_ok_and(|text| text.chars().count() == 1) {
            return Ok(bytes);
        }
        let message = "single quotes must hold one character; a longer token takes double quotes";
        Err(Malformed::new(start..self.at, message))
    }

    fn literal(&mut self) -> Result<Vec<u8>, Malformed> {
        let start = self.at;
        self.at += code::quoted_length(&self.text[start..], false);
        let quote = if self.text[start] == b'"' { "\"" } else { "'" };
        let inside = self.text[start + 1..self.at]
            .strip_suffix(quote.as_bytes())
            .ok_or_else(|| Malformed::unclosed(start, quote, quote))?;
        code::unescape(inside).ok_or_else(|| {
            Malformed::new(start..self.at, "this literal has an escape that C does not have")
        })
    }
}
