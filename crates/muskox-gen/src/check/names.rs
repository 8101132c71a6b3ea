//! Messages for a name that is defined twice or not at all.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use crate::model::Name;

/// The error for a use of a `what` that does not exist, with the likeliest of the `known` names.
pub fn undefined(
    what: &str,
    name: &Name,
    known: impl IntoIterator<Item: AsRef<str>>,
) -> Diagnostic {
    let message = format!("there is no {what} named `{}`", name.text);
    let error = Diagnostic::error("undefined-name", message).at(name.origin);
    match closest(&name.text, known) {
        Some(other) if name.origin.span.len() == name.text.len() => {
            error.with_help(format!("did you mean `{other}`?")).with_edit(name.origin, other)
        }
        Some(other) => error.with_help(format!("did you mean `{other}`?")),
        None => error,
    }
}

/// The error for a second definition of a `what`.
pub fn duplicate(what: &str, name: &Name, first: Location) -> Diagnostic {
    Diagnostic::error("duplicate-name", format!("the {what} `{}` is defined twice", name.text))
        .at(name.origin)
        .with_label(first, "the first definition")
}

/// The first of the names that are nearest to `word`, if a slip of the hand could explain it.
pub fn closest(word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    const LONGEST: usize = 64;
    let reach = word.len() / 3;
    let near = known.into_iter().filter_map(|other| {
        let text = other.as_ref();
        let may_be_near = word.len() <= LONGEST && text.len().abs_diff(word.len()) <= reach;
        let distance = may_be_near.then(|| distance(word.as_bytes(), text.as_bytes()))?;
        (distance <= reach).then_some((distance, other))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, other)| other.as_ref().to_owned())
}

/// The fewest insertions, deletions, replacements and swaps that turn `a` into `b`, case aside.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a[i - 1].eq_ignore_ascii_case(&b[j - 1]);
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
    use super::closest;

    #[test]
    fn only_a_likely_slip_gets_a_suggestion() {
        let known = ["Expr", "Statement", "Statements", "B"];
        let guess = |word| closest(word, known);
        assert_eq!(guess("Epxr").as_deref(), Some("Expr"));
        assert_eq!(guess("EXPR").as_deref(), Some("Expr"));
        assert_eq!(guess("Statment").as_deref(), Some("Statement"));
        assert_eq!(guess("Type"), None);
        assert_eq!(guess("A"), None);
    }
}
