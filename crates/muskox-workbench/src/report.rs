//! A grammar as one page that needs no other file.
//!
//! The page holds its contents as JSON, and its script draws only the cards in view. So a grammar
//! with thousands of states opens as quickly as a small one.

use muskox_runtime::diagnostic::printable_json;
use muskox_runtime::tree::Tree;
use serde::Serialize;

use crate::cards::Cards;
use crate::markup;
use crate::rows::{Legend, Rows};

const STYLES: [&str; 4] = [
    include_str!("../views/theme.css"),
    include_str!("../views/cards.css"),
    include_str!("../views/rows.css"),
    include_str!("../report/page.css"),
];

/// Each after those that it imports.
const MODULES: [&str; 13] = [
    include_str!("../views/dom.js"),
    include_str!("../views/places.js"),
    include_str!("../views/tabs.js"),
    include_str!("../views/card.js"),
    include_str!("../views/states.js"),
    include_str!("../views/sections.js"),
    include_str!("../views/card-list.js"),
    include_str!("../views/rows.js"),
    include_str!("../views/row.js"),
    include_str!("../views/row-list.js"),
    include_str!("../report/source.js"),
    include_str!("../report/sample.js"),
    include_str!("../report/page.js"),
];

/// An input, to be shown beside its tree.
#[derive(Serialize)]
pub struct Sample {
    text: String,
    legend: Legend,
    tokens: Vec<u32>,
    tree: Vec<u32>,
    messages: Vec<String>,
}

impl Sample {
    /// The text of `tree`, with its errors.
    pub fn of(tree: &Tree<'_>) -> Self {
        let rows = Rows::of_tree(tree);
        Sample {
            text: tree.text().to_owned(),
            legend: rows.legend,
            tokens: rows.tokens.into_flattened(),
            tree: rows.tree.into_flattened(),
            messages: tree.errors().iter().map(|error| error.render_in(tree.sources())).collect(),
        }
    }
}

/// What the page's script reads.
#[derive(Serialize)]
struct Contents<'c> {
    #[serde(flatten)]
    cards: &'c Cards,
    sample: Option<&'c Sample>,
}

/// The page for the grammar called `name`.
pub fn page(name: &str, cards: &Cards, sample: Option<&Sample>) -> String {
    let json = serde_json::to_string(&Contents { cards, sample });
    let json = json.expect("the contents have only strings for keys");
    format!(
        include_str!("../report/page.html"),
        name = markup::escape(name),
        style = STYLES.concat(),
        script = script(),
        // With no `<` in it, nothing in the JSON can end its element.
        contents = printable_json(&json).replace('<', r"\u003c"),
    )
}

/// The modules as one. That needs each `import` on one line, and no name declared in two of them.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
