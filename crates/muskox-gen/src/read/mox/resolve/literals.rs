//! Finds the token that a literal stands for.
//!
//! A literal is one kind in every mode: the token that is declared with exactly that text, or else
//! a kind of its own. Where that would accept other text too, or could be two kinds, it is refused.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{ModeId, TokenInfo, TokenKind};

use super::resolver::Key;
use super::resolver::Resolver;
use crate::model::{Ending, TokenRule};
use crate::read::mox::ast::Quoted;
use crate::read::mox::quote;
use crate::read::pattern::{Tail, Written, fold_case};

impl Resolver<'_> {
    pub(super) fn key(&self, literal: &Quoted) -> Key {
        let is_caseless = self.caseless || literal.flags.caseless;
        let folded = is_caseless.then(|| self.folded(literal)).flatten();
        folded.map_or_else(|| Key::Exact(literal.bytes(self.grammar.options.bytes)), Key::Caseless)
    }

    fn folded(&self, literal: &Quoted) -> Option<Vec<u8>> {
        let bytes = self.grammar.options.bytes;
        fold_case(&literal.bytes(bytes), bytes)
    }

    /// The key under which `literal` is declared: `"begin"` may refer to `"begin"i`.
    fn declared_key(&self, literal: &Quoted) -> Key {
        let key = self.key(literal);
        let named = &self.literals.named;
        let caseless =
            || self.folded(literal).map(Key::Caseless).filter(|it| named.contains_key(it));
        if named.contains_key(&key) { key } else { caseless().unwrap_or(key) }
    }

    /// The kind of a literal in a syntax rule. It gets a rule in the default mode if it has none.
    pub(super) fn use_literal(&mut self, literal: &Quoted) -> Option<TokenKind> {
        let kind = self.literal_kind(literal)?;
        let key = self.declared_key(literal);
        let is_caseless = matches!(key, Key::Caseless(_));
        if !self.literals.lexed.insert((key, kind)) {
            self.warn_of_context(literal, kind);
            return Some(kind);
        }
        if self.grammar.options.first_match {
            let message = "under `option first_match`, a literal must be declared";
            let help = format!("write `token \"{}\";` at its place in the order", literal.text);
            let error = Diagnostic::error("undeclared-literal", message).at(literal.origin);
            return self.fail(error.with_help(help));
        }
        let mut piece = self.piece(literal);
        piece.flags.caseless = is_caseless;
        let written = Written { body: vec![piece], tail: Tail::None };
        let pattern = Some(self.patterns.pattern(&written, self.diagnostics)?);
        let rule = TokenRule { kind, pattern, commands: Vec::new(), origin: literal.origin };
        self.add_token_rule(ModeId::DEFAULT, rule, true);
        Some(kind)
    }

    /// Warns, once, of a literal that means a named token which matches only before some context.
    fn warn_of_context(&mut self, literal: &Quoted, kind: TokenKind) {
        let name = &self.grammar.tokens[kind.index()].info.name;
        if name.starts_with('"') || !self.literals.used.insert(kind) {
            return;
        }
        let has_context = |rule: &TokenRule| {
            rule.pattern.as_ref().is_some_and(|it| matches!(it.ending, Ending::Before { .. }))
        };
        let mut rules = self.grammar.token_rules.iter().filter(|rule| rule.kind == kind);
        let Some(first) = rules.clone().next().filter(|_| rules.all(has_context)) else { return };
        let message = format!("this literal means `{name}`, which matches only before its context");
        let help = format!(
            "write `{name}` here if you mean that; to keep the two apart, write its text as a regex"
        );
        let warning = Diagnostic::warning("literal-with-context", message).at(literal.origin);
        self.report(
            warning.with_label(first.origin, "a token with exactly this text").with_help(help),
        );
    }

    pub(super) fn literal_kind(&mut self, literal: &Quoted) -> Option<TokenKind> {
        let key = self.declared_key(literal);
        if let Some(&kind) = self.literals.kinds.get(&key) {
            return kind;
        }
        let mut rules = self.literals.named.get(&key).cloned().unwrap_or_default();
        // Another mode may skip the same text.
        rules.retain(|&(kind, mode, _)| {
            !self.grammar.tokens[kind.index()].info.is_trivia || mode == ModeId::DEFAULT
        });
        let kind = match rules.first() {
            None => self.kind_of_its_own(literal, &key),
            Some(_) => self.named_kind(literal, &rules),
        };
        self.literals.kinds.insert(key, kind);
        kind
    }

    fn named_kind(
        &mut self,
        literal: &Quoted,
        rules: &[(TokenKind, ModeId, Location)],
    ) -> Option<TokenKind> {
        let name = |kind: TokenKind| &self.grammar.tokens[kind.index()].info.name;
        let (kind, _, origin) = rules[0];
        let (message, other, remark) = match rules.iter().find(|rule| rule.0 != kind) {
            Some(&(other, _, at)) => {
                let message =
                    format!("this literal could be `{}` or `{}`", name(kind), name(other));
                (message, at, format!("and so is `{}`", name(other)))
            }
            None => {
                let Some(&at) = self.literals.varied.get(&kind) else { return Some(kind) };
                let message = format!("this literal is only one spelling of `{}`", name(kind));
                (message, at, "and also this".to_owned())
            }
        };
        let error = Diagnostic::error("ambiguous-literal", message)
            .at(literal.origin)
            .with_label(origin, format!("`{}` is this text", name(kind)))
            .with_label(other, remark)
            .with_help("write the token's name in place of the literal");
        self.fail(error)
    }

    fn kind_of_its_own(&mut self, literal: &Quoted, key: &Key) -> Option<TokenKind> {
        if literal.text.is_empty() {
            let error = Diagnostic::error("empty-literal", "a token cannot be empty");
            let help = "to match nothing, write `()`, or make the rest optional with `?`";
            return self.fail(error.at(literal.origin).with_help(help));
        }
        let is_caseless = matches!(key, Key::Caseless(_));
        if let Some(folded) = self.folded(literal) {
            let first = self.literals.spellings.entry(folded);
            let (first, was_caseless) = *first.or_insert((literal.origin, is_caseless));
            if was_caseless != is_caseless {
                let message = "this literal is written both with and without the flag `i`";
                let error = Diagnostic::error("ambiguous-literal", message).at(literal.origin);
                let error = error.with_label(first, "the other spelling");
                return self.fail(error.with_help("write it the same way everywhere"));
            }
        }
        let text = literal.bytes(self.grammar.options.bytes);
        let info = TokenInfo::named(quote(&text));
        self.add_token(TokenInfo { literal: String::from_utf8(text).ok(), ..info }, literal.origin)
    }
}
