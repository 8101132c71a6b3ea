//! Finds the name that a misspelt one was meant to be.

/// The first of the `known` names that are nearest to `word`, if a slip of the hand could explain it.
///
/// ```
/// assert_eq!(muskox::did_you_mean("lenght", ["width", "length"]), Some("length"));
/// assert_eq!(muskox::did_you_mean("depth", ["width", "length"]), None);
/// ```
pub fn did_you_mean<T: AsRef<str>>(word: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    const LONGEST: usize = 64;
    let word = Some(Vec::from_iter(word.chars())).filter(|word| word.len() <= LONGEST)?;
    let reach = word.len() / 3;
    let near = known.into_iter().filter_map(|other| {
        let letters = Vec::from_iter(other.as_ref().chars().take(2 * LONGEST));
        let may_be_near = letters.len().abs_diff(word.len()) <= reach;
        let distance = may_be_near.then(|| distance(&word, &letters))?;
        (distance <= reach).then_some((distance, other))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, other)| other)
}

/// The fewest insertions, deletions, replacements and swaps that turn `a` into `b`, case aside.
fn distance(a: &[char], b: &[char]) -> usize {
    let same = |i: usize, j: usize| a[i - 1].to_lowercase().eq(b[j - 1].to_lowercase());
    let mut costs = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            costs[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let replace = costs[i - 1][j - 1] + usize::from(!same(i, j));
                let is_swap = i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j);
                let swap = if is_swap { costs[i - 2][j - 2] + 1 } else { usize::MAX };
                replace.min(swap).min(costs[i - 1][j] + 1).min(costs[i][j - 1] + 1)
            };
        }
    }
    costs[a.len()][b.len()]
}

#[cfg(test)]
mod tests {
    use super::did_you_mean;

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
