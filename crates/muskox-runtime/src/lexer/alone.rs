//! Lexes a piece of text by itself, for recovery to ask how it would be read.

use super::input::Input;
use super::matched::NoHooks;
use super::scanner::Scanner;
use crate::language::Language;
use crate::tokens::Lexeme;

/// The tokens, trivia included, and the number of errors. It starts in the first mode, and runs no hook.
pub(crate) fn lex_alone(language: &Language, text: &[u8]) -> (Vec<Lexeme>, usize) {
    let mut scanner = Scanner::new(language, Input::whole(text.into()));
    scanner.matcher.give_trivia();
    scanner.matcher.turn_off();
    let tokens = std::iter::from_fn(|| scanner.next(&mut NoHooks)).collect();
    (tokens, scanner.state.log.counts.errors)
}
