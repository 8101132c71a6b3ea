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

const PARSER_CODES: [&str; 6] =
    ["syntax", "unexpected-end", "mistake", "too-ambiguous", "too-many-errors", "action-not-run"];

/// Whether the parser has a say in this language's tokens. The soft tokens of a lex file are no
/// keywords, but the choices of its actions.
pub fn needs_parse(language: &Language, is_lex_file: bool) -> bool {
    let tables = language.tables();
    let has_choices = is_lex_file && tables.tokens.iter().any(|token| token.soft.is_some());
    language.starts().len() > 0 && (has_choices || !tables.lexer.contextual.is_empty())
}

/// The tokens of `tree`. `guesses` are those that the lexer gives alone.
pub fn tokens(
    language: &Language,
    tree: &Tree<'_>,
    guesses: &Tokens,
    is_lex_file: bool,
) -> Vec<(TokenKind, Span)> {
    let tables = language.tables();
    let guesses = Vec::from_iter(guesses.iter());
    let names_of = |kind: TokenKind| tables.tokens[kind.index()].fallbacks();
    let names = Vec::from_iter(tables.tokens.iter().flat_map(|token| token.fallbacks()));
    let as_lexed = |token: Token<'_>| {
        if is_lex_file || !names.contains(&token.kind()) {
            return token.kind();
        }
        let guess = match guesses.binary_search_by_key(&token.span(), |guess| guess.span) {
            Ok(index) => Some(guesses[index].kind),
            // A contextual token has put the guesses out of step.
            Err(_) => language.lexer(token.bytes()).next().map(|it| it.kind),
        };
        guess.filter(|&guess| names_of(guess).any(|it| it == token.kind())).unwrap_or(token.kind())
    };
    let is_lexed = |token: &Token<'_>| {
        !token.is_missing()
            && !tables.parser.is_implied(token.kind())
            && token.kind() != TokenKind::END
    };
    tree.tokens().filter(is_lexed).map(|token| (as_lexed(token), token.span())).collect()
}

/// The lexer's errors in `tree`. Where the parse has stopped counting, those of `guesses` follow.
pub fn errors(tree: &Tree<'_>, guesses: &[Diagnostic]) -> Vec<Diagnostic> {
    let limit = tree
        .errors()
        .iter()
        .find(|error| ["too-many-errors", "action-not-run"].contains(&&*error.code));
    let is_past = |error: &&Diagnostic| limit.is_some_and(|limit| error.location >= limit.location);
    let is_lexical = |error: &&Diagnostic| !PARSER_CODES.contains(&&*error.code);
    let before = tree.errors().iter().filter(is_lexical).filter(|error| !is_past(error));
    before.chain(guesses.iter().filter(is_past)).cloned().collect()
}
