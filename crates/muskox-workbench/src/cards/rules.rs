//! The cards of the rules.

use muskox_gen::model::schema::{ChoiceId, Type};
use muskox_gen::model::{RuleId, Shape};

use super::card::Card;
use super::diagram;
use super::stages::Stages;

pub fn cards(stages: &Stages<'_>) -> Vec<Card> {
    let (users, builders) = (stages.users().of_rule, stages.builders());
    let cards = stages.grammar.rules.iter().enumerate().map(|(index, rule)| {
        let id = RuleId::new(index);
        let tag = match rule.shape {
            _ if stages.grammar.starts.contains(&id) => "start",
            Shape::Node => "node",
            Shape::Choice => "choice",
            Shape::Helper => "helper",
        };
        let choice = stages.schema.choices.iter().position(|choice| choice.rule == id);
        let choice = choice.map(|index| stages.type_link(Type::Choice(ChoiceId::new(index))));
        let nodes = builders.iter().filter(|(_, rules)| rules.contains(&id));
        let nodes = nodes.map(|(&kind, _)| stages.type_link(Type::Node(kind)));
        let card = stages.card(index, &rule.name.text, tag, &rule.docs, rule.name.origin);
        Card { diagram: Some(diagram::draw(stages, rule)), ..card }
            .with("Types", choice.into_iter().chain(nodes))
            .with("Used by", users[index].iter().map(|&user| stages.rule_link(user)))
    });
    cards.collect()
}
