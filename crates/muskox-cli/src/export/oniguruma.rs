//! Writes a pattern in the syntax of Oniguruma, the regex engine of TextMate grammars.

use std::cmp::Reverse;

use muskox_gen::highlight::shape;
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind};

/// A regex that can be joined to another without brackets.
pub fn regex(hir: &Hir) -> String {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => String::new(),
        HirKind::Literal(text) => String::from_utf8_lossy(&text.0)
            .chars()
            .map(|c| escaped(c, r"\.+*?()|[]{}^$"))
            .collect(),
        HirKind::Class(class) => set(shape::characters(class)),
        HirKind::Capture(group) => regex(&group.sub),
        HirKind::Concat(parts) => {
            parts.iter().filter(|part| !continues_character(part)).map(regex).collect()
        }
        HirKind::Alternation(branches) => {
            // The engine takes the first branch that fits, where the lexer takes the longest.
            let mut branches = Vec::from_iter(branches);
            branches.sort_by_key(|branch| Reverse(shape::shortest(branch)));
            any_of(branches.into_iter().map(regex))
        }
        HirKind::Repetition(repetition) => {
            let count = match (repetition.min, repetition.max) {
                (0, None) => "*".to_owned(),
                (1, None) => "+".to_owned(),
                (0, Some(1)) => "?".to_owned(),
                (min, None) => format!("{{{min},}}"),
                (min, Some(max)) => format!("{{{min},{max}}}"),
            };
            match shape::sequence(&repetition.sub)[..] {
                [only] if matches!(only.kind(), HirKind::Class(_) | HirKind::Alternation(_)) => {
                    regex(only) + &count
                }
                _ => format!("(?:{}){count}", regex(&repetition.sub)),
            }
        }
    }
}

/// Whether it matches only later bytes of UTF-8. The first byte stands for the whole character.
fn continues_character(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Class(Class::Bytes(class)) => {
            class.iter().all(|range| range.start() >= 0x80 && range.end() < 0xC0)
        }
        HirKind::Repetition(repetition) => continues_character(&repetition.sub),
        _ => false,
    }
}

/// The first of `branches` that fits. With none, it never matches.
pub fn any_of(branches: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(branches)[..] {
        [] => "(?!)".to_owned(),
        [only] => only.clone(),
        several => format!("(?:{})", several.join("|")),
    }
}

fn set(mut class: ClassUnicode) -> String {
    let is_negated = class.ranges().last().is_some_and(|range| range.end() == char::MAX);
    if is_negated {
        class.negate();
    }
    let end = |c| escaped(c, r"\[]^-&:");
    let ranges = class.iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => end(first),
        (first, last) => format!("{}-{}", end(first), end(last)),
    });
    match (is_negated, ranges.collect::<String>()) {
        (true, ranges) if ranges.is_empty() => r"[\s\S]".to_owned(),
        (false, ranges) if ranges.is_empty() => r"[^\s\S]".to_owned(),
        (true, ranges) => format!("[^{ranges}]"),
        (false, ranges) => format!("[{ranges}]"),
    }
}

fn escaped(character: char, special: &str) -> String {
    match character {
        '\t' | '\n' | '\r' => character.escape_default().to_string(),
        // In a closer, the engine takes even an escaped backslash before a digit for a reference.
        '\\' => r"\x{5C}".to_owned(),
        _ if special.contains(character) => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\x{{{:X}}}", u32::from(character)),
    }
}
