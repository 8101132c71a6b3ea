//! Divides an opener and its closer at their label. There is one, and each has it once.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::written::{Content, Piece};
use crate::check;
use crate::model::Name;

/// The pieces around a label, none of which has it any longer.
pub(super) struct Divided {
    /// What comes before the label, the label, and what comes after it.
    pub opener: [Vec<Piece>; 3],
    /// What comes before its use, and what comes after that.
    pub closer: [Vec<Piece>; 2],
}

/// Divides an `opener` that has a label.
pub(super) fn divide(
    opener: &[Piece],
    closer: &[Piece],
    nested: bool,
) -> Result<Divided, Box<Diagnostic>> {
    let mut labels =
        opener.iter().enumerate().filter_map(|(at, it)| Some((at, it.label.as_ref()?)));
    let (start, label) = labels.next().expect("the opener has a label");
    let mut end = start + 1;
    for (index, other) in labels {
        if index > end || other.text != label.text {
            let error = invalid("an opener can have only one label", other.origin);
            return Err(error.with_label(label.origin, "the first one").into());
        }
        end += 1;
    }
    if nested {
        let error = invalid("a token with a label cannot be `nested`", label.origin);
        return Err(error.with_note("an inner pair can have another label instead").into());
    }
    let repeated = use_of(label, closer)?;
    let bare =
        |pieces: &[Piece]| pieces.iter().map(|it| Piece { label: None, ..it.clone() }).collect();
    Ok(Divided {
        opener: [&opener[..start], &opener[start..end], &opener[end..]].map(bare),
        closer: [closer[..repeated].to_vec(), closer[repeated + 1..].to_vec()],
    })
}

/// Which piece of `closer` repeats `label`.
fn use_of(label: &Name, closer: &[Piece]) -> Result<usize, Box<Diagnostic>> {
    let mut found = None;
    for (index, piece) in closer.iter().enumerate() {
        let Content::Label(text) = &piece.content else { continue };
        if *text != label.text {
            let name = Name { text: text.clone(), origin: piece.origin };
            let error = check::undefined("label", &name, [&label.text]);
            return Err(error.with_label(label.origin, "the opener's label").into());
        }
        if found.is_some() {
            return Err(invalid("a closer can repeat its label only once", piece.origin).into());
        }
        found = Some(index);
    }
    found.ok_or_else(|| {
        let error = invalid(format!("the closer does not repeat `{}`", label.text), label.origin);
        error.with_help("write its name in the closer, or remove the label").into()
    })
}

/// The error for a label, or a use of one, in any other place.
pub(crate) fn misplaced(at: Location) -> Diagnostic {
    invalid("a label names a part of an opener, and only its closer can repeat it", at)
        .with_help(r#"write `"[" level:/=*/ "[" until "]" level "]"`"#)
}

fn invalid(message: impl Into<String>, at: Location) -> Diagnostic {
    Diagnostic::error("invalid-label", message).at(at)
}
