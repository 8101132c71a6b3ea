//! Splits a `.mox` file into lexemes. No word is a keyword here: the parser decides by position.

use std::ops::Range;

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::source::{Location, SourceId, Span};

use super::ast::Quoted;
use super::literal;
use crate::check::ERROR_LIMIT;
use crate::read::pattern::{Flags, syntax_bytes};

#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
    /// The doc comment before it.
    pub docs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Punctuation,
    Quoted(Quoted),
    /// Text whose mistake has been reported.
    Invalid,
    End,
}

/// The lexemes of `text`. The last one is [`Kind::End`].
pub(super) fn scan(text: &str, source: SourceId, diagnostics: &mut Vec<Diagnostic>) -> Vec<Lexeme> {
    let limit = diagnostics.len() + ERROR_LIMIT;
    let at = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let mut scanner = Scanner { text, source, at, diagnostics };
    let mut lexemes: Vec<Lexeme> = Vec::new();
    loop {
        let previous_end = scanner.at;
        let docs = scanner.skip_trivia();
        let start = scanner.at;
        let starts_line = lexemes.is_empty() || text[previous_end..start].contains('\n');
        let is_over = start == text.len() || scanner.diagnostics.len() > limit;
        let kind = if is_over { Kind::End } else { scanner.lexeme() };
        lexemes.push(Lexeme { kind, span: Span::new(start, scanner.at), starts_line, docs });
        if is_over {
            return lexemes;
        }
    }
}

struct Scanner<'a> {
    text: &'a str,
    source: SourceId,
    at: usize,
    diagnostics: &'a mut Vec<Diagnostic>,
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn fail(&mut self, range: Range<usize>, message: impl Into<String>, help: &str) -> Kind {
        let mut error =
            Diagnostic::error("grammar-syntax", message).at(Location::new(self.source, range));
        error.help = Some(help.to_owned()).filter(|help| !help.is_empty());
        self.diagnostics.push(error);
        Kind::Invalid
    }

    /// Passes white space and comments, and returns the lines of the doc comments among them.
    fn skip_trivia(&mut self) -> Vec<String> {
        let mut docs = Vec::new();
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("//") {
                let line = self.take_while(|c| c != '\n' && c != '\r');
                if let Some(doc) = line.strip_prefix("///").filter(|doc| !doc.starts_with('/')) {
                    docs.push(doc.strip_prefix(' ').unwrap_or(doc).trim_end().to_owned());
                }
            } else if let Some(comment) = self.rest().strip_prefix("/*") {
                let length = comment.find("*/").map(|length| length + 4);
                if length.is_none() {
                    self.fail(self.at..self.at + 2, "this comment is never closed", "");
                }
                self.at += length.unwrap_or(comment.len() + 2);
            } else {
                return docs;
            }
        }
    }

    fn lexeme(&mut self) -> Kind {
        let start = self.at;
        let rest = self.rest();
        match rest.chars().next().unwrap_or_default() {
            '"' => self.literal(),
            '/' => self.regex(),
            '-' | '|' if rest.starts_with("->") || rest.starts_with("|=") => {
                self.at += 2;
                Kind::Punctuation
            }
            '=' | ';' | '|' | ',' | ':' | '?' | '*' | '+' | '@' | '#' | '%' | '(' | ')' | '['
            | ']' | '{' | '}' => {
                self.at += 1;
                Kind::Punctuation
            }
            first if is_word(first) => match self.take_while(is_word) {
                word if !word.is_ascii() => self.fail(
                    start..self.at,
                    "a name can hold only ASCII letters, digits and `_`",
                    "",
                ),
                _ if first.is_ascii_digit() => Kind::Number,
                _ => Kind::Word,
            },
            first @ ('\'' | '‘' | '“') => {
                let inside = &rest[first.len_utf8()..];
                let end = inside.char_indices().find(|(_, c)| "'’”\n".contains(*c));
                let end = end.filter(|(_, closer)| *closer != '\n');
                self.at += first.len_utf8() + end.map_or(0, |(at, closer)| at + closer.len_utf8());
                self.fail(start..self.at, "a literal is written in plain double quotes", "")
            }
            other => {
                self.at += other.len_utf8();
                let found = quoted(&rest.as_bytes()[..other.len_utf8()]);
                let help = "to match text, put it in a \"literal\" or a /regex/";
                self.fail(start..self.at, format!("{found} has no meaning in a grammar"), help)
            }
        }
    }

    fn literal(&mut self) -> Kind {
        let start = self.at;
        let inside = &self.rest()[1..];
        let mut is_escaped = false;
        let end = inside.find(|c| {
            let ends = c == '\n' || (c == '"' && !is_escaped);
            is_escaped = c == '\\' && !is_escaped;
            ends
        });
        let Some(length) = end.filter(|&end| inside[end..].starts_with('"')) else {
            self.take_while(|c| c != '\n');
            let help = "a literal ends on its line; inside it, write `\\\"`, `\\\\` and `\\n`";
            return self.fail(start..start + 1, "this literal is never closed", help);
        };
        let kind = self.finish_quoted(length, false);
        match literal::unescape(&inside[..length], false) {
            Ok(_) => kind,
            Err(bad) => {
                let help = r#"the escapes are \n \r \t \0 \\ \" \x7F and \u{20AC}"#;
                let range = start + 1 + bad.start..start + 1 + bad.end;
                self.fail(range, "this is not an escape", help)
            }
        }
    }

    fn regex(&mut self) -> Kind {
        let start = self.at;
        let inside = &self.rest()[1..];
        let slashes = |has_comments| {
            syntax_bytes(inside.as_bytes(), has_comments)
                .filter(|&(at, _)| inside.as_bytes()[at] == b'/')
        };
        let is_one_line = |end: &usize| !inside[..*end].contains('\n');
        let is_verbose =
            |end: &usize| inside[end + 1..].chars().take_while(|&c| is_word(c)).any(|c| c == 'x');
        let closer = |has_comments| slashes(has_comments).find(|it| !it.1).map(|(at, _)| at);
        // The flag that allows comments comes last, so they are a second reading.
        let after_comments = || closer(true).filter(is_verbose);
        // If a class is never closed, the regex's own error says so.
        let in_open_class = || slashes(false).next().map(|(at, _)| at).filter(is_one_line);
        let plain = closer(false).filter(|end| is_one_line(end) || is_verbose(end));
        match plain.or_else(after_comments).or_else(in_open_class) {
            Some(length) => self.finish_quoted(length, true),
            None => {
                self.take_while(|c| c != '\n');
                let help = "a regex ends on its line, unless it has the flag `x`";
                self.fail(start..start + 1, "this regex is never closed", help)
            }
        }
    }

    /// Passes a literal or regex with `length` bytes between its delimiters, and its flags.
    fn finish_quoted(&mut self, length: usize, is_regex: bool) -> Kind {
        let start = self.at;
        self.at += length + 2;
        let letters_start = self.at;
        let mut flags = Flags::default();
        let letters = self.take_while(is_word);
        for letter in letters.chars() {
            match letter {
                'i' => flags.caseless = true,
                's' if is_regex => flags.dot_all = true,
                'x' if is_regex => flags.verbose = true,
                _ => {
                    let help = match is_regex {
                        true => "the flags are `i`, `s` and `x`; a slash inside a regex is `\\/`",
                        false => "a literal's only flag is `i`; put a space before a name",
                    };
                    let message = format!("{} is not a flag", quoted(letters.as_bytes()));
                    let range = letters_start..self.at;
                    // If the closer was meant as a slash, the rest is still the regex.
                    self.take_while(|c| is_regex && c != ';' && !c.is_whitespace());
                    return self.fail(range, message, help);
                }
            }
        }
        let text = self.text[start + 1..][..length].to_owned();
        let origin = Location::new(self.source, start..self.at);
        Kind::Quoted(Quoted { is_regex, text, flags, origin })
    }
}
