//! What a state could do on a token, and how two such choices compare.

use std::cmp::Ordering;

use muskox_runtime::tables::TokenKind;

use crate::model::{Associativity, Precedence};
use crate::parser::lr::items::ItemId;

/// A choice, on one of the terminals that the token can be.
pub type Bid = (TokenKind, Choice);

/// One thing that a state could do on a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Choice {
    Shift,
    /// Completes the production of this item.
    Reduce(ItemId),
}

/// How a choice that would end something compares with one that would continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    End,
    Continue,
    Neither,
}

impl Verdict {
    pub fn by_level(ending: Precedence, continuing: Precedence) -> Option<Verdict> {
        Some(match (ending.level.cmp(&continuing.level), continuing.associativity) {
            (Ordering::Greater, _) => Verdict::End,
            (Ordering::Less, _) => Verdict::Continue,
            (Ordering::Equal, associativity) => match associativity? {
                Associativity::Left => Verdict::End,
                Associativity::Right => Verdict::Continue,
                Associativity::Nonassoc => Verdict::Neither,
            },
        })
    }
}
