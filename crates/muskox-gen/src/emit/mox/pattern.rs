//! Spells a lex pattern as `.mox` does, with its named parts still named.

use std::collections::BTreeMap;

use regex_syntax::hir::ClassUnicode;

use super::names::Scope;
use crate::read::lex::{LexFile, PREDICATES, Regex, known_set, range};
use crate::read::mox::quote;

/// A pattern that matches one text, perhaps in any case.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Literal {
    pub text: Vec<u8>,
    pub is_caseless: bool,
}

impl std::fmt::Display for Literal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", quote(&self.text), if self.is_caseless { "i" } else { "" })
    }
}

/// The set at each position, if `regex` is only a run of sets.
pub(super) fn positions(regex: &Regex) -> Option<Vec<&ClassUnicode>> {
    match regex {
        Regex::Set(set) => Some(vec![set]),
        Regex::Sequence(parts) => {
            Some(parts.iter().map(positions).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

fn members(set: &ClassUnicode) -> impl Iterator<Item = char> {
    set.iter().flat_map(|range| range.start()..=range.end())
}

pub(super) fn literal(regex: &Regex, is_unicode: bool) -> Option<Literal> {
    let mut text = Vec::new();
    let mut has_one_case = false;
    let mut has_both = false;
    for set in positions(regex)? {
        let letter = members(set).take(4).find(char::is_ascii_lowercase).or(members(set).next())?;
        let mut cases = range(letter, letter);
        let is_single = cases == *set;
        cases.case_fold_simple();
        if !is_unicode {
            cases.intersect(&range('A', 'z'));
        }
        has_one_case |= is_single && members(&cases).count() > 1;
        has_both |= !is_single;
        if !is_single && cases != *set {
            return None;
        } else if is_unicode {
            text.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        } else {
            text.push(letter as u8);
        }
    }
    (!(text.is_empty() || has_one_case && has_both))
        .then_some(Literal { text, is_caseless: has_both })
}

/// How tightly the place of a regex binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Alone,
    InSequence,
    Repeated,
}

pub(super) struct Speller<'f> {
    file: &'f LexFile,
    scope: Scope,
    /// For each name that is used: its new name, what it stands for and how that is spelt.
    pub named: BTreeMap<String, (String, Regex, String)>,
}

impl<'f> Speller<'f> {
    pub fn new(file: &'f LexFile) -> Self {
        Speller { file, scope: Scope::default(), named: BTreeMap::new() }
    }

    /// A literal if `regex` is one, or else a regex.
    pub fn piece(&mut self, regex: &Regex) -> String {
        match literal(regex, self.file.options.is_unicode) {
            Some(literal) => literal.to_string(),
            None => self.regex(regex, false),
        }
    }

    pub fn regex(&mut self, regex: &Regex, at_line_start: bool) -> String {
        match at_line_start {
            true => format!("/^{}/", self.part(regex, Place::InSequence)),
            false => format!("/{}/", self.part(regex, Place::Alone)),
        }
    }

    fn part(&mut self, regex: &Regex, place: Place) -> String {
        let (text, fits) = match regex {
            Regex::Set(set) => return self.set(set),
            Regex::Named(name, body) => {
                if !self.named.contains_key(name) {
                    let entry = (self.scope.claim(name), (**body).clone(), self.piece(body));
                    self.named.insert(name.clone(), entry);
                }
                // Flags can give one name several meanings, and only the first has the name.
                return match &self.named[name] {
                    (name, first, _) if first == &**body => format!("{{{name}}}"),
                    _ => self.part(body, place),
                };
            }
            Regex::Sequence(parts) if parts.is_empty() => return "()".to_owned(),
            Regex::Sequence(parts) => (
                parts.iter().map(|it| self.part(it, Place::InSequence)).collect(),
                Place::InSequence,
            ),
            Regex::Choice(parts) => {
                let parts: Vec<_> = parts.iter().map(|it| self.part(it, Place::Alone)).collect();
                (parts.join("|"), Place::Alone)
            }
            Regex::Repeat { min, max, body } => {
                let count = match (min, max) {
                    (0, None) => "*".to_owned(),
                    (1, None) => "+".to_owned(),
                    (0, Some(1)) => "?".to_owned(),
                    (min, None) => format!("{{{min},}}"),
                    (min, Some(max)) if min == max => format!("{{{min}}}"),
                    (min, Some(max)) => format!("{{{min},{max}}}"),
                };
                (self.part(body, Place::Repeated) + &count, Place::InSequence)
            }
        };
        if place <= fits { text } else { format!("({text})") }
    }

    fn set(&self, set: &ClassUnicode) -> String {
        let mut others = self.file.options.alphabet();
        others.difference(set);
        match (set.ranges(), others.ranges()) {
            ([only], _) if only.len() == 1 => character(only.start(), r"\.+*?()|[]{}^$/"),
            (_, []) => "(?s:.)".to_owned(),
            _ if others == range('\n', '\n') => ".".to_owned(),
            (ranges, _) => {
                let plain = class_members(set);
                let negated = class_members(&others);
                let is_negated = ranges.is_empty() || negated.len() < plain.len();
                if is_negated { format!("[^{negated}]") } else { format!("[{plain}]") }
            }
        }
    }
}

/// What goes between brackets. Unicode's categories are named, since each has hundreds of ranges.
fn class_members(set: &ClassUnicode) -> String {
    let mut rest = set.clone();
    let mut text = String::new();
    let categories = PREDICATES.iter().flat_map(|(_, members)| members.split_inclusive('}'));
    for category in categories.filter(|it| it.ends_with('}') && set.ranges().len() > 20) {
        let mut missing = known_set(category);
        let mut left = rest.clone();
        left.difference(&missing);
        missing.difference(set);
        if missing.ranges().is_empty() && left != rest {
            rest = left;
            text += category;
        }
    }
    for range in rest.iter() {
        let [first, last] = [range.start(), range.end()].map(|c| character(c, r"\[]^-{"));
        text += &match range.len() {
            1 => first,
            2 => first + &last,
            _ => format!("{first}-{last}"),
        };
    }
    text
}

fn character(character: char, special: &str) -> String {
    match character {
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if special.contains(character) => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        ..='\u{FF}' => format!("\\x{:02X}", u32::from(character)),
        _ if character.is_alphanumeric() => character.to_string(),
        _ => format!("\\u{{{:X}}}", u32::from(character)),
    }
}
