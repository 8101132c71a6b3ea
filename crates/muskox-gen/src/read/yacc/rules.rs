//! Reads the rules of a yacc file, and makes an empty rule of each mid-rule action.

use muskox_runtime::source::Span;

use super::file::{Class, Production, Spelling, Use};
use super::reader::Reader;
use super::scan::Kind;
use crate::read::code::Malformed;

/// An action that ends its alternative, unless something follows it.
struct Action {
    code: Span,
    tag: Option<Span>,
    label: Option<String>,
    origin: Span,
}

impl Reader<'_> {
    /// Reads from the first `%%` to the end.
    pub(super) fn rules(&mut self) -> Result<(), Malformed> {
        let mut first = None;
        loop {
            match &self.peek().kind {
                Kind::End(epilogue) => {
                    let first = first.ok_or_else(|| self.expected("a rule"))?;
                    if self.starts.is_empty() {
                        self.starts.push(first);
                    }
                    self.file.code.extend(*epilogue);
                    self.give_default_precedence();
                    return Ok(());
                }
                Kind::Directive(name) => self.directive(name)?,
                Kind::Mark(b';') => _ = self.advance(),
                Kind::Symbol(name) if self.is_at_rule() => {
                    _ = first.get_or_insert(self.rule(name)?)
                }
                Kind::Symbol(Spelling::Name(name)) => {
                    let message = format!("expected `:` after `{name}`, which starts a rule");
                    return Err(Malformed::new(self.peek().span, message));
                }
                _ => return Err(self.expected("a rule")),
            }
        }
    }

    fn rule(&mut self, name: &Spelling) -> Result<Use, Malformed> {
        let origin = self.advance().span;
        let left = Use { symbol: self.intern(name, origin), label: self.take_label(), origin };
        let symbol = &mut self.file.symbols[left.symbol.index()];
        if symbol.class.is_none() {
            symbol.origin = origin;
        }
        self.classify(&left, Class::Nonterminal);
        loop {
            let opener = self.advance().span;
            self.alternative(&left, opener)?;
            // yacc lets `;` stand between the alternatives of one rule.
            while self.take_mark(b';') {}
            if self.peek().kind != Kind::Mark(b'|') {
                return Ok(left);
            }
        }
    }

    fn alternative(&mut self, left: &Use, opener: Span) -> Result<(), Malformed> {
        let all = self.tokens;
        let mut right = Vec::new();
        let mut action = None;
        let mut precedence_of = None;
        let mut prec_token = None;
        let mut empty = None;
        loop {
            let span = self.peek().span;
            if let Some(used) = self.take_symbol() {
                right.extend(action.take().map(|action| self.mid_rule(action)));
                right.push(Use { label: self.take_label(), ..used });
                continue;
            }
            match &self.peek().kind {
                Kind::Code(_) | Kind::Tag(_) | Kind::Mark(b'=') => {
                    right
                        .extend(action.replace(self.action()?).map(|action| self.mid_rule(action)));
                }
                Kind::Directive(name) if name == "empty" => empty = Some(self.advance().span),
                Kind::Directive(name) if name == "prec" => {
                    self.advance();
                    let token = self.take_symbol().ok_or_else(|| self.expected("a token"))?;
                    self.classify(&token, Class::Token);
                    prec_token = Some(token.origin);
                    if precedence_of.replace(token.symbol).is_some() {
                        self.error("bad-declaration", span, "an alternative has only one `%prec`");
                    }
                }
                Kind::Directive(name) if self.annotation(name)? => {}
                _ => break,
            }
        }
        if let Some(empty) = empty.filter(|_| !right.is_empty()) {
            self.error("bad-declaration", empty, "`%empty` marks an alternative that is not empty");
        }
        let taken = all[..all.len() - self.tokens.len()].iter().map(|token| token.span);
        self.file.productions.push(Production {
            left: left.clone(),
            right,
            precedence_of,
            prec_token,
            action: action.map(|action| action.code),
            origin: taken.reduce(Span::cover).unwrap_or(opener),
        });
        Ok(())
    }

    fn action(&mut self) -> Result<Action, Malformed> {
        // The oldest grammars write `= { … }`.
        self.take_mark(b'=');
        let tag = self.take_tag();
        let origin = self.peek().span;
        Ok(Action { code: self.code()?, tag, label: self.take_label(), origin })
    }

    /// Reads a directive that an alternative may hold, if `name` is one.
    fn annotation(&mut self, name: &str) -> Result<bool, Malformed> {
        if !matches!(name, "expect" | "expect-rr" | "dprec" | "merge" | "?") {
            return Ok(false);
        }
        let span = self.advance().span;
        let instead = match name {
            "?" => self.code().map(|_| "the predicate is taken to hold")?,
            "dprec" => self.number().map(|_| "only a GLR parser chooses between two parses")?,
            "merge" => {
                self.take_tag().ok_or_else(|| self.expected("a function's name in `<>`"))?;
                "only a GLR parser merges two parses"
            }
            _ => self.number().map(|_| "conflicts are counted only for the whole grammar")?,
        };
        self.unsupported(span, instead);
        Ok(true)
    }

    fn mid_rule(&mut self, Action { code, tag, label, origin }: Action) -> Use {
        self.mid_rules += 1;
        let id = self.intern(&Spelling::Name(format!("$@{}", self.mid_rules)), origin);
        let symbol = &mut self.file.symbols[id.index()];
        symbol.class = Some(Class::MidRule);
        symbol.tag = tag;
        let left = Use { symbol: id, label, origin };
        self.file.productions.push(Production {
            left: left.clone(),
            right: Vec::new(),
            precedence_of: None,
            prec_token: None,
            action: Some(code),
            origin,
        });
        left
    }

    /// This waits for the end, since a token may be declared after a rule that uses it.
    fn give_default_precedence(&mut self) {
        let is_token =
            |used: &&Use| self.file.symbols[used.symbol.index()].class == Some(Class::Token);
        for production in &mut self.file.productions {
            if self.has_default_precedence && production.precedence_of.is_none() {
                production.precedence_of =
                    production.right.iter().rfind(is_token).map(|u| u.symbol);
            }
        }
    }
}
