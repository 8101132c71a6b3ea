//! Tells whether a table accepts a sentence, following every action of each conflict and split.
//!
//! A sentence here has no spaces or line breaks, so it is accepted if some spacing of it is.
//! Each terminal is tried in the widest gap that it allows, where no stricter one outranks it.

use std::collections::{BTreeSet, HashSet};

use muskox_runtime::tables::{Action, StateId, TokenKind};

use super::allowance::Allowance;
use crate::parser::lr::items::Items;
use crate::parser::resolve::Table;

/// The most actions to take on one sentence.
const MOST_STEPS: usize = 1_000;

/// Some text of a start rule.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sentence {
    pub start: StateId,
    /// Kinds of token, without the end of input.
    pub tokens: Vec<TokenKind>,
}

/// An action, with the state and the terminal that it is for.
pub type Entry = (StateId, TokenKind, Action);

pub struct Recognizer<'a> {
    pub items: &'a Items<'a>,
    pub table: &'a Table,
    pub allowance: &'a Allowance,
}

impl Recognizer<'_> {
    /// Whether the table accepts `sentence` with no use of `banned`. `None` if that is too much work.
    pub fn accepts(&self, sentence: &Sentence, banned: &HashSet<Entry>) -> Option<bool> {
        let mut stacks = BTreeSet::from([vec![sentence.start]]);
        let mut steps = 0;
        for &kind in sentence.tokens.iter().chain(&[TokenKind::END]) {
            let mut work = Vec::new();
            for terminal in self.items.terminals_of(kind) {
                work.extend(stacks.iter().map(|stack| (terminal, stack.clone())));
            }
            stacks.clear();
            while let Some((terminal, stack)) = work.pop() {
                steps += 1;
                if steps > MOST_STEPS || !self.allowance.spend_on_action(stack.len()) {
                    return None;
                }
                let top = stack[stack.len() - 1];
                for action in self.table.actions(top, terminal) {
                    match action {
                        _ if banned.contains(&(top, terminal, action)) => {}
                        Action::Accept => return Some(true),
                        Action::Shift { state } => {
                            _ = stacks.insert([&stack[..], &[state]].concat())
                        }
                        Action::Reduce { production } => {
                            let reduced = self.table.reduced(self.items, &stack, production);
                            work.extend(reduced.map(|stack| (terminal, stack)));
                        }
                        Action::Error => {}
                    }
                }
            }
        }
        Some(false)
    }
}
