//! Reads the first section of a lex file: named patterns, start conditions, directives and code.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, Span};

use super::file::Condition;
use super::reader::Reader;
use super::reader::{continues_name, is_blank};
use crate::read::code::{self, Language, Malformed, run_end};
use crate::read::dialect::{Dialect, is_gardens_point_directive};

const CONDITION_LIMIT: usize = 2_000;

impl<'r> Reader<'r> {
    /// Reads up to the first `%%`, and takes its line.
    pub(super) fn definitions(&mut self) -> Result<(), Malformed> {
        loop {
            match self.rest() {
                [] => {
                    let message = "the file ends before the `%%` that starts its rules";
                    return Err(Malformed::new(
                        Span::at(self.text.trim_ascii_end().len()),
                        message,
                    ));
                }
                [b'%', b'%', ..] => {
                    self.take_line();
                    return Ok(());
                }
                [b'%', b'{', ..] => {
                    let code = self.code_block()?;
                    self.file.code.push(code);
                }
                [b'%', ..] => self.directive()?,
                [b'/', ..] if self.comment()? => {}
                [b'#', b'l', b'i', b'n', b'e', ..] | [b'\n', ..] => _ = self.take_line(),
                [first, ..] if is_blank(*first) => {
                    let code = self.indented_code()?;
                    self.file.code.extend(code);
                }
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.definition()?,
                _ => return Err(self.expected("a name, a directive or `%%`")),
            }
        }
    }

    fn definition(&mut self) -> Result<(), Malformed> {
        let span = self.word(continues_name);
        let name = String::from_utf8_lossy(&self.text[span]).into_owned();
        self.at = run_end(self.text, self.at, is_blank);
        let mut body = self.take_line();
        if self.file.dialect != Dialect::Gnu {
            // These dialects let a comment follow, where flex takes it for part of the pattern.
            let end = body.start + pattern_length(&self.text[body]);
            let after = run_end(self.text, end, is_blank);
            if let [b'/', b'/' | b'*', ..] = self.text[after..] {
                self.at = after;
                body.end = end;
            }
        }
        body.end = body.start + self.text[body].trim_ascii_end().len();
        if body.is_empty() {
            return Err(Malformed::new(span, format!("expected a pattern after `{name}`")));
        }
        if self.file.definitions.contains_key(&name) {
            return Err(Malformed::new(span, format!("`{name}` is defined twice")));
        }
        self.file.definitions.insert(name, body);
        Ok(())
    }

    fn directive(&mut self) -> Result<(), Malformed> {
        let start = self.at;
        self.at = run_end(self.text, start + 1, |byte| byte.is_ascii_alphabetic());
        let span = Span::new(start, self.at);
        let name = String::from_utf8_lossy(&self.text[start + 1..self.at]).to_ascii_lowercase();
        match name.as_str() {
            "option" => return self.options(),
            "top" => {
                self.at = run_end(self.text, self.at, is_blank);
                if !self.rest().starts_with(b"{") {
                    return Err(self.expected("`{` after `%top`"));
                }
                let open = self.at;
                self.at = code::block_end(self.text, open, Language::from(self.file.dialect))
                    .ok_or_else(|| Malformed::unclosed(open, "{", "}"))?;
                self.file.code.push(Span::new(open + 1, self.at - 1));
                return Ok(());
            }
            // The single letters are the table sizes of AT&T lex.
            "array" | "pointer" | "a" | "c" | "e" | "k" | "n" | "o" | "p" | "r" => {}
            _ if self.file.dialect == Dialect::GardensPoint
                && is_gardens_point_directive(&name) =>
            {
                if name == "usercharpredicate" {
                    self.unsupported(span, "it needs C#, so no pattern may use its name");
                }
            }
            _ if name.starts_with(['s', 'x']) => return self.conditions(name.starts_with('x')),
            _ => return Err(Malformed::new(span, format!("there is no directive `%{name}`"))),
        }
        self.take_line();
        Ok(())
    }

    fn conditions(&mut self, is_exclusive: bool) -> Result<(), Malformed> {
        while self.is_before_list_item()? {
            let origin = self.word(continues_name);
            if origin.is_empty() {
                return Err(self.expected("the name of a start condition"));
            }
            let name = String::from_utf8_lossy(&self.text[origin]).into_owned();
            if self.file.condition(name.as_bytes()).is_some() {
                let warning =
                    Diagnostic::warning("bad-declaration", format!("`{name}` is declared twice"));
                let warning = warning.at(Location::new(self.file.source, origin));
                self.diagnostics.push(warning.with_note("the first declaration counts"));
                continue;
            }
            if self.file.conditions.len() == CONDITION_LIMIT {
                let message = format!("a file may have at most {CONDITION_LIMIT} start conditions");
                return Err(Malformed::new(origin, message).excessive());
            }
            self.file.conditions.push(Condition { name, is_exclusive, origin });
        }
        Ok(())
    }

    /// Moves to the next item of a list that ends with its line, and says whether there is one.
    pub(super) fn is_before_list_item(&mut self) -> Result<bool, Malformed> {
        loop {
            self.at = run_end(self.text, self.at, |byte| is_blank(byte) || byte == b',');
            if !self.comment()? {
                return Ok(!matches!(self.rest(), [] | [b'\n', ..]));
            }
        }
    }

    /// Takes a comment, if one comes next.
    pub(super) fn comment(&mut self) -> Result<bool, Malformed> {
        let start = self.at;
        self.at = match self.rest() {
            [b'/', b'*', ..] => code::past(self.text, start + 2, b"*/")
                .ok_or_else(|| Malformed::unclosed(start, "/*", "*/"))?,
            [b'/', b'/', ..] if self.file.dialect != Dialect::Gnu => {
                code::line_end(self.text, start)
            }
            _ => return Ok(false),
        };
        self.file.comments.push(Span::new(start, self.at));
        Ok(true)
    }

    /// Takes an indented line, and returns it unless it is blank or starts with a comment.
    pub(super) fn indented_code(&mut self) -> Result<Option<Span>, Malformed> {
        self.at = run_end(self.text, self.at, is_blank);
        // flex goes by lines, so this is a comment only if it ends before the indentation does.
        let mut lines = self.rest().split(|&byte| byte == b'\n');
        let closes = |line: &[u8]| code::past(line, 0, b"*/").is_some();
        let is_unindented = |line: &[u8]| line.first().is_some_and(|&byte| !is_blank(byte));
        let is_comment = self.rest().starts_with(b"/*")
            && (lines.next().is_some_and(closes)
                || lines.take_while(|line| !is_unindented(line)).any(closes));
        if is_comment && self.comment()? {
            self.at = run_end(self.text, self.at, is_blank);
        }
        let line = self.take_line();
        if self.text[line].starts_with(b"//") {
            self.file.comments.push(line);
            return Ok(None);
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Takes `%{`, and the lines up to one that starts with `%}`.
    pub(super) fn code_block(&mut self) -> Result<Span, Malformed> {
        let open = self.at;
        let mut closer = open + 2;
        loop {
            closer = code::past(self.text, closer, b"%}")
                .ok_or_else(|| Malformed::unclosed(open, "%{", "%}"))?;
            let before = self.text[open..closer - 2].iter().rfind(|&&byte| !is_blank(byte));
            if before == Some(&b'\n') || closer <= code::line_end(self.text, open) {
                self.at = closer;
                self.take_line();
                return Ok(Span::new(open + 2, closer - 2));
            }
        }
    }
}

/// The length of `line` up to its first blank outside quotes and brackets.
fn pattern_length(line: &[u8]) -> usize {
    let mut at = 0;
    let mut is_in_class = false;
    while let Some(&byte) = line.get(at).filter(|&&byte| is_in_class || !is_blank(byte)) {
        is_in_class = byte == b'[' || is_in_class && byte != b']';
        at += match byte {
            b'\\' => 2,
            b'"' if !is_in_class => code::quoted_length(&line[at..], false),
            _ => 1,
        };
    }
    at.min(line.len())
}
