//! The cursor over one file's lexemes, and how it recovers from a mistake.

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::source::{Location, SourceId, Span};

use crate::model::{Name, SymbolMark};
use crate::read::mox::ast::{Quoted, Symbol};
use crate::read::mox::scan::{Kind, Lexeme};

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub source: SourceId,
    pub lexemes: &'a [Lexeme],
    pub at: usize,
    /// How many terms are open around the cursor.
    pub depth: usize,
    pub broken: Vec<Name>,
    pub symbols: Vec<SymbolMark>,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

/// A mistake that has been reported.
pub(super) struct Reported;

pub(super) type Parsed<T> = Result<T, Reported>;

impl<'a> Parser<'a> {
    pub fn peek(&self, ahead: usize) -> &'a Lexeme {
        &self.lexemes[(self.at + ahead).min(self.lexemes.len() - 1)]
    }

    pub fn text(&self, ahead: usize) -> &'a str {
        &self.text[self.peek(ahead).span]
    }

    pub fn is(&self, text: &str) -> bool {
        self.text(0) == text
    }

    pub fn is_word(&self, ahead: usize) -> bool {
        self.peek(ahead).kind == Kind::Word
    }

    /// Whether the cursor is at a word that a `(` touches.
    pub fn is_call(&self) -> bool {
        self.is_word(0) && self.text(1) == "(" && self.touches_next()
    }

    pub fn touches_next(&self) -> bool {
        self.peek(0).span.end == self.peek(1).span.start
    }

    pub fn here(&self) -> Location {
        Location::new(self.source, self.peek(0).span)
    }

    pub fn previous_end(&self) -> Location {
        let end = self.at.checked_sub(1).map_or(0, |previous| self.lexemes[previous].span.end);
        Location::new(self.source, Span::at(end))
    }

    /// From `start` to the last lexeme taken. If none was taken, the empty place at `start`.
    pub fn since(&self, start: Location) -> Location {
        let end = self.previous_end().span.end.max(start.span.start);
        Location::new(self.source, start.span.start..end)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Parsed<T> {
        self.diagnostics.push(error);
        Err(Reported)
    }

    pub fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        self.unexpected(what).map_or(Err(Reported), |error| self.fail(error))
    }

    /// The error for the lexeme at the cursor, unless the scanner has reported one.
    pub fn unexpected(&self, what: &str) -> Option<Diagnostic> {
        let (found, at) = match self.peek(0).kind {
            Kind::Invalid => return None,
            Kind::End => ("the end of the file".to_owned(), self.previous_end()),
            _ => (quoted(self.text(0).as_bytes()), self.here()),
        };
        Some(syntax_error(format!("expected {what}, found {found}"), at))
    }

    /// Takes the closer of the bracket at `opener`.
    pub fn close(&mut self, closer: &str, opener: Location) -> Parsed<()> {
        if self.eat(closer) {
            return Ok(());
        }
        let error = self.unexpected(&format!("`{closer}`")).ok_or(Reported)?;
        self.fail(error.with_label(opener, "to close this"))
    }

    /// Takes a `;`. One that is missing at the end of a line is reported and imagined.
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        let follows = self.is_declaration() || self.is("}") || self.peek(0).kind == Kind::End;
        let word_starts_line = self.peek(0).starts_line && self.is_word(0);
        if !follows && !word_starts_line {
            return self.expected("`;`");
        }
        let at = self.previous_end();
        let error = syntax_error("a `;` is missing here", at).with_edit(at, ";");
        self.diagnostics.push(error);
        Ok(())
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        if !self.is_word(0) {
            return self.expected(what);
        }
        let name = Name { text: self.text(0).to_owned(), origin: self.here() };
        self.at += 1;
        Ok(name)
    }

    pub fn literal(&mut self, what: &str) -> Parsed<Quoted> {
        match &self.peek(0).kind {
            Kind::Quoted(literal) if !literal.is_regex => {
                self.at += 1;
                Ok(literal.clone())
            }
            _ => self.expected(what),
        }
    }

    pub fn is_symbol(&self) -> bool {
        (self.is_word(0) && !self.is_declaration()) || self.text(0).starts_with('"')
    }

    pub fn symbol(&mut self) -> Parsed<Symbol> {
        const WHAT: &str = "a token's name or a literal";
        if self.is_word(0) {
            self.name(WHAT).map(Symbol::Name)
        } else {
            self.literal(WHAT).map(Symbol::Literal)
        }
    }

    /// One or more `element`s with commas between them.
    pub fn commas<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = vec![element(self)?];
        while self.eat(",") {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    pub fn parenthesised<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opener = self.here();
        self.expect("(")?;
        let value = inside(self)?;
        self.close(")", opener)?;
        Ok(value)
    }

    /// Whether the cursor is at `#[` and this word.
    pub fn is_attribute(&self, word: &str) -> bool {
        self.is("#") && self.text(1) == "[" && self.text(2) == word
    }

    pub fn is_mistake(&self) -> bool {
        self.is_attribute("error")
    }

    /// Whether what follows can only be the start of a declaration.
    pub fn is_declaration(&self) -> bool {
        let is_parameter = |&ahead: &usize| self.is_word(ahead) || self.text(ahead) == ",";
        match self.text(0) {
            "#" => self.text(1) == "[" && !self.is_mistake(),
            _ if !self.is_word(0) => false,
            _ if self.is_call() => {
                let end = 2 + (2..).take_while(is_parameter).count();
                self.text(end) == ")" && matches!(self.text(end + 1), "=" | "|=")
            }
            "token" | "skip" | "let" | "override" if self.is_word(1) && self.text(2) == "=" => true,
            "mode" if self.is_word(1) && matches!(self.text(2), "{" | "inherits") => true,
            _ => matches!(self.text(1), "=" | "|="),
        }
    }

    /// Passes the rest of the declaration that began at `start`, and remembers its words.
    pub fn recover(&mut self, start: usize, in_mode: bool) {
        let failed_at = std::mem::replace(&mut self.at, start);
        let mut open_blocks = 0_usize;
        self.depth = 0;
        while self.peek(0).kind != Kind::End {
            let text = self.text(0);
            let is_past = self.at >= failed_at;
            let is_next = (self.peek(0).starts_line && self.is_declaration())
                || (in_mode && open_blocks == 0 && text == "}");
            let is_in_mode = open_blocks > 0 && &self.text[self.lexemes[start].span] == "mode";
            if is_past && is_next && !is_in_mode && self.at > start {
                return;
            }
            if self.is_word(0) {
                self.broken.push(Name { text: text.to_owned(), origin: self.here() });
            }
            self.at += 1;
            match text {
                "{" => open_blocks += 1,
                "}" => open_blocks = open_blocks.saturating_sub(1),
                ";" if is_past && open_blocks == 0 && self.peek(0).starts_line => return,
                _ => {}
            }
        }
    }
}

pub(super) fn syntax_error(message: impl Into<String>, at: Location) -> Diagnostic {
    Diagnostic::error("grammar-syntax", message).at(at)
}
