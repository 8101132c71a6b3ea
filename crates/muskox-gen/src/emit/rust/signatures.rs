//! The accessors that a typed module has, for tools that show them. A grammar with conflicts has
//! them too.

use muskox_runtime::tables::TokenKind;

use super::plan::Plan;
use crate::emit::style::Style;
use crate::model::Grammar;
use crate::model::schema::{Schema, Type};
use crate::model::syntax::Syntax;

/// A method of a node, as Rust spells it.
#[derive(Clone, Debug)]
pub struct Accessor {
    /// Its name.
    pub method: String,
    /// The type that it returns.
    pub result: String,
    /// The name within `result` of what it gives.
    pub item: String,
    /// What that name stands for.
    pub meaning: Meaning,
}

/// What an accessor gives.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// The children that a label covers.
    Children(Type),
    /// An enum of these kinds of token.
    Kinds(Vec<TokenKind>),
}

/// The accessors of each of the schema's nodes.
pub fn accessors(grammar: &Grammar, syntax: &Syntax, schema: &Schema) -> Vec<Vec<Accessor>> {
    let style = Style::default();
    let plan = Plan::new(grammar, schema, syntax, &style, &mut Vec::new());
    let of_nodes = schema.nodes.iter().zip(&plan.nodes).map(|(node, names)| {
        let mut accessors = Vec::new();
        for (index, label) in node.labels.iter().enumerate() {
            accessors.push(Accessor {
                method: names.accessors[index].clone(),
                result: plan.result(label),
                item: plan.type_name(label.holds).to_owned(),
                meaning: Meaning::Children(label.holds),
            });
            accessors.extend(names.token_enums[index].iter().map(|token_enum| Accessor {
                method: token_enum.accessor.clone(),
                result: plan.kind_result(token_enum, label.count),
                item: token_enum.name.clone(),
                meaning: Meaning::Kinds(token_enum.kinds.clone()),
            }));
        }
        accessors
    });
    of_nodes.collect()
}
