//! Finds where the grammar writes a token that can come next after an item.

use std::collections::BTreeSet;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Symbol, TokenKind};

use crate::parser::lr::items::{ItemId, Items};

/// How far to look.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// At the elements of the item's own alternative.
    Element,
    /// Into the rules that begin with the token. A list is shared by all that write it, so its use
    /// stands for what is inside.
    Token,
}

pub fn of(items: &Items, item: ItemId, terminal: TokenKind, depth: Depth) -> BTreeSet<Location> {
    let mut uses = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut work = vec![item];
    while let Some(item) = work.pop() {
        if !items.can_begin_with(item, terminal) || !seen.insert(item) {
            continue;
        }
        let Some(next) = items.get(item).next else { continue };
        work.extend(items.is_nullable(next).then_some(item.advanced()));
        let origin = items.next_use(item).map(|used| used.origin);
        let Symbol::Nonterminal { id } = next else {
            uses.extend(origin);
            continue;
        };
        let is_rule = items.syntax.nonterminals[id.index()].rule.is_some();
        if origin.is_none() || is_rule && depth == Depth::Token {
            work.extend(items.initial(id));
        } else if items.initial(id).iter().any(|&it| items.can_begin_with(it, terminal)) {
            uses.extend(origin);
        }
    }
    uses
}

pub fn holds(outer: Location, inner: Location) -> bool {
    outer.source == inner.source && outer.span.cover(inner.span) == outer.span
}
