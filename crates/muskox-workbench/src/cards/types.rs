//! The cards of the types: the nodes with their accessors as Rust has them, and then the choices.

use muskox_gen::emit::signatures::{self, Accessor, Meaning};
use muskox_gen::model::schema::{Schema, Type};
use muskox_runtime::tables::NodeKind;

use super::card::{Card, Piece};
use super::stages::Stages;

pub fn cards(stages: &Stages<'_>) -> Vec<Card> {
    let Schema { nodes, choices, .. } = stages.schema;
    let builders = stages.builders();
    let accessors = signatures::accessors(stages.grammar, stages.syntax, stages.schema);
    let of_nodes = nodes.iter().enumerate().map(|(index, node)| {
        let card = stages.card(index, &node.name.text, "struct", &node.docs, node.name.origin);
        let card = accessors[index].iter().fold(card, |card, accessor| {
            card.with_code(&format!("{}()", accessor.method), result(stages, accessor))
        });
        let rules = builders.get(&NodeKind::new(index)).into_iter().flatten();
        card.with("Built by", rules.map(|&rule| stages.rule_link(rule)))
    });
    let of_choices = choices.iter().enumerate().map(|(index, choice)| {
        let rule = &stages.grammar.rules[choice.rule.index()];
        stages
            .card(nodes.len() + index, &rule.name.text, "enum", &rule.docs, rule.name.origin)
            .with("One of", choice.nodes.iter().map(|&kind| stages.type_link(Type::Node(kind))))
            .with("Rule", [stages.rule_link(choice.rule)])
    });
    of_nodes.chain(of_choices).collect()
}

fn result(stages: &Stages<'_>, accessor: &Accessor) -> Vec<Piece> {
    let Accessor { result, item, meaning, .. } = accessor;
    match meaning {
        Meaning::Children(holds) => {
            let Piece(_, target) = stages.type_link(*holds);
            let start = result.rfind(&format!("{item}<'t>")).unwrap_or_default();
            let (before, after) = (&result[..start], &result[start + item.len()..]);
            vec![Piece::text(before), Piece(item.clone(), target), Piece::text(after)]
        }
        Meaning::Kinds(kinds) => {
            let kinds = kinds.iter().flat_map(|&kind| [Piece::text(" "), stages.token_link(kind)]);
            [Piece::text(&format!("{result}, one of"))].into_iter().chain(kinds).collect()
        }
    }
}
