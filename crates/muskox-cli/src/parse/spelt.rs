//! Reads an input that is tokens as the grammar spells them: `NUM '+' NUM`.

use std::collections::HashMap;

use muskox_gen::pipeline::Compilation;
use muskox_gen::read::yacc::{Meaning, Spelling};
use muskox_runtime::language::Language;
use muskox_runtime::source::{Span, mark_length};
use muskox_runtime::tables::TokenKind;
use muskox_runtime::tokens::Lexeme;

/// The kind of each spelling.
pub struct Spellings(HashMap<Vec<u8>, TokenKind>);

impl Spellings {
    pub fn new(compilation: &Compilation, language: &Language) -> Spellings {
        let mut kinds = HashMap::new();
        let tokens = language.tables().tokens.iter();
        for (index, token) in tokens.enumerate().skip(TokenKind::SKIPPED.index() + 1) {
            if language.tables().is_twin(TokenKind::new(index)) {
                continue;
            }
            let literal = token.literal.as_ref().map(|text| format!("{text:?}"));
            for spelling in literal.into_iter().chain([token.name.clone()]) {
                kinds.insert(spelling.into_bytes(), TokenKind::new(index));
            }
        }
        if let Some((file, lowered)) =
            compilation.input.as_ref().and_then(|input| input.yacc.as_ref())
        {
            for ((_, symbol), meaning) in file.symbols().zip(&lowered.meanings) {
                if let (Some(alias), &Meaning::Token(kind)) = (&symbol.alias, meaning) {
                    kinds.insert(Spelling::String(alias.clone()).to_string().into_bytes(), kind);
                }
            }
        }
        kinds.retain(|_, kind| *kind != TokenKind::END);
        Spellings(kinds)
    }

    /// A word that is no token is an error token.
    pub fn tokens(&self, text: &[u8]) -> impl Iterator<Item = Lexeme> {
        let mut offset = mark_length(text);
        std::iter::from_fn(move || {
            let start = text.len() - text[offset..].trim_ascii_start().len();
            offset = start + word_length(&text[start..])?;
            let kind = self.0.get(&text[start..offset]).copied().unwrap_or(TokenKind::ERROR);
            Some(Lexeme::new(kind, Span::new(start, offset)))
        })
    }
}

/// A word ends at white space, but only a line's end counts between its quotes.
fn word_length(text: &[u8]) -> Option<usize> {
    let mut quote = Some(*text.first()?).filter(|first| b"'\"".contains(first));
    let mut length = 1;
    while let Some(&byte) = text.get(length).filter(|&&byte| byte != b'\n') {
        match quote {
            None if byte.is_ascii_whitespace() => break,
            Some(_) if byte == b'\\' => length += 1,
            _ => quote = quote.filter(|&quote| quote != byte),
        }
        length += 1;
    }
    Some(length.min(text.len()))
}
