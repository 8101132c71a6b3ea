//! grmtools' recovery, on Muskox's tokens.

use cfgrammar::NewlineCache;
use cfgrammar::yacc::{YaccGrammar, YaccKind, YaccOriginalActionKind};
use lrlex::{DefaultLexeme, DefaultLexerTypes, LRNonStreamingLexer};
use lrpar::{Lexeme as _, RTParserBuilder, RecoveryKind};
use lrtable::{Minimiser, StateTable};
use muskox::Language;

pub struct Grmtools {
    grammar: YaccGrammar<u32>,
    table: StateTable<u32>,
}

impl Grmtools {
    /// `source` names its tokens as Muskox's grammar does.
    pub fn new(source: &str) -> Self {
        let kind = YaccKind::Original(YaccOriginalActionKind::NoAction);
        let grammar = YaccGrammar::new(kind, source).expect("the peer's grammar is sound");
        let (_, table) = lrtable::from_yacc(&grammar, Minimiser::Pager).expect("it has a table");
        Grmtools { grammar, table }
    }

    /// How many errors it reports, and whether it gives a tree.
    pub fn parse(&self, language: &Language, text: &str) -> (usize, bool) {
        let lexemes = language.lexer(text).map(|token| {
            let id = self.grammar.token_idx(language.token_name(token.kind).trim_matches('"'));
            let id = id.expect("a mutation leaves whole tokens");
            Ok(DefaultLexeme::new(id.0, token.span.start, token.span.len()))
        });
        let lexer = LRNonStreamingLexer::new(text, lexemes.collect(), NewlineCache::new());
        let parser = RTParserBuilder::<u32, DefaultLexerTypes>::new(&self.grammar, &self.table);
        let parser = parser.recoverer(RecoveryKind::CPCTPlus);
        let (tree, errors) = parser.parse_map(&lexer, &|_| (), &|_, _| ());
        (errors.len(), tree.is_some())
    }
}
