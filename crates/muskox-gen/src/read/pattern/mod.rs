//! From literals, regexes and named patterns to a [`Pattern`], for every notation that uses the
//! `regex` crate's syntax.
//!
//! A named pattern is translated once and copied into its uses. Its size is known before it is
//! copied, so no nesting of names can blow up.

mod label;
mod literal;
mod regex;
mod screen;
mod written;

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use crate::check;
use crate::model::{Ending, Labelled, Name, Pattern};
use label::Divided;
pub(crate) use label::misplaced as misplaced_label;
pub(crate) use literal::fold_case;
pub use regex::syntax_bytes;
use regex::{DEPTH_LIMIT, Regex, too_deep};
use screen::Anchors;
use written::Content;
pub use written::{Flags, Piece, Tail, Written};

/// The most characters, ranges and operators that names may add to a grammar's patterns.
const EXPANSION_LIMIT: usize = 2_000_000;
/// The most bytes that a grammar's patterns may be written in. Each can take hundreds in memory.
const LENGTH_LIMIT: usize = 1_000_000;

/// Translates the patterns of one grammar, and holds its named patterns.
#[derive(Debug)]
pub struct Patterns {
    bytes: bool,
    definitions: BTreeMap<String, Definition>,
    /// How many groups, operators and names are open around the part being translated.
    depth: usize,
    /// What is left of [`EXPANSION_LIMIT`], or `None` once running out has been reported.
    budget: Option<usize>,
    /// The same for [`LENGTH_LIMIT`].
    length_left: Option<usize>,
}

#[derive(Debug)]
struct Definition {
    name: Name,
    pieces: Vec<Piece>,
    /// Its translation where case counts and where it does not.
    translations: [Option<Translation>; 2],
    /// Whether it is being translated, or has failed to be.
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Idle,
    Open,
    Failed,
}

#[derive(Debug)]
struct Translation {
    hir: Hir,
    size: usize,
    depth: usize,
}

impl Patterns {
    /// With `bytes`, patterns match bytes and only ASCII letters have case.
    pub fn new(bytes: bool) -> Self {
        Patterns {
            bytes,
            definitions: BTreeMap::new(),
            depth: 0,
            budget: Some(EXPANSION_LIMIT),
            length_left: Some(LENGTH_LIMIT),
        }
    }

    /// Names a pattern. It may use names that are defined later.
    pub fn define(&mut self, name: Name, pieces: Vec<Piece>, diagnostics: &mut Vec<Diagnostic>) {
        if let Some(first) = self.definitions.get(&name.text) {
            return diagnostics.push(check::duplicate("pattern", &name, first.name.origin));
        }
        let key = name.text.clone();
        let translations = [None, None];
        self.definitions.insert(key, Definition { name, pieces, translations, state: State::Idle });
    }

    /// Names a pattern whose definition has a mistake that is already reported.
    pub(crate) fn define_as_failed(&mut self, name: Name) {
        self.definitions.entry(name.text.clone()).or_insert(Definition {
            name,
            pieces: Vec::new(),
            translations: [None, None],
            state: State::Failed,
        });
    }

    /// Translates a token's pattern.
    pub fn pattern(
        &mut self,
        written: &Written,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Pattern> {
        if let Tail::Until { closer, nested } = &written.tail
            && written.body.iter().any(|piece| piece.label.is_some())
        {
            let parts = label::divide(&written.body, closer, *nested);
            return self
                .labelled(parts.map_err(|error| diagnostics.push(*error)).ok()?, diagnostics);
        }
        let allowed = Anchors { start: true, end: matches!(written.tail, Tail::None) };
        let body = self.sequence(&written.body, allowed, false, diagnostics);
        let ending = match &written.tail {
            Tail::None if body.as_ref()?.1.end => {
                Ending::Before { context: Hir::empty(), at_line_end: true }
            }
            Tail::None => Ending::None,
            Tail::Before(pieces) => {
                let allowed = Anchors { start: false, end: true };
                let (context, anchors) = self.sequence(pieces, allowed, false, diagnostics)?;
                Ending::Before { context, at_line_end: anchors.end }
            }
            Tail::Until { closer, nested } => {
                let (closer, _) = self.sequence(closer, Anchors::NONE, false, diagnostics)?;
                Ending::Until { closer, nested: *nested }
            }
        };
        let (body, anchors) = body?;
        Some(Pattern { at_line_start: anchors.start, body, ending })
    }

    fn labelled(
        &mut self,
        Divided { opener, closer }: Divided,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Pattern> {
        let mut translate = |pieces: &[Piece], start, end| {
            self.sequence(pieces, Anchors { start, end }, false, diagnostics)
        };
        let (before, first) = translate(&opener[0], true, false)?;
        let (label, second) = translate(&opener[1], opener[0].is_empty(), false)?;
        let (after, _) = translate(&opener[2], false, false)?;
        let (close_before, _) = translate(&closer[0], false, false)?;
        let (close_after, last) = translate(&closer[1], false, true)?;
        let opener = [before, label, after];
        let body = Hir::concat(opener.to_vec());
        let parts = Labelled { opener, closer: [close_before, close_after], at_line_end: last.end };
        let at_line_start = first.start || second.start;
        Some(Pattern { at_line_start, body, ending: Ending::Labelled(Box::new(parts)) })
    }

    /// Reports the mistakes in the named patterns that nothing has used, and returns their names.
    pub fn finish(mut self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Name> {
        let untouched = |definition: &&Definition| {
            definition.state == State::Idle && definition.translations.iter().all(Option::is_none)
        };
        let unused = self.definitions.values().filter(untouched);
        let mut unused: Vec<_> = unused.map(|definition| definition.name.clone()).collect();
        unused.sort_by_key(|name| name.origin);
        for name in &unused {
            self.expand(name, false, diagnostics);
        }
        unused
    }

    /// The concatenation of `pieces`, and the anchors at its two ends.
    fn sequence(
        &mut self,
        pieces: &[Piece],
        allowed: Anchors,
        caseless: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Hir, Anchors)> {
        let mut parts = Vec::new();
        let mut found = Anchors::NONE;
        for (index, piece) in pieces.iter().enumerate() {
            self.length_left = self.length_left?.checked_sub(piece.length());
            if self.length_left.is_none() {
                let message =
                    format!("this takes the patterns past their limit of {LENGTH_LIMIT} bytes");
                diagnostics.push(Diagnostic::error("limit", message).at(piece.origin));
                return None;
            }
            let flags = Flags { caseless: caseless || piece.flags.caseless, ..piece.flags };
            parts.push(match &piece.content {
                Content::Literal(_) | Content::Regex(_) if piece.label.is_some() => {
                    diagnostics.push(label::misplaced(piece.origin));
                    None
                }
                Content::Label(_) => {
                    diagnostics.push(label::misplaced(piece.origin));
                    None
                }
                Content::Literal(text) => Some(literal::translate(text, flags, self.bytes)),
                Content::Regex(text) => {
                    let start = allowed.start && index == 0;
                    let allowed = Anchors { start, end: allowed.end && index + 1 == pieces.len() };
                    let regex = Regex { text, flags, origin: piece.origin };
                    self.regex(&regex, allowed, diagnostics).map(|(hir, anchors)| {
                        found = Anchors { start: found.start || anchors.start, end: anchors.end };
                        hir
                    })
                }
            });
        }
        Some((Hir::concat(parts.into_iter().collect::<Option<_>>()?), found))
    }

    fn regex(
        &mut self,
        regex: &Regex<'_>,
        allowed: Anchors,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Hir, Anchors)> {
        let parsed = regex.parse(allowed, self.bytes, |name| self.definitions.contains_key(name));
        let (hir, anchors, names) = parsed.map_err(|error| diagnostics.push(*error)).ok()?;
        Some((self.substitute(hir, &names, regex.origin, diagnostics)?, anchors))
    }

    /// Puts the named patterns in, and drops the other capture groups.
    fn substitute(
        &mut self,
        hir: Hir,
        names: &BTreeMap<u32, Name>,
        origin: Location,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Hir> {
        if hir.properties().explicit_captures_len() == 0 {
            return Some(hir);
        }
        if self.depth >= DEPTH_LIMIT {
            diagnostics.push(too_deep(origin));
            return None;
        }
        self.depth += 1;
        let mut inner = |hir| self.substitute(hir, names, origin, diagnostics);
        let result = match hir.into_kind() {
            HirKind::Concat(parts) => {
                parts.into_iter().map(inner).collect::<Option<_>>().map(Hir::concat)
            }
            HirKind::Alternation(parts) => {
                parts.into_iter().map(inner).collect::<Option<_>>().map(Hir::alternation)
            }
            HirKind::Repetition(Repetition { min, max, greedy, sub }) => inner(*sub)
                .map(|sub| Hir::repetition(Repetition { min, max, greedy, sub: sub.into() })),
            HirKind::Capture(group) => match names.get(&group.index) {
                Some(name) => self.expand(name, !group.sub.properties().is_literal(), diagnostics),
                None => inner(*group.sub),
            },
            _ => unreachable!("a leaf holds no group"),
        };
        self.depth -= 1;
        result
    }

    /// A copy of the pattern that `name` stands for.
    fn expand(
        &mut self,
        name: &Name,
        caseless: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Hir> {
        self.translate_definition(name, caseless, diagnostics)?;
        let translation =
            self.definitions[&name.text].translations[usize::from(caseless)].as_ref()?;
        if self.depth + translation.depth > DEPTH_LIMIT {
            diagnostics.push(too_deep(name.origin));
            return None;
        }
        self.budget = self.budget?.checked_sub(translation.size);
        if self.budget.is_none() {
            let message = format!("copying `{}` here makes the patterns too large", name.text);
            let note = format!(
                "names may add {EXPANSION_LIMIT} characters, ranges and operators to a grammar"
            );
            diagnostics.push(Diagnostic::error("limit", message).at(name.origin).with_note(note));
            return None;
        }
        Some(translation.hir.clone())
    }

    fn translate_definition(
        &mut self,
        name: &Name,
        caseless: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<()> {
        let Some(definition) = self.definitions.get_mut(&name.text) else {
            if !check::is_past_error_limit(diagnostics) {
                diagnostics.push(check::undefined("pattern", name, self.definitions.keys()));
            }
            return None;
        };
        match definition.state {
            State::Failed => return None,
            State::Open => {
                let message = format!("the pattern `{}` is defined in terms of itself", name.text);
                let help = "repeat with `*` or `+`, or write a syntax rule for text that nests";
                let error = Diagnostic::error("recursive-pattern", message).at(name.origin);
                diagnostics.push(error.with_help(help));
                return None;
            }
            State::Idle if definition.translations[usize::from(caseless)].is_some() => {
                return Some(());
            }
            State::Idle => definition.state = State::Open,
        }
        let pieces = definition.pieces.clone();
        let hir = self.sequence(&pieces, Anchors::NONE, caseless, diagnostics);
        let definition = self.definitions.get_mut(&name.text)?;
        definition.state = if hir.is_some() { State::Idle } else { State::Failed };
        let (hir, _) = hir?;
        let (size, depth) = measure(&hir);
        definition.translations[usize::from(caseless)] = Some(Translation { hir, size, depth });
        Some(())
    }
}

/// The size and the depth of an expression.
fn measure(hir: &Hir) -> (usize, usize) {
    let own = match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len(),
        HirKind::Class(Class::Bytes(class)) => class.ranges().len(),
        _ => 1,
    };
    let parts = hir.kind().subs().iter().map(measure);
    parts.fold((own, 1), |(size, depth), part| (size + part.0, depth.max(part.1 + 1)))
}
