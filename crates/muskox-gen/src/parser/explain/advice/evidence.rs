//! The sentences that an edit for one cause must keep, or own up to losing.

use std::collections::BTreeSet;

use super::recognize::{Entry, Recognizer, Sentence};
use super::witness::{Witness, Witnesses};
use crate::parser::explain::causes::{Cause, Clash};

/// How many of a cause's clashes are searched for witnesses.
const MOST_CLASHES: usize = 6;

/// What is known of one side of a cause.
#[derive(Default)]
pub struct Evidence {
    /// The shortest first. The grammar as it stands accepts each.
    pub witnesses: Vec<Witness>,
    /// Those of their sentences that no other reading would parse.
    pub own: Vec<Sentence>,
}

pub fn gather(cause: &Cause, finder: &Witnesses, recognizer: &Recognizer) -> [Evidence; 2] {
    let mut sides = [Evidence::default(), Evidence::default()];
    for clash in sample(cause) {
        for (side, witnesses) in sides.iter_mut().zip(finder.of(clash)) {
            let is_valid = |it: &Witness| recognizer.accepts(&it.sentence, &[]) == Some(true);
            side.witnesses.extend(witnesses.into_iter().filter(is_valid));
        }
    }
    for (index, side) in sides.iter_mut().enumerate() {
        side.witnesses.sort_by_key(|witness| witness.sentence.tokens.len());
        let entry = |it: &Clash| (it.state, it.sides[index].terminal, it.sides[index].action);
        let entries: Vec<Entry> = cause.clashes.iter().map(entry).collect();
        let sentences = side.witnesses.iter().map(|witness| &witness.sentence);
        let own = sentences.filter(|it| recognizer.accepts(it, &entries) == Some(false));
        side.own = own.cloned().collect();
    }
    sides
}

/// A few clashes that differ in their token, and then a few that differ in what they reduce.
fn sample(cause: &Cause) -> Vec<&Clash> {
    let mut tokens = BTreeSet::new();
    let (first, rest): (Vec<_>, Vec<_>) =
        cause.clashes.iter().partition(|it| tokens.insert(it.token));
    let mut reductions: BTreeSet<_> = first.iter().map(|it| it.sides[1].items[0]).collect();
    let rest = rest.into_iter().filter(|it| reductions.insert(it.sides[1].items[0]));
    first.into_iter().take(MOST_CLASHES).chain(rest.take(MOST_CLASHES)).collect()
}
