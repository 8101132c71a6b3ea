//! Blames the action of a lex or yacc file for an error, where the text may well be right.
//!
//! From the first token that is in [`Doubt`] on, the file's own program may see other tokens than
//! the parser did. So no error from there on is certain, and all but the first are dropped.

use crate::diagnostic::{Diagnostic, quoted};
use crate::doubt::Doubt;
use crate::source::Location;
use crate::tree::Tree;

const CODE: &str = "action-not-run";

/// A doubt, and the token that raises it.
#[derive(Clone, Copy)]
struct Raised<'d> {
    doubt: &'d Doubt,
    at: Option<Location>,
}

/// Rewrites the messages of `tree`.
pub(crate) fn blame_actions(tree: &mut Tree<'_>, doubts: &[Doubt]) {
    if doubts.is_empty() {
        return;
    }
    let raised = raised(tree, doubts);
    let blamed = tree.errors.iter().enumerate().find_map(|(index, error)| {
        let culprit = culprit(&raised, error)?;
        Some((index, blame(tree, error, culprit)))
    });
    if let Some((index, error)) = blamed {
        tree.errors.truncate(index);
        tree.errors.push(error);
        return;
    }
    let grave = raised.iter().find(|it| it.doubt.is_grave);
    tree.warnings.extend(grave.and_then(warning));
}

/// In the order of the text.
fn raised<'d>(tree: &Tree<'_>, doubts: &'d [Doubt]) -> Vec<Raised<'d>> {
    let mut by_kind: Vec<Vec<&Doubt>> = vec![Vec::new(); tree.language().tables().tokens.len()];
    let mut raised = Vec::new();
    for doubt in doubts {
        let Some(kind) = doubt.kind else {
            raised.push(Raised { doubt, at: None });
            continue;
        };
        // Of those that bear on the same tokens, the first grave one counts, or else the last.
        let known = &mut by_kind[kind.index()];
        match known.iter_mut().find(|it| it.first_bytes == doubt.first_bytes) {
            Some(rival) if rival.is_grave => {}
            Some(rival) => *rival = doubt,
            None => known.push(doubt),
        }
    }
    for token in tree.tokens().filter(|token| !token.is_missing()) {
        let begins_with =
            |bytes: &Vec<u8>| token.bytes().first().is_some_and(|it| bytes.contains(it));
        let own = by_kind[token.kind().index()].iter().copied();
        let mut own = own.filter(|doubt| doubt.first_bytes.as_ref().is_none_or(begins_with));
        let doubt = own.clone().find(|doubt| doubt.is_grave).or_else(|| own.next_back());
        raised.extend(doubt.map(|doubt| Raised { doubt, at: Some(token.location()) }));
    }
    raised
}

/// The likeliest cause of an error: its own token, the first grave doubt, or else the latest.
fn culprit<'d>(raised: &[Raised<'d>], error: &Diagnostic) -> Option<Raised<'d>> {
    // The end of input is shown before the last trivia, though it comes after.
    let offset =
        if error.code == "unexpected-end" { usize::MAX } else { error.location?.span.start };
    let count = raised.partition_point(|it| it.at.is_none_or(|at| at.span.start <= offset));
    let latest = raised[..count].last()?;
    let grave = raised[..count].iter().find(|it| it.doubt.is_grave);
    Some(*grave.filter(|_| latest.at != error.location).unwrap_or(latest))
}

fn blame(tree: &Tree<'_>, error: &Diagnostic, Raised { doubt, at }: Raised<'_>) -> Diagnostic {
    let Doubt { action, deed, .. } = doubt;
    let mut blamed =
        Diagnostic::error(CODE, format!("{action} {deed}, and Muskox does not run it"));
    blamed.location = error.location;
    blamed.expected.clone_from(&error.expected);
    let is_own_token = at == error.location;
    if let Some(at) = at {
        let text =
            tree.sources()[at.source].text().and_then(|it| it.as_bytes().get(at.span.range()));
        let text = text.filter(|it| !it.is_empty()).map_or("this".to_owned(), quoted);
        blamed = blamed.with_label(at, format!("it runs on {text}"));
    }
    if is_own_token {
        return blamed.with_note("the text may be right: only that code can tell");
    }
    blamed.with_note(format!("the text may be right, though without that code: {}", error.message))
}

fn warning(Raised { doubt, at }: &Raised<'_>) -> Option<Diagnostic> {
    let Doubt { action, deed, .. } = doubt;
    let warning = Diagnostic::warning(CODE, "the tokens from here on may be wrong").at((*at)?);
    Some(warning.with_note(format!("{action} {deed}, and Muskox does not run it")))
}
