//! A grammar as cards: one for each rule, token, named pattern, mode, type, conflict and state.
//!
//! Each file but `card` and `stages` makes one sort, from the [`Stages`](stages::Stages).

mod automaton;
mod card;
mod conflicts;
mod diagram;
mod patterns;
mod rules;
mod stages;
mod tokens;
mod types;

use muskox_gen::pipeline::Compilation;
use serde::Serialize;

use automaton::Automaton;
use card::Card;
pub(crate) use card::Piece;
use patterns::Patterns;
use stages::Stages;

/// What `views/sections.js` reads.
#[derive(Serialize)]
pub struct Cards {
    rules: Vec<Card>,
    tokens: Vec<Card>,
    patterns: Vec<Card>,
    modes: Vec<Card>,
    types: Vec<Card>,
    conflicts: Vec<Card>,
    automaton: Automaton,
}

impl Cards {
    /// The cards of a grammar that got as far as an automaton, with conflicts or without.
    pub fn of(compilation: &Compilation) -> Option<Self> {
        let stages = &Stages::new(compilation)?;
        let patterns = Patterns::new(stages);
        Some(Cards {
            rules: rules::cards(stages),
            tokens: tokens::cards(stages, &patterns),
            patterns: patterns.cards(),
            modes: tokens::mode_cards(stages),
            types: types::cards(stages),
            conflicts: conflicts::cards(stages),
            automaton: Automaton::new(stages),
        })
    }
}
