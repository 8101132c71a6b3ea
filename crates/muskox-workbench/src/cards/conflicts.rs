//! The cards of the conflicts: one for each cause.

use std::collections::BTreeSet;

use muskox_gen::model::RuleId;
use muskox_gen::parser::explain::{self, Reading};

use super::card::{Card, Piece};
use super::stages::Stages;

pub fn cards(stages: &Stages<'_>) -> Vec<Card> {
    let cards = stages.parser.explanations.iter().enumerate().map(|(index, explanation)| {
        let conflicts = || explanation.conflicts.iter().map(|&it| &stages.parser.conflicts[it]);
        let states = BTreeSet::from_iter(conflicts().map(|it| it.state.index()));
        let tokens = BTreeSet::from_iter(conflicts().map(|it| it.token));
        let (diagnostic, example) = (&explanation.diagnostic, explanation.example.as_ref());
        let tag = if example.is_some_and(|it| it.is_ambiguous) { "ambiguity" } else { "conflict" };
        let at = diagnostic.location.unwrap_or_default();
        let card = stages.card(index, &diagnostic.message, tag, &[], at);
        let reading = |index: usize| example.map(|it| reading_pieces(stages, &it.readings[index]));
        Card { listing: Some(diagnostic.render_in(stages.sources)), ..card }
            .with("One reading", reading(0).into_iter().flatten())
            .with("Another", reading(1).into_iter().flatten())
            .with("Next token", tokens.into_iter().map(|kind| stages.token_link(kind)))
            .with("States", states.into_iter().map(|it| Piece::link(&it.to_string(), "states", it)))
    });
    cards.collect()
}

fn reading_pieces(stages: &Stages<'_>, reading: &Reading) -> Vec<Piece> {
    let piece = |piece: &explain::Piece| {
        let text = Reading(vec![piece.clone()]).to_string();
        let rule = stages.grammar.rules.iter().position(|rule| rule.name.text == text);
        match rule.filter(|_| matches!(piece, explain::Piece::Rule(_))) {
            Some(index) => stages.rule_link(RuleId::new(index)),
            None => Piece::text(&text),
        }
    };
    reading.0.iter().map(piece).collect()
}
