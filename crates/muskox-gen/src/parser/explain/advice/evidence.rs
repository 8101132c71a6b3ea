//! The sentences that an edit for one cause must keep, or own up to losing.

use std::collections::{BTreeSet, HashSet};

use super::recognize::{Entry, Recognizer, Sentence};
use super::vary::Varier;
use super::witness::{Witness, Witnesses};
use crate::parser::explain::causes::{Cause, Clash};
use crate::parser::explain::shortest::Shortest;

/// How many of a cause's clashes are searched for witnesses.
const MOST_CLASHES: usize = 6;

/// How many of a side's shortest sentences are kept.
const MOST_SENTENCES: usize = 40;
/// How many longer ones are made from them.
const VARIATIONS: usize = 60;

/// What is known of one side of a cause.
#[derive(Default)]
pub struct Evidence {
    /// The shortest first. The grammar as it stands accepts each.
    pub witnesses: Vec<Witness>,
    /// Their sentences, and longer ones like them.
    pub sentences: BTreeSet<Sentence>,
    /// Whether the side has a sentence that no other reading would parse.
    pub has_own_text: bool,
}

pub fn gather(
    cause: &Cause,
    finder: &Witnesses,
    recognizer: &Recognizer,
    shortest: &Shortest,
) -> [Evidence; 2] {
    let is_valid =
        |sentence: &Sentence| recognizer.accepts(sentence, &HashSet::new()) == Some(true);
    let mut sides = [Evidence::default(), Evidence::default()];
    for clash in sample(cause) {
        for (side, witnesses) in sides.iter_mut().zip(finder.of(clash)) {
            side.witnesses.extend(witnesses.into_iter().filter(|it| is_valid(&it.sentence)));
        }
    }
    let mut varier = Varier::new(recognizer.items, shortest);
    for (index, side) in sides.iter_mut().enumerate() {
        side.witnesses.sort_by_key(|witness| witness.sentence.tokens.len());
        let kept = side.witnesses.iter().take(MOST_SENTENCES);
        let vary =
            |it: &Witness| Some(Sentence { tokens: varier.text(&it.symbols)?, ..it.sentence });
        let longer = kept.clone().cycle().take(VARIATIONS).filter_map(vary).filter(is_valid);
        side.sentences = kept.map(|it| it.sentence.clone()).chain(longer).collect();

        let entry = |it: &Clash| (it.state, it.sides[index].terminal, it.sides[index].action);
        let entries: HashSet<Entry> = cause.clashes.iter().map(entry).collect();
        side.has_own_text =
            side.sentences.iter().any(|it| recognizer.accepts(it, &entries) == Some(false));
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
