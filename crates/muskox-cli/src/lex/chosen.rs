//! The tokens of a grammar with contextual ones, which only a parse can find.
//!
//! Nothing else of the parse shows: no token that it supplied or inserted, no soft keyword as a
//! name, and none of its errors.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::language::Language;
use muskox_runtime::source::Span;
use muskox_runtime::tables::TokenKind;
use muskox_runtime::tokens::Tokens;
use muskox_runtime::tree::{Token, Tree};

const PARSER_CODES: [&str; 5] =
    ["syntax", "unexpected-end", "mistake", "too-ambiguous", "too-many-errors"];

/// Whether the parser has a say in this language's tokens.
pub fn needs_parse(language: &Language) -> bool {
    language.starts().len() > 0 && !language.tables().lexer.contextual.is_empty()
}

/// The tokens of `tree`. `guesses` are those that the lexer gives alone.
pub fn tokens(language: &Language, tree: &Tree<'_>, guesses: &Tokens) -> Vec<(TokenKind, Span)> {
    let tables = language.tables();
    let guesses = Vec::from_iter(guesses.iter());
    let name_of = |kind: TokenKind| tables.tokens[kind.index()].soft;
    let names = Vec::from_iter(tables.tokens.iter().filter_map(|token| token.soft));
    let as_lexed = |token: Token<'_>| {
        if !names.contains(&token.kind()) {
            return token.kind();
        }
        let guess = match guesses.binary_search_by_key(&token.span(), |guess| guess.span) {
            Ok(index) => Some(guesses[index].kind),
            // A contextual token has put the guesses out of step.
            Err(_) => language.lexer(token.bytes()).next().map(|it| it.kind),
        };
        guess.filter(|&guess| name_of(guess) == Some(token.kind())).unwrap_or(token.kind())
    };
    let is_lexed =
        |token: &Token<'_>| !token.is_missing() && !tables.parser.is_implied(token.kind());
    tree.tokens().filter(is_lexed).map(|token| (as_lexed(token), token.span())).collect()
}

/// The lexer's errors in `tree`. Where the parse has stopped counting, those of `guesses` follow.
pub fn errors(tree: &Tree<'_>, guesses: &[Diagnostic]) -> Vec<Diagnostic> {
    let limit = tree.errors().iter().find(|error| error.code == "too-many-errors");
    let is_past = |error: &&Diagnostic| limit.is_some_and(|limit| error.location >= limit.location);
    let is_lexical = |error: &&Diagnostic| !PARSER_CODES.contains(&&*error.code);
    let before = tree.errors().iter().filter(is_lexical).filter(|error| !is_past(error));
    before.chain(guesses.iter().filter(is_past)).cloned().collect()
}
