//! What each nonterminal derives: its cheapest sentence, and whether it can derive itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tables::model::{
    NonterminalId, ParserTables, Production, ProductionId, Symbol, TokenKind,
};

/// The most tokens and nodes that a rule may need, or may build from no input. Recovery makes them
/// up, and sixty short rules can call for 2⁶⁰.
pub const DERIVATION_LIMIT: u64 = 1 << 20;

/// The cost of a sentence, and the production that begins it.
pub(crate) type Derivation = Option<(u64, ProductionId)>;

impl Production {
    fn nonterminals(&self) -> impl Iterator<Item = NonterminalId> {
        self.right.iter().filter_map(|symbol| match *symbol {
            Symbol::Nonterminal { id } => Some(id),
            Symbol::Token { .. } => None,
        })
    }
}

/// What `symbols` cost, if they derive a sentence.
pub(crate) fn cost(
    symbols: &[Symbol],
    derivations: &[Derivation],
    token_cost: impl Fn(TokenKind) -> Option<u64>,
) -> Option<u64> {
    symbols.iter().try_fold(0u64, |sum, symbol| {
        Some(sum.saturating_add(match *symbol {
            Symbol::Token { kind } => token_cost(kind)?,
            Symbol::Nonterminal { id } => derivations[id.index()]?.0,
        }))
    })
}

impl ParserTables {
    /// By nonterminal, its cheapest sentence of tokens that have a cost (Knuth, "A generalization
    /// of Dijkstra's algorithm", 1977). A reduction costs 1, so none leads back to itself.
    fn cheapest(&self, token_cost: impl Fn(TokenKind) -> Option<u64>) -> Vec<Derivation> {
        self.cheapest_with(token_cost, |_| 0)
    }

    /// The same, where some productions cost more.
    pub(crate) fn cheapest_with(
        &self,
        token_cost: impl Fn(TokenKind) -> Option<u64>,
        surcharge: impl Fn(&Production) -> u64,
    ) -> Vec<Derivation> {
        let mut users = vec![Vec::new(); self.nonterminals.len()];
        let mut unknown = vec![0; self.productions.len()];
        for (index, production) in self.productions.iter().enumerate() {
            for id in production.nonterminals() {
                users[id.index()].push(index);
                unknown[index] += 1;
            }
        }
        let mut ready: Vec<usize> = (0..unknown.len()).filter(|&it| unknown[it] == 0).collect();
        let (mut found, mut offers) = (vec![None; users.len()], BinaryHeap::new());
        loop {
            offers.extend(ready.drain(..).filter_map(|index| {
                let cost = cost(&self.productions[index].right, &found, &token_cost)?;
                let own = 1 + surcharge(&self.productions[index]);
                Some(Reverse((cost.saturating_add(own), ProductionId::new(index))))
            }));
            let Some(Reverse(offer)) = offers.pop() else { return found };
            let left = self.productions[offer.1.index()].left.index();
            found[left].get_or_insert(offer);
            for user in std::mem::take(&mut users[left]) {
                unknown[user] -= 1;
                ready.extend((unknown[user] == 0).then_some(user));
            }
        }
    }

    /// By nonterminal, the most nodes that it can build from no input. It is `None` for one that
    /// can derive itself, or another that can.
    fn most_empty_nodes(&self) -> Vec<Option<u64>> {
        let (empty, count) = (self.cheapest(|_| None), self.nonterminals.len());
        let mut own = vec![Vec::new(); count];
        let (mut users, mut unknown) = (vec![Vec::new(); count], vec![0; count]);
        for production in &self.productions {
            let is_solid = |it: &&Symbol| cost(&[**it], &empty, |_| None).is_none();
            let (left, mut solid) =
                (production.left.index(), production.right.iter().filter(is_solid));
            // The nonterminals that can be the whole of this production.
            let wholes = match (solid.next(), solid.next()) {
                (None, _) => {
                    own[left].push(production);
                    production.nonterminals().collect()
                }
                (Some(&Symbol::Nonterminal { id }), None) => vec![id],
                _ => continue,
            };
            unknown[left] += wholes.len();
            wholes.iter().for_each(|id| users[id.index()].push(left));
        }
        let mut ready: Vec<usize> = (0..count).filter(|&it| unknown[it] == 0).collect();
        let mut most = vec![None; count];
        while let Some(index) = ready.pop() {
            let size = |it: &&Production| {
                it.nonterminals().filter_map(|id| most[id.index()]).fold(1, u64::saturating_add)
            };
            most[index] = Some(own[index].iter().map(size).max().unwrap_or(0));
            for &user in &users[index] {
                unknown[user] -= 1;
                ready.extend((unknown[user] == 0).then_some(user));
            }
        }
        most
    }

    /// By nonterminal, what [`DERIVATION_LIMIT`] limits. It is `None` for one that derives no
    /// sentence, or that leads to one which derives itself.
    pub fn derivation_sizes(&self) -> impl Iterator<Item = Option<u64>> {
        let both = self.cheapest(|_| Some(1)).into_iter().zip(self.most_empty_nodes());
        both.map(|(least, empty)| Some(least?.0.max(empty?)))
    }
}
