//! What sort of thing each token is, which tokens are brackets, and which keyword a word resembles.

use crate::tables::{Layout, Symbol, Tables, TokenInfo, TokenKind};

/// What sort of thing a token is, which decides how willingly a repair makes one up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A literal that is no word.
    Punctuation,
    /// A literal that is a word.
    Keyword,
    /// A token whose text varies.
    Value,
    /// A token of the layout filter.
    Layout,
}

pub(super) struct Vocabulary {
    classes: Vec<Class>,
    /// By kind. Of two insertions that cost the same, the lower wins.
    ranks: Vec<u8>,
    /// By kind.
    closers: Vec<Option<TokenKind>>,
    /// By kind: whether it is a closing bracket, or a keyword such as `end`.
    is_closer: Vec<bool>,
    keywords: Vec<(TokenKind, Box<[u8]>)>,
}

/// What people forget most, first.
const OFTEN_MISSING: [&str; 8] = [",", ";", ")", "]", "}", ":", "=", ":="];

impl Vocabulary {
    pub fn new(tables: &Tables) -> Vocabulary {
        let is_word = |text: &str| text.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        let class = |token: &TokenInfo| match &token.literal {
            Some(text) if is_word(text) => Class::Keyword,
            Some(_) => Class::Punctuation,
            None => Class::Value,
        };
        let mut classes: Vec<Class> = tables.tokens.iter().map(class).collect();
        let made = tables.layout.iter().flat_map(Layout::tokens);
        made.for_each(|kind| classes[kind.index()] = Class::Layout);
        let rank = |token: &TokenInfo| {
            let place =
                OFTEN_MISSING.iter().position(|&text| token.literal.as_deref() == Some(text));
            1 + place.unwrap_or(OFTEN_MISSING.len()) as u8
        };
        let keyword = |(index, token): (usize, &TokenInfo)| {
            let text = token.literal.as_ref().filter(|_| classes[index] == Class::Keyword)?;
            Some((TokenKind::new(index), text.as_bytes().into()))
        };
        let closers = closers(tables);
        let mut is_closer = vec![false; classes.len()];
        for kind in closers.iter().flatten().copied().chain(closing_keywords(tables, &classes)) {
            is_closer[kind.index()] = true;
        }
        Vocabulary {
            ranks: tables.tokens.iter().map(rank).collect(),
            closers,
            is_closer,
            keywords: tables.tokens.iter().enumerate().filter_map(keyword).collect(),
            classes,
        }
    }

    #[inline]
    pub fn class(&self, kind: TokenKind) -> Class {
        self.classes[kind.index()]
    }

    pub fn is_often_missing(&self, kind: TokenKind) -> bool {
        usize::from(self.ranks[kind.index()]) <= OFTEN_MISSING.len()
    }

    /// At the end of a line, `;` is likelier to be missing than anything else.
    pub fn rank(&self, kind: TokenKind, ends_line: bool) -> u8 {
        const SEMICOLON: u8 = 2;
        match self.ranks[kind.index()] {
            SEMICOLON if ends_line => 0,
            rank => rank,
        }
    }

    /// The token that closes `kind`, if that is an opening bracket.
    pub fn closer(&self, kind: TokenKind) -> Option<TokenKind> {
        self.closers[kind.index()]
    }

    /// The first bracket that `kind` closes.
    pub fn opener(&self, kind: TokenKind) -> Option<TokenKind> {
        self.closers.iter().position(|&closer| closer == Some(kind)).map(TokenKind::new)
    }

    pub fn is_closer(&self, kind: TokenKind) -> bool {
        self.is_closer[kind.index()]
    }

    /// The keywords of which `word` could be a misspelling.
    pub fn resembled(&self, word: &[u8]) -> impl Iterator<Item = TokenKind> {
        self.keywords.iter().filter(|(_, keyword)| resembles(word, keyword)).map(|&(kind, _)| kind)
    }
}

/// A bracket is a literal that ends in `(`, `[` or `{`, with its mirror image later in a production.
fn closers(tables: &Tables) -> Vec<Option<TokenKind>> {
    let mut closers = vec![None; tables.tokens.len()];
    for production in &tables.parser.productions {
        let mut literals = production.right.iter().filter_map(|symbol| match *symbol {
            Symbol::Token { kind } => {
                let kind = tables.kind_of(kind);
                Some((kind, tables.tokens[kind.index()].literal.as_ref()?))
            }
            Symbol::Nonterminal { .. } => None,
        });
        while let Some((open, text)) = literals.next() {
            for (left, right) in [('(', ')'), ('[', ']'), ('{', '}')] {
                if text.contains(left) && !text.contains(right) {
                    let close = literals.clone().find(|(_, text)| text.contains(right));
                    closers[open.index()] = closers[open.index()].or(close.map(|(kind, _)| kind));
                }
            }
        }
    }
    closers
}

/// The keywords that end a production after a rule, where a token came before that rule.
fn closing_keywords(tables: &Tables, classes: &[Class]) -> impl Iterator<Item = TokenKind> {
    tables.parser.productions.iter().filter_map(|production| {
        let [ref before @ .., Symbol::Nonterminal { .. }, Symbol::Token { kind }] =
            production.right[..]
        else {
            return None;
        };
        let has_opener = before.iter().any(|symbol| matches!(symbol, Symbol::Token { .. }));
        Some(tables.kind_of(kind))
            .filter(|kind| has_opener && classes[kind.index()] == Class::Keyword)
    })
}

/// Whether the two differ only in case, or also by one letter or one swap of neighbours. A word of
/// one or two letters is one letter away from too much.
fn resembles(word: &[u8], keyword: &[u8]) -> bool {
    if word.len().abs_diff(keyword.len()) > 1 || word == keyword {
        return false;
    }
    let same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let start = word.iter().zip(keyword).take_while(same).count();
    let (a, b) = (&word[start..], &keyword[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(same).count();
    match (&a[..a.len() - end], &b[..b.len() - end]) {
        ([], []) => true,
        ([] | [_], [] | [_]) => word.len().max(keyword.len()) > 2,
        ([a, b], [c, d]) => same(&(a, d)) && same(&(b, c)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::resembles;

    #[test]
    fn a_misspelling_is_one_slip_away() {
        let like = |word: &str, keyword: &str| resembles(word.as_bytes(), keyword.as_bytes());
        for word in ["whle", "whille", "whale", "wihle", "WHILE", "hile", "whiles"] {
            assert!(like(word, "while"), "{word}");
        }
        for word in ["while", "whl", "wheel", "elihw", ""] {
            assert!(!like(word, "while"), "{word}");
        }
        assert!(like("fi", "if") && like("iff", "if") && !like("i", "if") && !like("id", "if"));
    }
}
