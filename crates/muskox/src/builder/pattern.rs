//! Patterns as values. Each piece remembers the line of Rust that made it, and becomes a source of
//! its own under that name, so that a message can show it.

use muskox_gen::model::Name;
use muskox_gen::read::pattern::{Piece, Tail, Written};

use crate::{Location, Sources};

pub(super) use std::panic::Location as Caller;

/// Matches exactly `text`.
#[track_caller]
pub fn literal(text: impl AsRef<[u8]>) -> Sequence {
    Sequence::of(text.as_ref().to_vec(), Form::Literal)
}

/// Matches a regex in the syntax of the `regex` crate. `{name}` is a named pattern, and `^` and `$`
/// at a pattern's ends are a line's start and end.
#[track_caller]
pub fn regex(text: impl Into<String>) -> Sequence {
    Sequence::of(text.into().into_bytes(), Form::Regex)
}

/// In a closer, matches the text that the opener's part [with this label](Sequence::with_label) did.
#[track_caller]
pub fn label(name: impl Into<String>) -> Sequence {
    Sequence::of(name.into().into_bytes(), Form::Label)
}

/// Matches once, at the end of input.
#[track_caller]
pub fn eof() -> Pattern {
    Pattern(Shape::Eof(Caller::caller()))
}

/// Literals and regexes, one after another.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sequence(Vec<Part>);

#[derive(Clone, Debug)]
struct Part {
    text: Vec<u8>,
    form: Form,
    is_caseless: bool,
    label: Option<String>,
    caller: &'static Caller<'static>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Literal,
    Regex,
    Label,
}

/// All that a rule matches.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pattern(Shape);

#[derive(Clone, Debug)]
enum Shape {
    Eof(&'static Caller<'static>),
    Text(Sequence, Option<(Ending, Sequence)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Before,
    Until,
    UntilNested,
}

impl Sequence {
    #[track_caller]
    fn of(text: Vec<u8>, form: Form) -> Self {
        Sequence(vec![Part {
            text,
            form,
            is_caseless: false,
            label: None,
            caller: Caller::caller(),
        }])
    }

    /// This, and then `next`.
    pub fn then(mut self, next: Sequence) -> Self {
        self.0.extend(next.0);
        self
    }

    /// This, in any case.
    pub fn caseless(mut self) -> Self {
        self.0.iter_mut().for_each(|part| part.is_caseless = true);
        self
    }

    /// This, as the part of an opener that its closer repeats with [`label`].
    pub fn with_label(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.0.iter_mut().for_each(|part| part.label = Some(name.clone()));
        self
    }

    /// This, if `context` follows. The context counts toward the match's length, and is not consumed.
    pub fn before(self, context: Sequence) -> Pattern {
        Pattern(Shape::Text(self, Some((Ending::Before, context))))
    }

    /// This, and everything up to and including the first `closer`.
    pub fn until(self, closer: Sequence) -> Pattern {
        Pattern(Shape::Text(self, Some((Ending::Until, closer))))
    }

    /// The same as [`until`](Self::until), but each opener inside needs a closer of its own.
    pub fn until_nested(self, closer: Sequence) -> Pattern {
        Pattern(Shape::Text(self, Some((Ending::UntilNested, closer))))
    }

    pub(super) fn pieces(self, has_caseless_literals: bool, places: &mut Places) -> Vec<Piece> {
        let piece = |Part { text, form, is_caseless, label, caller }| {
            let shown = String::from_utf8_lossy(&text);
            let origin = places.add(&shown, caller);
            let mut piece = match form {
                Form::Literal => Piece::literal(text, origin),
                Form::Regex => Piece::regex(shown, origin),
                Form::Label => Piece::repeating(Name { text: shown.into_owned(), origin }),
            };
            piece.flags.caseless = is_caseless || has_caseless_literals && form == Form::Literal;
            piece.label = label.map(|label| places.name(label, caller));
            piece
        };
        self.0.into_iter().map(piece).collect()
    }
}

impl From<Sequence> for Pattern {
    fn from(sequence: Sequence) -> Self {
        Pattern(Shape::Text(sequence, None))
    }
}

impl Pattern {
    /// Where a message about the whole rule points.
    pub(super) fn origin(&self, places: &mut Places) -> Location {
        match &self.0 {
            Shape::Eof(caller) => places.add("eof", caller),
            Shape::Text(Sequence(parts), _) => {
                let texts = parts.iter().map(|part| String::from_utf8_lossy(&part.text));
                places.add(&texts.collect::<String>(), parts[0].caller)
            }
        }
    }

    pub(super) fn written(
        self,
        has_caseless_literals: bool,
        places: &mut Places,
    ) -> Option<Written> {
        let Shape::Text(body, ending) = self.0 else { return None };
        let mut pieces = |sequence: Sequence| sequence.pieces(has_caseless_literals, places);
        let body = pieces(body);
        let tail = match ending {
            None => Tail::None,
            Some((Ending::Before, context)) => Tail::Before(pieces(context)),
            Some((ending, closer)) => {
                Tail::Until { closer: pieces(closer), nested: ending == Ending::UntilNested }
            }
        };
        Some(Written { body, tail })
    }
}

/// The texts that messages point into.
#[derive(Default)]
pub(super) struct Places {
    pub sources: Sources<'static>,
}

impl Places {
    pub fn add(&mut self, text: &str, caller: &Caller<'_>) -> Location {
        let name = format!("<made at {}:{}>", caller.file(), caller.line());
        Location::new(self.sources.add(name, text.to_owned()), 0..text.len())
    }

    pub fn name(&mut self, text: String, caller: &Caller<'_>) -> Name {
        Name { origin: self.add(&text, caller), text }
    }
}
