//! Gives each choice among tokens its kind.
//!
//! A token is soft itself where every rule that makes it has the same choice. Otherwise the rule keeps
//! a kind of its own, so that no other rule's token gains a reading.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Choice, Entry, Target};
use crate::read::yacc::Spelling;

/// The soft tokens, each with what else it can be.
pub(super) fn soften(entries: &mut [Entry]) -> BTreeMap<Spelling, Vec<Spelling>> {
    let contextual = contextual(entries);
    // For each token, the choices in which it comes first. One that is made plainly has an empty one.
    let mut choices: BTreeMap<Spelling, BTreeSet<Vec<Spelling>>> = BTreeMap::new();
    for entry in entries.iter_mut() {
        if let (Target::Token(token), Choice::Always) = (&entry.target, entry.choice)
            && contextual.contains(token)
        {
            entry.target = Target::OneOf { tokens: vec![token.clone()], is_named: true };
        }
        let is_named = matches!(entry.target, Target::OneOf { is_named: true, .. });
        let tokens = entry.target.tokens();
        for (index, token) in tokens.iter().enumerate() {
            let others = if index == 0 && is_named { &tokens[1..] } else { &[] };
            choices.entry(token.clone()).or_default().insert(others.to_vec());
        }
    }
    let sole = choices.into_iter().filter(|(_, choices)| choices.len() == 1);
    let mut soft =
        BTreeMap::from_iter(sole.filter_map(|(token, mut it)| Some((token, it.pop_first()?))));
    soft.retain(|_, others| !others.is_empty());
    for entry in entries {
        if let Target::OneOf { tokens, .. } = &entry.target
            && soft.contains_key(&tokens[0])
        {
            entry.target = Target::Token(tokens[0].clone());
        }
    }
    soft
}

/// The tokens that some entry makes only where the parser can take them.
pub(super) fn contextual(entries: &[Entry]) -> BTreeSet<Spelling> {
    let token = |entry: &Entry| match &entry.target {
        Target::Token(token) if entry.choice == Choice::Contextual => Some(token.clone()),
        _ => None,
    };
    entries.iter().filter_map(token).collect()
}
