//! Recognises the common shapes of pattern: a fixed word, a name, and text between delimiters.
//!
//! The readers limit how deep a pattern nests, so recursion is safe here.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use crate::model::{Ending, Pattern};

/// The one text that a pattern matches, case aside.
pub struct Spelling {
    /// In lower case, if case does not count.
    pub text: String,
    /// Whether case does not count.
    pub is_caseless: bool,
}

/// An opener, any number of something, and a closer.
pub struct Delimited<'h> {
    /// All before the repetition.
    pub opener: Hir,
    /// What is repeated.
    pub inside: &'h Hir,
    /// It matches the empty string if the token just runs on, as a line comment does.
    pub closer: Hir,
}

/// A class as characters. Editors see no bytes, so any byte beyond ASCII stands for all of those.
pub fn characters(class: &Class) -> ClassUnicode {
    let widened = |start: u8, end: u8| {
        let last = if end.is_ascii() { char::from(end) } else { char::MAX };
        ClassUnicodeRange::new(char::from(start.min(0x80)), last)
    };
    match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => {
            ClassUnicode::new(class.iter().map(|it| widened(it.start(), it.end())))
        }
    }
}

fn has_any(class: &ClassUnicode, among: &str) -> bool {
    class.iter().any(|range| among.contains(|c| (range.start()..=range.end()).contains(&c)))
}

/// The length of the shortest match.
pub fn shortest(hir: &Hir) -> usize {
    hir.properties().minimum_len().unwrap_or_default()
}

/// The characters with which a match can begin.
fn firsts(hir: &Hir) -> ClassUnicode {
    let parts = match hir.kind() {
        HirKind::Literal(text) => {
            let first = String::from_utf8_lossy(&text.0).chars().next();
            return ClassUnicode::new(first.map(|c| ClassUnicodeRange::new(c, c)));
        }
        HirKind::Class(class) => return characters(class),
        HirKind::Concat(parts) => {
            let first_required = parts.iter().position(|part| shortest(part) > 0);
            &parts[..first_required.map_or(parts.len(), |index| index + 1)]
        }
        kind => kind.subs(),
    };
    ClassUnicode::new(parts.iter().flat_map(|part| firsts(part).ranges().to_vec()))
}

/// Whether a match can begin with one of the characters `with`.
pub fn can_start(hir: &Hir, with: &str) -> bool {
    has_any(&firsts(hir), with)
}

/// Whether a match can hold one of the characters `among`.
pub fn can_hold(hir: &Hir, among: &str) -> bool {
    match hir.kind() {
        HirKind::Literal(text) => String::from_utf8_lossy(&text.0).contains(|c| among.contains(c)),
        HirKind::Class(class) => has_any(&characters(class), among),
        kind => kind.subs().iter().any(|part| can_hold(part, among)),
    }
}

/// What is matched one after another, with groups opened.
pub fn sequence(hir: &Hir) -> Vec<&Hir> {
    match hir.kind() {
        HirKind::Concat(_) | HirKind::Capture(_) | HirKind::Empty => {
            hir.kind().subs().iter().flat_map(sequence).collect()
        }
        _ => vec![hir],
    }
}

/// The one text that a pattern matches, if it has only one.
pub fn spelling(hir: &Hir) -> Option<Spelling> {
    let mut spelling = Spelling { text: String::new(), is_caseless: false };
    for part in sequence(hir) {
        match part.kind() {
            HirKind::Literal(text) => spelling.text += str::from_utf8(&text.0).ok()?,
            HirKind::Class(class) => {
                let class = characters(class);
                let first = class.ranges().first()?.start();
                let mut cases = ClassUnicode::new([ClassUnicodeRange::new(first, first)]);
                cases.case_fold_simple();
                cases.intersect(&class);
                (cases == class).then_some(())?;
                spelling.text.extend(first.to_lowercase());
                spelling.is_caseless = true;
            }
            _ => return None,
        }
    }
    Some(spelling)
}

fn repeated(hir: &Hir) -> Option<&Hir> {
    match hir.kind() {
        HirKind::Repetition(it) if it.max.is_none() => Some(&it.sub),
        _ => None,
    }
}

/// Whatever can continue a name that the pattern matches. It is empty if it matches no names.
pub fn name_tails(pattern: &Pattern) -> Vec<&Hir> {
    if matches!(pattern.ending, Ending::None) { tails(&pattern.body) } else { Vec::new() }
}

/// A name is a letter, a run, and then only repeated or optional parts.
fn tails(hir: &Hir) -> Vec<&Hir> {
    let parts = sequence(hir);
    if let [only] = parts[..]
        && let HirKind::Alternation(branches) = only.kind()
    {
        return branches.iter().flat_map(tails).collect();
    }
    let mut repetitions = Vec::from_iter(parts.iter().rev().map_while(|part| match part.kind() {
        HirKind::Repetition(it) => Some(it),
        _ => None,
    }));
    while repetitions.pop_if(|it| it.max == Some(1)).is_some() {}
    // A hexadecimal number can begin with the other letters of ASCII.
    let is_foreign = |c: char| !c.is_ascii() && c.is_alphabetic();
    let has_letter = can_start(hir, "gGxX") || firsts(hir).iter().any(|it| is_foreign(it.start()));
    let is_word = has_letter && !can_hold(hir, " \"");
    repetitions.into_iter().filter(|_| is_word).map(|it| &*it.sub).collect()
}

/// Splits a pattern at its first repetition that can hold one of the characters `among`.
pub fn delimited<'h>(hir: &'h Hir, among: &str) -> Option<Delimited<'h>> {
    let parts = sequence(hir);
    let inside = |part| repeated(part).filter(|inside| can_hold(inside, among));
    let index = parts.iter().position(|&part| inside(part).is_some())?;
    let join = |parts: &[&Hir]| Hir::concat(parts.iter().copied().cloned().collect());
    let (opener, closer) = (join(&parts[..index]), join(&parts[index + 1..]));
    (shortest(&opener) > 0).then_some(Delimited { opener, inside: inside(parts[index])?, closer })
}
