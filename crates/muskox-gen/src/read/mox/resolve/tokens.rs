//! Kinds of token and their rules. Every declaration of one name adds to one kind.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Command, ModeId, TokenInfo, TokenKind};

use super::resolver::Key;
use super::resolver::{Meaning, Resolver};
use crate::check;
use crate::model::{Name, Token, TokenRule};
use crate::read::mox::ast::{self, Declaration, DeclarationKind, Part, Pattern, Quoted, Symbol};
use crate::read::pattern::{Piece, Tail, Written};

/// The literal that is a pattern's whole text, if there is one.
fn only_literal(pattern: &Pattern) -> Option<&Quoted> {
    match pattern {
        Pattern::Plain(body) | Pattern::Before(body, _) => {
            body.first().filter(|first| body.len() == 1 && !first.is_regex)
        }
        Pattern::Eof | Pattern::Until(..) => None,
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn piece(&self, quoted: &Quoted) -> Piece {
        let Location { source, span } = quoted.origin;
        let mut piece = if quoted.is_regex {
            let inside = span.start + 1..span.start + 1 + quoted.text.len();
            Piece::regex(&quoted.text, Location::new(source, inside))
        } else {
            Piece::literal(quoted.bytes(self.grammar.options.bytes), quoted.origin)
        };
        piece.flags = quoted.flags;
        piece.flags.caseless |= self.caseless && !quoted.is_regex;
        piece
    }

    fn pieces(&self, quoted: &[Quoted]) -> Vec<Piece> {
        quoted.iter().map(|quoted| self.piece(quoted)).collect()
    }

    fn parts(&self, parts: &[Part]) -> Vec<Piece> {
        let piece = |part: &Part| match part {
            Part::Text(label, quoted) => {
                let mut piece = self.piece(quoted);
                piece.label.clone_from(label);
                piece
            }
            Part::Repeat(label) => Piece::repeating(label.clone()),
        };
        parts.iter().map(piece).collect()
    }

    pub(super) fn declare_patterns(&mut self, broken: &[Name]) {
        for (_, declaration) in self.declarations_by_mode() {
            if let DeclarationKind::Let(name, pieces) = &declaration.kind {
                self.patterns.define(name.clone(), self.pieces(pieces), self.diagnostics);
            }
        }
        broken.iter().for_each(|name| self.patterns.define_as_failed(name.clone()));
    }

    pub(super) fn add_token(&mut self, info: TokenInfo, origin: Location) -> Option<TokenKind> {
        self.make_room(self.grammar.tokens.len(), "kinds of token", origin)?;
        self.grammar.tokens.push(Token::new(info, origin));
        Some(TokenKind::new(self.grammar.tokens.len() - 1))
    }

    /// Declares the named tokens, and finds the literals that they stand for.
    pub(super) fn declare_tokens(&mut self) {
        let mut texts: BTreeMap<TokenKind, (Key, Vec<u8>)> = BTreeMap::new();
        for (mode, declaration) in self.declarations_by_mode() {
            let token = match &declaration.kind {
                DeclarationKind::Token(token) => token,
                DeclarationKind::Layout(layout) => {
                    layout.tokens.iter().for_each(|name| _ = self.declare_token(name, false));
                    continue;
                }
                DeclarationKind::Implied(name, _) => {
                    self.declare_token(name, false);
                    continue;
                }
                _ => continue,
            };
            for symbol in &token.kinds {
                let Symbol::Name(name) = symbol else { continue };
                let Some(kind) = self.declare_token(name, token.is_trivia) else { continue };
                let Some((pattern, origin)) = &token.pattern else { continue };
                let is_whole = !token.commands.iter().any(|it| matches!(it.0, ast::Command::More));
                let is_varied = match only_literal(pattern).filter(|_| is_whole) {
                    Some(literal) => {
                        let key = self.key(literal);
                        let text = literal.bytes(self.grammar.options.bytes);
                        self.literals
                            .named
                            .entry(key.clone())
                            .or_default()
                            .push((kind, mode, *origin));
                        texts.entry(kind).or_insert((key.clone(), text)).0 != key
                    }
                    None => !matches!(pattern, Pattern::Eof),
                };
                if is_varied {
                    self.literals.varied.entry(kind).or_insert(*origin);
                }
            }
        }
        for (kind, (_, text)) in texts {
            if !self.literals.varied.contains_key(&kind) {
                self.grammar.tokens[kind.index()].info.literal = String::from_utf8(text).ok();
            }
        }
    }

    fn declare_token(&mut self, name: &'a Name, is_trivia: bool) -> Option<TokenKind> {
        if let Some(&Meaning::Token(kind)) = self.names.get(&*name.text)
            && Some(kind) != self.grammar.error_token
        {
            return Some(kind);
        }
        let info = TokenInfo { is_trivia, ..TokenInfo::named(&name.text) };
        let kind = self.add_token(info, name.origin)?;
        self.define(name, Meaning::Token(kind))?;
        Some(kind)
    }

    pub(super) fn token_rules(&mut self) {
        for (mode, declaration) in self.declarations_by_mode() {
            let DeclarationKind::Token(token) = &declaration.kind else { continue };
            let commands = self.commands(token);
            for symbol in &token.kinds {
                self.token_rule(mode, declaration, token, symbol, &commands);
            }
        }
    }

    fn token_rule(
        &mut self,
        mode: ModeId,
        declaration: &Declaration,
        token: &ast::Token,
        symbol: &Symbol,
        commands: &[Command],
    ) -> Option<()> {
        let kind = match symbol {
            Symbol::Name(name) => match *self.names.get(&*name.text)? {
                Meaning::Token(kind) => kind,
                Meaning::Rule(_) => return None,
            },
            Symbol::Literal(literal) => self.literal_kind(literal)?,
        };
        self.describe_token(kind, declaration, token.is_trivia, symbol.origin());
        let (pattern, origin) = match (&token.pattern, symbol) {
            (Some(pattern), _) => pattern.clone(),
            (None, Symbol::Literal(literal)) => {
                (Pattern::Plain(vec![literal.clone()]), literal.origin)
            }
            (None, Symbol::Name(_)) => {
                let message = "a token with no pattern is never matched, so it runs no command";
                let at = token.commands.first()?.1;
                return self.fail(Diagnostic::error("invalid-command", message).at(at));
            }
        };
        let is_everywhere =
            self.modes.in_default.contains(&mode) || self.grammar.options.first_match;
        if let Some(literal) = only_literal(&pattern).filter(|_| is_everywhere) {
            self.literals.lexed.insert((self.key(literal), kind));
        }
        let is_literal =
            matches!(&pattern, Pattern::Plain(body) if body.iter().all(|piece| !piece.is_regex));
        let written = match &pattern {
            Pattern::Eof => None,
            Pattern::Plain(body) => Some((self.pieces(body), Tail::None)),
            Pattern::Before(body, context) => {
                Some((self.pieces(body), Tail::Before(self.pieces(context))))
            }
            Pattern::Until(body, closer, nested) => Some((
                self.parts(body),
                Tail::Until { closer: self.parts(closer), nested: *nested },
            )),
        };
        let pattern = match written.map(|(body, tail)| Written { body, tail }) {
            Some(written) => Some(self.patterns.pattern(&written, self.diagnostics)?),
            None => None,
        };
        let rule = TokenRule { kind, pattern, commands: commands.to_vec(), origin };
        self.add_token_rule(mode, rule, is_literal);
        Some(())
    }

    /// Adds what one of a token's declarations says of it.
    fn describe_token(
        &mut self,
        kind: TokenKind,
        from: &Declaration,
        is_trivia: bool,
        at: Location,
    ) {
        let token = &mut self.grammar.tokens[kind.index()];
        token.docs.extend_from_slice(&from.docs);
        if let Some(description) = &from.description {
            token.info.description = Some(description.string());
        }
        if let Some(class) = &from.highlight {
            token.highlight = Some(class.text.clone());
        }
        if token.origin == at {
            token.info.is_trivia = is_trivia;
        } else if token.info.is_trivia != is_trivia {
            let message =
                format!("`{}` is declared both as a token and as trivia", token.info.name);
            let error = Diagnostic::error("duplicate-name", message).at(at);
            let error = error.with_label(token.origin, "the first declaration");
            self.report(error.with_help("give one of them another name"));
        }
    }

    fn commands(&mut self, token: &'a ast::Token) -> Vec<Command> {
        let commands = token.commands.iter().filter_map(|(command, at)| {
            Some(match command {
                ast::Command::Push(name) => Command::Push { mode: self.mode(name)? },
                ast::Command::Pop => Command::Pop,
                ast::Command::Begin(name) => Command::Begin { mode: self.mode(name)? },
                ast::Command::More if matches!(token.pattern, Some((Pattern::Eof, _))) => {
                    let message = "no token follows the end of input, so `more` has none to start";
                    return self.fail(Diagnostic::error("invalid-command", message).at(*at));
                }
                ast::Command::More => Command::More,
                ast::Command::Error(message) => Command::Error { message: message.string() },
                ast::Command::Call(name) => Command::Call { hook: self.hook(name)? },
            })
        });
        commands.collect()
    }

    /// The token that `symbol` names, which may be trivia.
    pub(super) fn any_token(&mut self, symbol: &Symbol) -> Option<TokenKind> {
        let name = match symbol {
            Symbol::Literal(literal) => return self.use_literal(literal),
            Symbol::Name(name) => name,
        };
        match self.names.get(&*name.text) {
            Some(&Meaning::Token(kind)) => Some(kind),
            Some(&rule) => {
                let message = format!("`{}` is a rule, and only a token can stand here", name.text);
                let error = Diagnostic::error("misused-name", message).at(name.origin);
                self.fail(error.with_label(self.origin_of(rule), "the rule"))
            }
            None if self.should_report(name) => {
                let tokens = self.names.iter().filter(|it| matches!(it.1, Meaning::Token(_)));
                self.fail(check::undefined("token", name, tokens.map(|it| it.0)))
            }
            None => None,
        }
    }

    /// The token that `symbol` names, which the parser must be able to see.
    pub(super) fn token(&mut self, symbol: &Symbol) -> Option<TokenKind> {
        let kind = self.any_token(symbol)?;
        let token = &self.grammar.tokens[kind.index()];
        if !token.info.is_trivia {
            return Some(kind);
        }
        let message = format!("`{}` is trivia, which the parser never sees", token.info.name);
        let error = Diagnostic::error("misused-name", message).at(symbol.origin());
        let error = error.with_label(token.origin, "declared with `skip`");
        self.fail(error.with_help("declare it with `token`, or leave it out here"))
    }
}
