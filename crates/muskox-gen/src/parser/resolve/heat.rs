//! One terminal's part of a contest: its choices, and which of them the rulings leave standing.

use muskox_runtime::source::Location;
use muskox_runtime::tables::{TokenKind, Variant};

use super::choice::{Choice, Verdict};
use crate::parser::lr::items::ItemId;

/// What the grammar says of two choices, which are given by their positions in their heat.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub ending: usize,
    pub continuing: usize,
    pub verdict: Verdict,
    /// The levels and the uses of `greedy` that say so.
    pub grounds: Vec<Location>,
    /// The kernel items for which the ruling holds only if the token is one of their own rule's
    /// operators, and follows them for no other reason.
    pub presumes: Vec<ItemId>,
}

/// What a state could do on one terminal.
#[derive(Debug)]
pub struct Heat {
    pub terminal: TokenKind,
    pub variant: Variant,
    /// Sorted: the shift, then the reductions in the order of writing.
    pub choices: Vec<Choice>,
    pub rulings: Vec<Ruling>,
    pub has_token_precedence: bool,
}

/// How a heat ends among the choices that are present.
#[derive(Debug, Default)]
pub struct Standing<'h> {
    /// The choices that the grammar leaves open. Two or more are a conflict, or else a split.
    pub open: Vec<Choice>,
    /// Whether `nonassoc` forbids the terminal here.
    pub is_forbidden: bool,
    pub applied: Vec<&'h Ruling>,
}

impl Heat {
    pub fn is_split(&self) -> bool {
        self.variant.split.is_some()
    }

    /// The choices that the parser follows, in order of priority.
    pub fn taken<'s>(&self, standing: &'s Standing) -> &'s [Choice] {
        match &standing.open[..] {
            _ if standing.is_forbidden => &[],
            [first, ..] if !self.is_split() => std::slice::from_ref(first),
            all => all,
        }
    }

    pub fn settle(&self, present: &[bool]) -> Standing<'_> {
        let mut stands = present.to_vec();
        let mut applied = Vec::new();
        for ruling in &self.rulings {
            // To yacc, a shift that has lost to one reduction no longer meets the later ones.
            let meets = if self.has_token_precedence { &stands } else { present };
            if meets[ruling.ending] && meets[ruling.continuing] {
                stands[ruling.ending] &= ruling.verdict == Verdict::End;
                stands[ruling.continuing] &= ruling.verdict == Verdict::Continue;
                applied.push(ruling);
            }
        }
        let is_forbidden = if self.has_token_precedence {
            applied.iter().any(|ruling| ruling.verdict == Verdict::Neither)
        } else if self.is_split() {
            stands = unbeaten(present, &stands, &applied);
            present.contains(&true) && !stands.contains(&true)
        } else if is_decisive(present, &stands, &applied) {
            !stands.contains(&true)
        } else {
            if count(&stands) < 2 {
                stands = present.to_vec();
            }
            false
        };
        let open = self.choices.iter().zip(stands).filter(|(_, stands)| *stands);
        Standing { open: open.map(|(&choice, _)| choice).collect(), is_forbidden, applied }
    }
}

fn count(flags: &[bool]) -> usize {
    flags.iter().filter(|&&flag| flag).count()
}

/// Whether one choice has met all its rivals. Losing to a choice that itself loses settles nothing.
fn is_decisive(present: &[bool], stands: &[bool], applied: &[&Ruling]) -> bool {
    let meets_all = |at: usize| {
        let met = applied.iter().filter(|it| it.ending == at || it.continuing == at);
        met.count() + 1 == count(present)
    };
    match stands.iter().position(|&stands| stands) {
        None => applied.iter().any(|it| it.verdict == Verdict::Neither && meets_all(it.ending)),
        Some(winner) => count(stands) == 1 && meets_all(winner),
    }
}

/// The choices that a split follows: all but those that are forbidden, or lose to one that stands.
fn unbeaten(present: &[bool], stands: &[bool], applied: &[&Ruling]) -> Vec<bool> {
    let mut unbeaten = present.to_vec();
    for &&Ruling { ending, continuing, verdict, .. } in applied {
        match verdict {
            Verdict::End => unbeaten[continuing] &= !stands[ending],
            Verdict::Continue => unbeaten[ending] &= !stands[continuing],
            Verdict::Neither => {
                unbeaten[ending] = false;
                unbeaten[continuing] = false;
            }
        }
    }
    unbeaten
}
