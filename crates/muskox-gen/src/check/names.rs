//! Messages for a name that is defined twice or not at all.

use muskox_runtime::diagnostic::{Diagnostic, did_you_mean};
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

/// The known name that `word` was likely meant to be.
pub fn closest(word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    did_you_mean(word, known).map(|other| other.as_ref().to_owned())
}
