//! A lex pattern as a tree that still knows which parts had names.
//!
//! Its sets hold characters. In a file that works on bytes, those up to U+00FF stand for bytes.

use std::collections::BTreeSet;

use regex_syntax::hir::{
    Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, Repetition,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Regex {
    Set(ClassUnicode),
    Sequence(Vec<Regex>),
    Choice(Vec<Regex>),
    Repeat { min: u32, max: Option<u32>, body: Box<Regex> },
    Named(String, Box<Regex>),
}

pub(crate) fn range(first: char, last: char) -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new(first, last)])
}

/// The most ways into which a pattern is divided at one place.
const DIVISION_LIMIT: usize = 64;

impl Regex {
    pub const EMPTY: Regex = Regex::Sequence(Vec::new());

    /// One part after another, with no sequence directly inside the result.
    pub fn joined<'r>(parts: impl IntoIterator<Item = &'r Regex>) -> Regex {
        let flat = parts.into_iter().flat_map(|part| match part {
            Regex::Sequence(parts) => &parts[..],
            _ => std::slice::from_ref(part),
        });
        Regex::sequence(flat.cloned().collect())
    }

    pub fn sequence(parts: Vec<Regex>) -> Regex {
        <[Regex; 1]>::try_from(parts).map_or_else(Regex::Sequence, |[only]| only)
    }

    pub fn choice(parts: Vec<Regex>) -> Regex {
        <[Regex; 1]>::try_from(parts).map_or_else(Regex::Choice, |[only]| only)
    }

    pub fn parts(&self) -> &[Regex] {
        match self {
            Regex::Set(_) => &[],
            Regex::Sequence(parts) | Regex::Choice(parts) => parts,
            Regex::Repeat { body, .. } | Regex::Named(_, body) => std::slice::from_ref(body),
        }
    }

    pub fn depth(&self) -> usize {
        1 + self.parts().iter().map(Regex::depth).max().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Regex::size).sum::<usize>()
    }

    /// The set that this is, under any name.
    pub fn as_set(&self) -> Option<&ClassUnicode> {
        match self {
            Regex::Set(set) => Some(set),
            Regex::Named(_, body) => body.as_set(),
            _ => None,
        }
    }

    pub fn can_be_empty(&self) -> bool {
        match self {
            Regex::Repeat { min: 0, .. } => true,
            Regex::Set(_) | Regex::Choice(_) => self.parts().iter().any(Regex::can_be_empty),
            _ => self.parts().iter().all(Regex::can_be_empty),
        }
    }

    /// The matches whose first character is in `firsts`, if there are any. None of them is empty.
    pub fn starting_in(&self, firsts: &ClassUnicode) -> Option<Regex> {
        let mut choices = Vec::new();
        match self {
            Regex::Set(set) => {
                let mut set = set.clone();
                set.intersect(firsts);
                choices.extend((!set.ranges().is_empty()).then_some(Regex::Set(set)));
            }
            Regex::Named(_, body) => {
                let narrowed = body.starting_in(firsts)?;
                choices.push(if narrowed == **body { self.clone() } else { narrowed });
            }
            Regex::Choice(parts) => {
                choices.extend(parts.iter().filter_map(|p| p.starting_in(firsts)))
            }
            Regex::Sequence(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    choices
                        .extend(part.starting_in(firsts).map(|first| {
                            Regex::sequence([&[first], &parts[index + 1..]].concat())
                        }));
                    if !part.can_be_empty() {
                        break;
                    }
                }
            }
            Regex::Repeat { max: Some(0), .. } => {}
            Regex::Repeat { min, max, body } => {
                let first = body.starting_in(firsts)?;
                let repeat = |min, max| Regex::Repeat { min, max, body: body.clone() };
                choices.push(match max {
                    Some(1) => first,
                    _ if first == **body => repeat(*min.max(&1), *max),
                    _ => Regex::Sequence(vec![
                        first,
                        repeat(min.saturating_sub(1), max.map(|max| max - 1)),
                    ]),
                });
            }
        }
        (!choices.is_empty()).then(|| Regex::choice(choices))
    }

    /// The characters that a match can begin with.
    pub fn firsts(&self) -> ClassUnicode {
        let mut firsts = ClassUnicode::empty();
        self.steps().iter().for_each(|(set, _)| firsts.union(set));
        firsts
    }

    /// Each way to match a first character, with what must then follow (Antimirov, 1996).
    fn steps(&self) -> Vec<(ClassUnicode, Regex)> {
        let then = |part: &Regex, rest: &[Regex]| {
            let steps = part.steps().into_iter();
            Vec::from_iter(
                steps.map(|(set, own)| (set, Regex::joined([&own].into_iter().chain(rest)))),
            )
        };
        match self {
            Regex::Set(set) => vec![(set.clone(), Regex::EMPTY)],
            Regex::Choice(_) | Regex::Named(..) => {
                self.parts().iter().flat_map(Regex::steps).collect()
            }
            Regex::Sequence(parts) => {
                let leading = 1 + parts.iter().take_while(|part| part.can_be_empty()).count();
                (0..leading.min(parts.len()))
                    .flat_map(|at| then(&parts[at], &parts[at + 1..]))
                    .collect()
            }
            Regex::Repeat { max: Some(0), .. } => Vec::new(),
            Regex::Repeat { max: Some(1), body, .. } => body.steps(),
            Regex::Repeat { min, max, body } => {
                let (min, max) = (min.saturating_sub(1), max.map(|max| max - 1));
                then(body, &[Regex::Repeat { min, max, body: body.clone() }])
            }
        }
    }

    /// Its matches as pairs of their first `count` characters and the rest, unless one is shorter.
    pub fn divided_after(&self, count: usize) -> Option<Vec<(Regex, Regex)>> {
        let mut pairs = vec![(Regex::EMPTY, self.clone())];
        for _ in 0..count {
            for (head, tail) in std::mem::take(&mut pairs) {
                let steps = (!tail.can_be_empty()).then(|| tail.steps())?.into_iter();
                pairs.extend(
                    steps.map(|(set, rest)| (Regex::joined([&head, &Regex::Set(set)]), rest)),
                );
            }
            (count <= DIVISION_LIMIT && pairs.len() <= DIVISION_LIMIT).then_some(())?;
        }
        Some(pairs)
    }

    /// The pattern of its matches, read backwards.
    pub fn reversed(&self) -> Regex {
        match self {
            Regex::Set(_) => self.clone(),
            Regex::Sequence(parts) => {
                Regex::Sequence(parts.iter().rev().map(Regex::reversed).collect())
            }
            Regex::Choice(parts) => Regex::Choice(parts.iter().map(Regex::reversed).collect()),
            Regex::Named(name, body) => Regex::Named(name.clone(), Box::new(body.reversed())),
            Regex::Repeat { min, max, body } => {
                Regex::Repeat { min: *min, max: *max, body: Box::new(body.reversed()) }
            }
        }
    }

    /// If every match has one length in bytes, each byte that is the same in all.
    pub fn fixed_text(&self, is_unicode: bool) -> Option<Vec<Option<u8>>> {
        let texts = || self.parts().iter().map(|part| part.fixed_text(is_unicode));
        match self {
            Regex::Set(set) => match set.ranges() {
                _ if is_unicode && !set.is_ascii() => None,
                [only] if only.len() == 1 => Some(vec![Some(only.start() as u8)]),
                _ => Some(vec![None]),
            },
            Regex::Sequence(_) | Regex::Named(..) => {
                Some(texts().collect::<Option<Vec<_>>>()?.concat())
            }
            Regex::Choice(_) => texts().reduce(|one, other| {
                let (one, other) =
                    one.zip(other).filter(|(one, other)| one.len() == other.len())?;
                Some(one.into_iter().zip(other).map(|(a, b)| a.filter(|_| a == b)).collect())
            })?,
            Regex::Repeat { .. } => None,
        }
    }

    /// The characters that it matches on their own.
    pub fn single_characters(&self) -> ClassUnicode {
        let parts = self.parts();
        let required = parts.iter().filter(|part| !part.can_be_empty()).count();
        let can_stand_alone = |part: &&Regex| match self {
            Regex::Sequence(_) => required == usize::from(!part.can_be_empty()),
            Regex::Repeat { min, max, .. } => *max != Some(0) && (*min <= 1 || required == 0),
            _ => true,
        };
        let mut set = if let Regex::Set(set) = self { set.clone() } else { ClassUnicode::empty() };
        parts.iter().filter(can_stand_alone).for_each(|part| set.union(&part.single_characters()));
        set
    }

    /// Whether it matches some text that has a character from each of `text` in turn.
    pub fn can_match(&self, text: &[&ClassUnicode]) -> bool {
        self.ends(text, BTreeSet::from([0])).contains(&text.len())
    }

    /// Where a match can end that begins at one of `starts`.
    fn ends(&self, text: &[&ClassUnicode], starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            _ if starts.is_empty() => starts,
            Regex::Set(set) => {
                let meets = |a: &ClassUnicodeRange| {
                    set.iter().any(|b| a.start() <= b.end() && b.start() <= a.end())
                };
                let fits = |at: &usize| text.get(*at).is_some_and(|it| it.iter().any(meets));
                starts.into_iter().filter(fits).map(|at| at + 1).collect()
            }
            Regex::Choice(parts) => {
                parts.iter().flat_map(|part| part.ends(text, starts.clone())).collect()
            }
            Regex::Repeat { min, max, body } => {
                let mut ends = BTreeSet::new();
                let mut latest = starts;
                // Beyond the length of the text, a further repetition can only be empty.
                let longest = text.len() as u32 + 1;
                for count in 0..=max.unwrap_or(longest).min(longest) {
                    if count >= longest.min(*min) {
                        latest.retain(|&end| ends.insert(end));
                    }
                    latest = body.ends(text, latest);
                }
                ends
            }
            _ => self.parts().iter().fold(starts, |starts, part| part.ends(text, starts)),
        }
    }

    pub fn to_hir(&self, is_unicode: bool) -> Hir {
        let parts = || self.parts().iter().map(|part| part.to_hir(is_unicode)).collect();
        match self {
            Regex::Set(set) if is_unicode => Hir::class(Class::Unicode(set.clone())),
            Regex::Set(set) => {
                let bytes =
                    set.iter().map(|r| ClassBytesRange::new(r.start() as u8, r.end() as u8));
                Hir::class(Class::Bytes(ClassBytes::new(bytes)))
            }
            Regex::Sequence(_) | Regex::Named(..) => Hir::concat(parts()),
            Regex::Choice(_) => Hir::alternation(parts()),
            Regex::Repeat { min, max, body } => {
                let sub = Box::new(body.to_hir(is_unicode));
                Hir::repetition(Repetition { min: *min, max: *max, greedy: true, sub })
            }
        }
    }
}

pub(super) fn set_of(characters: &str) -> ClassUnicode {
    ClassUnicode::new(characters.chars().map(|c| ClassUnicodeRange::new(c, c)))
}
