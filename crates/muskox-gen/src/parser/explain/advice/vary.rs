//! Makes longer texts of some symbols, since an edit can keep the shortest and still lose others.
//!
//! The choices are scattered but fixed, so a grammar always gets the same message.

use muskox_runtime::tables::{Symbol, TokenKind};

use crate::parser::explain::shortest::Shortest;
use crate::parser::lr::items::Items;

/// How many alternatives are chosen freely for one symbol. The rest are the shortest.
const FREE_CHOICES: usize = 4;

pub struct Varier<'a> {
    items: &'a Items<'a>,
    shortest: &'a Shortest,
    /// The state of a linear congruential generator.
    seed: u64,
}

impl<'a> Varier<'a> {
    pub fn new(items: &'a Items, shortest: &'a Shortest) -> Self {
        Varier { items, shortest, seed: 0 }
    }

    /// The same symbols, with one of the nonterminals expanded in some other way.
    pub fn text(&mut self, symbols: &[Symbol]) -> Option<Vec<TokenKind>> {
        let is_rule = |&at: &usize| matches!(symbols[at], Symbol::Nonterminal { .. });
        let rules: Vec<usize> = (0..symbols.len()).filter(is_rule).collect();
        let varied = self.pick(&rules)?;
        let mut text = Vec::new();
        for (at, &symbol) in symbols.iter().enumerate() {
            let mut choices = if at == varied { FREE_CHOICES } else { 0 };
            self.expand(symbol, &mut choices, &mut text)?;
        }
        Some(text)
    }

    fn expand(
        &mut self,
        symbol: Symbol,
        choices: &mut usize,
        text: &mut Vec<TokenKind>,
    ) -> Option<()> {
        match symbol {
            Symbol::Nonterminal { id } if *choices > 0 => {
                *choices -= 1;
                let production = self.items.production(self.pick(self.items.initial(id))?)?;
                production.right.iter().try_for_each(|used| self.expand(used.symbol, choices, text))
            }
            _ => self.shortest.sentence(self.items, symbol).map(|rest| text.extend(rest)),
        }
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Some(options[((self.seed >> 33) as usize).checked_rem(options.len())?])
    }
}
