//! The items of one core, by the kernel item on whose behalf each is there.

use muskox_runtime::tables::{NonterminalId, Symbol, TokenKind};

use super::choice::Choice;
use super::levels;
use crate::parser::lr::items::{ItemId, Items};

/// A core with all its items, as levels and `greedy` need to see it.
pub struct Scene<'a> {
    pub items: &'a Items<'a>,
    pub closure: Vec<ItemId>,
    /// Each kernel item with its own closure.
    pub kernel: Vec<(ItemId, Vec<ItemId>)>,
}

impl<'a> Scene<'a> {
    pub fn new(items: &'a Items, kernel: &[ItemId]) -> Self {
        let closure = items.closure(kernel);
        let kernel = kernel.iter().map(|&item| (item, items.closure(&[item]))).collect();
        Scene { items, closure, kernel }
    }

    /// The rule, if all these items are its alternatives at the two sides of one operand.
    pub fn operators_of(&self, ending: &[ItemId], continuing: &[ItemId]) -> Option<NonterminalId> {
        let original = |id: Option<NonterminalId>| id.map(|id| self.items.syntax.original(id));
        let rule = original(self.items.left(*ending.first()?));
        let ends = |&item: &ItemId| levels::after_last_operand(self.items, item).map(|p| p.left);
        let begins = |&item: &ItemId| levels::after_first_operand(self.items, item).map(|p| p.left);
        let mut rules = ending.iter().map(ends).chain(continuing.iter().map(begins));
        rule.filter(|_| rules.all(|other| original(other) == rule))
    }

    /// The kernel items on whose behalf the parser would make a choice.
    pub fn owners(&self, choice: Choice, kind: TokenKind) -> Vec<ItemId> {
        let items = self.items;
        let owns = |(item, closure): &&(ItemId, Vec<ItemId>)| match choice {
            Choice::Shift => {
                closure.iter().any(|&i| items.get(i).next == Some(Symbol::Token { kind }))
            }
            Choice::Reduce(reduced) => {
                closure.contains(&reduced)
                    && (items.can_begin_with(*item, kind) || items.rest_is_nullable(*item))
            }
        };
        self.kernel.iter().filter(owns).map(|(item, _)| *item).collect()
    }
}
