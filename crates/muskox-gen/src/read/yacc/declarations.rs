//! Reads the directives of a yacc file. Every one is followed, known to leave the language as it
//! is, or reported.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;

use super::file::{Class, Spelling, Use};
use super::reader::Reader;
use super::scan::Kind;
use crate::model::{Associativity, Method, Precedence};
use crate::read::code::Malformed;
use crate::read::dialect::{Dialect, is_among, is_gardens_point_directive, unsupported};

/// Directives about the generated C that take no argument.
const FLAGS: &str = "debug error-verbose fixed-output-files locations no-lines pure-parser \
    token-table verbose yacc";
/// Directives about the generated C that may take a string.
const SETTINGS: &str = "defines file-prefix header language name-prefix output require";

const NO_GLR: &str = "conflicts are settled as in an LR parser, so fewer sentences may parse, and \
    an ambiguous one may get another tree than `%dprec` or `%merge` would give";

impl Reader<'_> {
    /// Reads up to the first `%%`, and takes it.
    pub(super) fn declarations(&mut self) -> Result<(), Malformed> {
        loop {
            match &self.peek().kind {
                Kind::Rules => {
                    self.advance();
                    return Ok(());
                }
                Kind::Directive(name) => self.directive(name)?,
                Kind::Prologue(code) => {
                    self.advance();
                    self.file.code.push(*code);
                }
                Kind::Mark(b';') => _ = self.advance(),
                _ if self.is_at_rule() => return Err(self.expected("`%%` before the first rule")),
                _ => return Err(self.expected("a directive or `%%`")),
            }
        }
    }

    pub(super) fn directive(&mut self, name: &str) -> Result<(), Malformed> {
        let span = self.advance().span;
        match name {
            "token" | "term" => self.symbols(Some(Class::Token), None)?,
            "nterm" => self.symbols(Some(Class::Nonterminal), None)?,
            "type" => self.symbols(None, None)?,
            "left" => self.level(Some(Associativity::Left), span)?,
            "right" => self.level(Some(Associativity::Right), span)?,
            "nonassoc" | "binary" => self.level(Some(Associativity::Nonassoc), span)?,
            "precedence" => self.level(None, span)?,
            "default-prec" => self.has_default_precedence = true,
            "no-default-prec" => self.has_default_precedence = false,
            "start" => {
                let first = self.take_symbol().ok_or_else(|| self.expected("a rule's name"))?;
                self.starts.push(first);
                while let Some(start) = self.take_symbol() {
                    self.starts.push(start);
                }
            }
            "expect" | "expect-rr" => {
                let whole = self.location(span.cover(self.peek().span));
                let expected = Some((self.number()? as usize, whole));
                match name {
                    "expect" => self.file.expectations.shift_reduce = expected,
                    _ => self.file.expectations.reduce_reduce = expected,
                }
            }
            "define" => self.define()?,
            "union" | "code" => {
                self.take_spelling();
                let code = self.code()?;
                if name == "union" { &mut self.file.unions } else { &mut self.file.code }
                    .push(code);
            }
            "parse-param" | "param" | "lex-param" => {
                let mut parameters = vec![self.code()?];
                parameters.extend(std::iter::from_fn(|| self.take_code()));
                if name != "lex-param" {
                    self.file.parameters.append(&mut parameters);
                }
            }
            "initial-action" => self.file.initial_action = Some(self.code()?),
            "destructor" | "printer" => {
                self.code()?;
                while self.take_tag().is_some() || self.take_symbol().is_some() {}
            }
            "glr-parser" | "nondeterministic-parser" => self.glr(span),
            "skeleton" => {
                let whole = span.cover(self.peek().span);
                if self.take_string().is_some_and(|file| file.starts_with(b"glr")) {
                    self.glr(whole);
                }
            }
            _ if is_among(FLAGS, name) => {}
            _ if is_among(SETTINGS, name) => {
                self.take_mark(b'=');
                self.take_string();
            }
            _ if is_gardens_point_directive(name) => match self.file.dialect {
                Dialect::GardensPoint if name.eq_ignore_ascii_case("importtokens") => {
                    self.unsupported(span, "declare those tokens with `%token`");
                }
                Dialect::GardensPoint => {}
                _ => return Err(Malformed::new(span, format!("only GPPG has `%{name}`"))),
            },
            "prec" | "empty" | "dprec" | "merge" | "?" => {
                return Err(Malformed::new(span, format!("`%{name}` belongs inside a rule")));
            }
            _ => return Err(Malformed::new(span, format!("there is no directive `%{name}`"))),
        }
        Ok(())
    }

    fn glr(&mut self, span: Span) {
        self.is_glr = true;
        let help =
            "to follow several readings, `muskox convert` it and mark where they part with `split`";
        self.diagnostics.push(unsupported(self.text, self.location(span), NO_GLR).with_help(help));
    }

    pub(super) fn code(&mut self) -> Result<Span, Malformed> {
        self.take_code().ok_or_else(|| self.expected("code in braces"))
    }

    pub(super) fn number(&mut self) -> Result<u32, Malformed> {
        self.take_number().ok_or_else(|| self.expected("a number"))
    }

    fn take_string(&mut self) -> Option<Vec<u8>> {
        self.take(|kind| match kind {
            Kind::Symbol(Spelling::String(text)) => Some(text.clone()),
            _ => None,
        })
    }

    fn level(&mut self, associativity: Option<Associativity>, span: Span) -> Result<(), Malformed> {
        self.precedence_levels += 1;
        let origin = self.location(span);
        let precedence = Precedence { level: self.precedence_levels, associativity, origin };
        self.symbols(Some(Class::Token), Some(precedence))
    }

    /// Reads a list such as `<tag> NAME 300 "alias" OTHER <tag> LAST`.
    fn symbols(
        &mut self,
        class: Option<Class>,
        precedence: Option<Precedence>,
    ) -> Result<(), Malformed> {
        let mut tag = None;
        let mut is_empty = true;
        loop {
            tag = self.take_tag().or(tag);
            let Some(used) = self.take_symbol() else {
                return if is_empty { Err(self.expected("a symbol")) } else { Ok(()) };
            };
            is_empty = false;
            class.into_iter().for_each(|class| self.classify(&used, class));
            tag.into_iter().for_each(|tag| self.set_tag(&used, tag));
            let number = if class == Some(Class::Token) { self.take_number() } else { None };
            let symbol = &mut self.file.symbols[used.symbol.index()];
            if self.file.dialect != Dialect::GardensPoint {
                symbol.number = number.or(symbol.number);
            }
            if let Some(precedence) = precedence {
                let is_repeated = symbol.precedence.replace(precedence).is_some();
                if is_repeated && self.file.dialect != Dialect::GardensPoint {
                    let message = format!("`{}` already has a precedence", symbol.spelling);
                    self.error("bad-declaration", used.origin, message);
                }
            }
            if class == Some(Class::Token) && self.text[used.origin.start] != b'"' {
                self.alias(&used, precedence.is_some());
            }
        }
    }

    /// Reads the string after a token's name. In a level, that is an alias only to GPPG.
    fn alias(&mut self, used: &Use, is_in_level: bool) {
        let is_gppg = self.file.dialect == Dialect::GardensPoint;
        let Kind::Symbol(next) = &self.peek().kind else { return };
        let is_own = self.aliases.get(next) == Some(&&self.file.symbol(used.symbol).spelling);
        if is_in_level && !(is_gppg && is_own) {
            return;
        }
        let alias = self.take_string();
        if is_gppg {
            self.take_number();
        }
        let symbol = &mut self.file.symbols[used.symbol.index()];
        symbol.alias = symbol.alias.take().or(alias);
    }

    fn set_tag(&mut self, used: &Use, tag: Span) {
        let symbol = &mut self.file.symbols[used.symbol.index()];
        let earlier = &self.text[*symbol.tag.get_or_insert(tag)];
        if *earlier != self.text[tag] && self.file.dialect != Dialect::GardensPoint {
            let message = format!("`{}` already has the type {}", symbol.spelling, quoted(earlier));
            self.error("bad-declaration", used.origin, message);
        }
    }

    fn define(&mut self) -> Result<(), Malformed> {
        let variable = match self.take_spelling() {
            Some(Spelling::Name(name)) => name.as_bytes(),
            Some(Spelling::String(name)) => name,
            _ => return Err(self.expected("the name of a variable")),
        };
        let span = self.peek().span;
        let code = self.take_code();
        let value = match code {
            Some(code) => self.text[code].trim_ascii(),
            None => match self.take_spelling() {
                Some(Spelling::Name(word)) => word.as_bytes(),
                Some(Spelling::String(text) | Spelling::Character(text)) => text,
                None => b"",
            },
        };
        match (variable, value) {
            (b"lr.type", b"lalr") => self.file.method = Method::Lalr,
            (b"lr.type", b"ielr") => self.file.method = Method::Ielr,
            (b"lr.type", b"canonical-lr") => self.file.method = Method::Canonical,
            (b"lr.type", _) => {
                return Err(Malformed::new(span, "`lr.type` is `lalr`, `ielr` or `canonical-lr`"));
            }
            (b"api.token.prefix", _) => {
                self.file.token_prefix = String::from_utf8_lossy(value).into_owned();
            }
            (b"api.value.type", _) => self.file.value_type = code,
            _ => {}
        }
        Ok(())
    }
}
