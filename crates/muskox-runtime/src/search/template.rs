//! Plans the text that replaces one match.
//!
//! Where the template begins or ends as the pattern does, the match keeps its own text there, with
//! its spaces and comments. So only what differs between the two is written anew.

use super::holes::{Hole, HoledText};
use super::matcher::Binding;
use super::pattern::Found;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::source::Span;
use crate::tree::{Element, Node, Token, Tree};

#[derive(Clone, Debug)]
pub(super) struct Template {
    text: HoledText,
    /// How many bytes at its start, and at its end, are as in the pattern.
    same_start: usize,
    same_end: usize,
    pattern_length: usize,
    has_pattern_brackets: bool,
}

/// A part of a replacement.
#[derive(Clone)]
pub(super) enum Piece<'t> {
    /// Text of the template.
    New(String),
    /// Text of the tree.
    Kept(Span),
    Capture(Binding<'t>),
}

impl Template {
    pub fn new(
        text: HoledText,
        pattern: &HoledText,
        has_pattern_brackets: bool,
    ) -> Result<Self, Box<Diagnostic>> {
        let (new, old) = (text.text.as_bytes(), pattern.text.as_bytes());
        let is_in_both = |hole: &Hole, other: &HoledText, from_end: bool| {
            let place = |it: &Hole, length: usize| {
                if from_end { length - it.span.start } else { it.span.start }
            };
            let own_length = new.len() + old.len() - other.text.len();
            other.holes.iter().any(|it| {
                place(it, other.text.len()) == place(hole, own_length)
                    && it.span.len() == hole.span.len()
            })
        };
        // Equal bytes are not enough: `$X` is the start of `$XY`.
        let mut same_start = new.iter().zip(old).take_while(|(a, b)| a == b).count();
        let mut same_end =
            new.iter().rev().zip(old.iter().rev()).take_while(|(a, b)| a == b).count();
        for (own, other) in [(&text, pattern), (pattern, &text)] {
            for hole in &own.holes {
                if !is_in_both(hole, other, false) {
                    same_start = same_start.min(hole.span.start);
                }
                if !is_in_both(hole, other, true) {
                    same_end = same_end.min(own.text.len() - hole.span.end);
                }
            }
        }
        let template = Template {
            same_start,
            same_end,
            pattern_length: old.len(),
            has_pattern_brackets,
            text,
        };
        if !template.changes_nothing() {
            template.text.holes.iter().try_for_each(|hole| template.check(hole, pattern))?;
        }
        Ok(template)
    }

    fn check(&self, hole: &Hole, pattern: &HoledText) -> Result<(), Box<Diagnostic>> {
        let written = &self.text.text[hole.span];
        let error = |message| {
            Diagnostic::error("bad-template", message).at(self.text.as_written(hole.span))
        };
        let Some(name) = &hole.name else {
            let error = error(format!("`{written}` has no name, so a template cannot use it"));
            return Err(error.with_help("give it one, here and in the pattern").into());
        };
        let help = match pattern.named(name) {
            Some(known) if known.is_run == hole.is_run => return Ok(()),
            Some(known) => format!("write `{}`", &pattern.text[known.span]),
            None => {
                match did_you_mean(name, pattern.holes.iter().filter_map(|it| it.name.as_ref())) {
                    Some(other) => format!("did you mean `{other}`?"),
                    None => r"for a dollar, write `\$`".to_owned(),
                }
            }
        };
        Err(error(format!("the pattern has no `{written}`")).with_help(help).into())
    }

    pub fn changes_nothing(&self) -> bool {
        self.same_start == self.pattern_length && self.same_start == self.text.text.len()
    }

    pub fn is_empty(&self) -> bool {
        self.text.text.trim().is_empty()
    }

    /// The span that a match gives up, and what comes in its place.
    ///
    /// # Errors
    /// If that would drop a comment that cannot be moved.
    pub fn plan<'t>(&self, found: &Found<'_, 't>) -> Result<(Span, Vec<Piece<'t>>), Token<'t>> {
        let bindings = &found.bindings[..];
        let tree = found.element().tree();
        let (head, tail) = self.kept(found, tree);
        let (head, tail) = (&bindings[..head], &bindings[bindings.len() - tail..]);
        let length = self.text.text.len();
        let middle = Span::new(
            head.last().map_or(0, |it| it.written.end),
            tail.first().map_or(length, |it| length - (self.pattern_length - it.written.start)),
        );
        let mut pieces = as_they_are(head);
        self.write(middle, found, &mut pieces);
        pieces.extend(as_they_are(tail));
        // A `;` that the pattern leaves out stays.
        let last =
            bindings.iter().rfind(|it| !it.span.is_empty()).map_or(found.span(), |it| it.span);
        let ends_in_extra = tree.bytes()[last.end..found.span().end].trim_ascii() == b";"
            && !self.text.text.trim_end().ends_with(';');
        let span =
            Span::new(found.span().start, if ends_in_extra { last.end } else { found.span().end });
        if let Some(last) = tail.last().filter(|last| last.span.end < span.end && !ends_in_extra) {
            pieces.push(Piece::Kept(Span::new(last.span.end, span.end)));
        }
        let mut moved = Vec::new();
        for comment in dropped_comments(found, &pieces) {
            if !is_inline(comment) {
                return Err(comment);
            }
            moved.extend([Piece::Kept(comment.span()), Piece::New(" ".to_owned())]);
        }
        moved.extend(pieces);
        Ok((span, moved))
    }

    /// How many of a match's first bindings, and of its last, keep their text.
    fn kept(&self, found: &Found<'_, '_>, tree: &Tree<'_>) -> (usize, usize) {
        // Half of a pair of brackets must not be kept.
        if found.has_brackets || self.has_pattern_brackets {
            return (0, 0);
        }
        let bindings = &found.bindings[..];
        // A separator is written with the run beside it, which may be empty.
        let is_edge = |it: &Binding<'_>| !matches!(&tree.bytes()[it.span], b"" | b",");
        let head = bindings.iter().take_while(|it| it.written.end <= self.same_start).count();
        let head = bindings[..head].iter().rposition(is_edge).map_or(0, |index| index + 1);
        let used = head.checked_sub(1).map_or(0, |last| bindings[last].written.end);
        let same_end = self.same_end.min(self.text.text.len() - used);
        let is_same = |it: &&Binding<'_>| self.pattern_length - it.written.start <= same_end;
        let tail = bindings[head..].iter().rev().take_while(is_same).count();
        let skipped =
            bindings[bindings.len() - tail..].iter().take_while(|it| !is_edge(it)).count();
        (head, tail - skipped)
    }

    /// Adds a part of the template. An empty run takes a separator with it.
    fn write<'t>(&self, part: Span, found: &Found<'_, 't>, pieces: &mut Vec<Piece<'t>>) {
        let text = &self.text.text;
        let mut start = part.start;
        for hole in self.text.holes.iter().filter(|it| part.contains(it.span.start)) {
            let Some(binding) = hole.name.as_deref().and_then(|name| found.binding(name)) else {
                continue;
            };
            let mut before = &text[start..hole.span.start];
            start = hole.span.end;
            let after = &text[start..part.end];
            if binding.items.is_empty() {
                let rest;
                (before, rest) = without_separator(
                    before,
                    after,
                    found.element().tree().node_covering(binding.span),
                );
                start = part.end - rest.len();
            }
            pieces.extend([Piece::New(before.to_owned()), Piece::Capture(binding.clone())]);
        }
        pieces.push(Piece::New(text[start..part.end].to_owned()));
    }
}

/// The template's text before and after an empty run of `list`, without one separator.
fn without_separator<'a>(before: &'a str, after: &'a str, list: Node<'_>) -> (&'a str, &'a str) {
    let language = list.tree().language();
    let own = language.forms().separators(language.tables(), list.kind()).unwrap_or_default();
    let own =
        own.iter().filter_map(|kind| language.tables().tokens[kind.index()].literal.as_deref());
    let is_statement =
        before.trim_end_matches(' ').chars().last().is_some_and(|it| "{;\n".contains(it));
    let mut separators = own.chain([","]);
    let later = separators
        .clone()
        .chain(is_statement.then_some(";"))
        .find_map(|it| after.trim_start().strip_prefix(it));
    match later {
        Some(later) => (before, later.trim_start()),
        None => (
            separators
                .find_map(|it| before.trim_end().strip_suffix(it))
                .map_or(before, str::trim_end),
            after,
        ),
    }
}

/// The tree's own text for a run of bindings.
fn as_they_are<'t>(bindings: &[Binding<'t>]) -> Vec<Piece<'t>> {
    let mut pieces = Vec::new();
    let mut end = bindings.first().map_or(0, |first| first.span.start);
    for binding in bindings {
        pieces.push(Piece::Kept(Span::new(end, binding.span.start)));
        pieces.push(match binding.hole {
            Some(_) => Piece::Capture(binding.clone()),
            None => Piece::Kept(binding.span),
        });
        end = binding.span.end;
    }
    pieces
}

/// The comments between a match's tokens that no piece has. One in a hole goes where the hole does.
fn dropped_comments<'t>(found: &Found<'_, 't>, pieces: &[Piece<'t>]) -> Vec<Token<'t>> {
    let Element::Node(node) = found.element() else { return Vec::new() };
    let is_kept = |token: &Token<'_>| {
        pieces.iter().any(|it| matches!(it, Piece::Kept(span) if span.contains(token.span().start)))
    };
    let mut comments = Vec::new();
    let mut start = node.span().start;
    let holes = found.bindings.iter().filter(|it| it.hole.is_some()).map(|it| it.span);
    for hole in holes.chain([Span::at(node.span().end)]) {
        let tokens = std::iter::successors(node.tree().token_at(start), |token| token.next());
        let tokens = tokens.take_while(|token| token.span().end <= hole.start);
        comments.extend(tokens.filter(|token| token.is_comment() && !is_kept(token)));
        start = hole.end;
    }
    comments
}

/// Whether code may follow a comment on its line, so that moving it adds no line break.
fn is_inline(comment: Token<'_>) -> bool {
    let rest = &comment.tree().bytes()[comment.span().end..];
    let next = rest.iter().find(|&&byte| byte != b' ' && byte != b'\t');
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    !comment.bytes().iter().any(is_break) && next.is_some_and(|byte| !is_break(byte))
}
