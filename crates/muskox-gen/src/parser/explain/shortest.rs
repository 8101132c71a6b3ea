//! The shortest sentence of each nonterminal, from which examples are made.

use muskox_runtime::tables::{ProductionId, Symbol, TokenKind};

use crate::parser::lr::items::Items;

/// A sentence longer than this would not help anyone as part of an example.
const LONGEST: usize = 24;

/// By nonterminal: its shortest sentence and the production that begins it, unless too long.
pub struct Shortest(Vec<Option<(Vec<TokenKind>, ProductionId)>>);

impl Shortest {
    pub fn new(items: &Items) -> Self {
        let syntax = items.syntax;
        let mut this = Shortest(vec![None; syntax.nonterminals.len()]);
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for (index, production) in syntax.productions.iter().enumerate() {
                let parts = production.right.iter().map(|used| this.sentence(items, used.symbol));
                let Some(sentence) = parts.collect::<Option<Vec<_>>>().map(|p| p.concat()) else {
                    continue;
                };
                let known = &mut this.0[production.left.index()];
                if sentence.len() < known.as_ref().map_or(LONGEST, |(known, _)| known.len()) {
                    *known = Some((sentence, ProductionId::new(index)));
                    has_shrunk = true;
                }
            }
        }
        this
    }

    /// It has kinds of token, and no variants.
    pub fn sentence(&self, items: &Items, symbol: Symbol) -> Option<Vec<TokenKind>> {
        match symbol {
            Symbol::Token { kind } => Some(vec![items.kind(kind)]),
            Symbol::Nonterminal { id } => self.0[id.index()].as_ref().map(|(s, _)| s.clone()),
        }
    }

    pub fn production(&self, symbol: Symbol) -> Option<ProductionId> {
        let Symbol::Nonterminal { id } = symbol else { return None };
        self.0[id.index()].as_ref().map(|&(_, production)| production)
    }
}
