//! Follows the advice of an error, to see whether it is good.

use muskox::{Diagnostic, Tree};

use crate::subject::Subject;

/// The least share of suggested edits that must remove their error.
pub const TARGET: f64 = 0.99;

/// Whether the edits of the first error remove it, if it has any: no error may be left up to the
/// place of that error and of its edits. That the input then ends too soon is another error.
pub fn removes_error(subject: &Subject, tree: &Tree<'_>) -> Option<bool> {
    let error = tree.errors().first().filter(|error| !error.edits.is_empty())?;
    let ends = error.edits.iter().map(|edit| edit.location.span.end);
    let rest = tree.text().len() - ends.fold(error.location?.span.start, usize::max);
    let mut text = tree.text().to_owned();
    for edit in error.edits.iter().rev() {
        text.replace_range(edit.location.span.range(), &edit.replacement);
    }
    let edited = subject.parse(&text);
    let is_other = |next: &&Diagnostic| next.code == "unexpected-end" && error.code != next.code;
    let first = edited.errors().first().filter(|it| !is_other(it)).and_then(|it| it.location);
    Some(first.is_none_or(|at| at.span.start > text.len() - rest))
}
