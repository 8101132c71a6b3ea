//! Finds the name that a misspelt one was meant to be.

use std::collections::BTreeMap;

/// The first of the `known` names that are nearest to `word`, if a slip of the hand could explain it.
///
/// ```
/// assert_eq!(muskox::did_you_mean("lenght", ["width", "length"]), Some("length"));
/// assert_eq!(muskox::did_you_mean("depth", ["width", "length"]), None);
/// ```
pub fn did_you_mean<T: AsRef<str>>(word: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let word = Word::new(word)?;
    let reach = word.length / 3;
    let near = known.into_iter().filter_map(|other| {
        let may_be_near = other.as_ref().chars().count().abs_diff(word.length) <= reach;
        let distance = may_be_near.then(|| word.distance(other.as_ref()))?;
        (distance <= reach).then_some((distance, other))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, other)| other)
}

/// A word as sets of places, each place a bit.
struct Word {
    length: usize,
    /// By letter, where it stands.
    places: BTreeMap<char, u64>,
}

impl Word {
    fn new(text: &str) -> Option<Word> {
        let mut word = Word { length: 0, places: BTreeMap::new() };
        for letter in text.chars() {
            *word.places.entry(folded(letter)).or_default() |=
                1_u64.checked_shl(word.length as u32)?;
            word.length += 1;
        }
        Some(word)
    }

    /// The fewest insertions, deletions, replacements and swaps that turn it into `other`, case aside.
    ///
    /// A column of the usual table is kept as the rows where it rises and where it falls, so each
    /// letter takes one step (Myers's method, with Hyyrö's term for swaps).
    fn distance(&self, other: &str) -> usize {
        let (mut rises, mut falls) = (u64::MAX, 0);
        // The rows where a cell equals the one diagonally before it.
        let mut level = 0_u64;
        let mut matched_before = 0;
        for letter in other.chars() {
            let matched = self.places.get(&folded(letter)).copied().unwrap_or(0);
            let swapped = ((!level & matched) << 1) & matched_before;
            level = ((matched & rises).wrapping_add(rises) ^ rises) | matched | falls | swapped;
            let rises_across = ((falls | !(level | rises)) << 1) | 1;
            let falls_across = (level & rises) << 1;
            rises = falls_across | !(level | rises_across);
            falls = rises_across & level;
            matched_before = matched;
        }
        let rows = u64::MAX.checked_shr(u64::BITS - self.length as u32).unwrap_or(0);
        let count = |set: u64| (set & rows).count_ones() as usize;
        other.chars().count() + count(rises) - count(falls)
    }
}

fn folded(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::{Word, did_you_mean};
    use crate::hash::mix;

    fn distance_by_table(a: &[u8], b: &[u8]) -> usize {
        let mut costs = vec![vec![0; b.len() + 1]; a.len() + 1];
        for i in 0..=a.len() {
            for j in 0..=b.len() {
                costs[i][j] = if i == 0 || j == 0 {
                    i + j
                } else {
                    let replace = costs[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                    let is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                    let swap = if is_swap { costs[i - 2][j - 2] + 1 } else { usize::MAX };
                    replace.min(swap).min(costs[i - 1][j] + 1).min(costs[i][j - 1] + 1)
                };
            }
        }
        costs[a.len()][b.len()]
    }

    #[test]
    fn the_distance_is_that_of_the_whole_table() {
        let text = |seed: u64| {
            let length = mix(seed, 0) % if seed < 4000 { 7 } else { 65 };
            String::from_iter(
                (1..=length).map(|it| ['a', 'b', 'c'][(mix(mix(seed, 0), it) % 3) as usize]),
            )
        };
        for seed in 0..5000 {
            let (a, b) = (text(seed), text(seed + 1));
            let expected = distance_by_table(a.as_bytes(), b.as_bytes());
            assert_eq!(Word::new(&a).unwrap().distance(&b), expected, "{a} {b}");
        }
        assert!(Word::new(&"a".repeat(65)).is_none());
    }

    #[test]
    fn only_a_likely_slip_gets_a_suggestion() {
        let guess = |word| did_you_mean(word, ["Expr", "Statement", "Statements", "B", "Größe"]);
        assert_eq!(guess("Epxr"), Some("Expr"));
        assert_eq!(guess("EXPR"), Some("Expr"));
        assert_eq!(guess("Statment"), Some("Statement"));
        assert_eq!(guess("Große"), Some("Größe"));
        assert_eq!(guess("Type"), None);
        assert_eq!(guess("A"), None);
    }
}
