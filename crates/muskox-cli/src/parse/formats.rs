//! Trees for other programs. Each format is written from a walk, so any depth is safe.

use std::io::{self, Write};

use muskox_runtime::diagnostic::{printable, printable_json};
use muskox_runtime::tree::{Event, Tree};

pub fn json(tree: &Tree<'_>, name: &str, has_trivia: bool, out: &mut dyn Write) -> io::Result<()> {
    let name = serde_json::to_string(name)?;
    writeln!(out, r#"{{"file":{},"tree":{}}}"#, printable_json(&name), tree.json(has_trivia))
}

pub fn dot(tree: &Tree<'_>, name: &str, has_trivia: bool, out: &mut dyn Write) -> io::Result<()> {
    // Graphviz reads escapes and entities in a label.
    let escape = |text: &str| {
        printable(text).replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
    };
    writeln!(out, "digraph \"{}\" {{\n  ordering=out;", escape(name))?;
    let mut open = Vec::new();
    let walk = if has_trivia { tree.root().walk().with_trivia() } else { tree.root().walk() };
    for (id, (event, label)) in walk.labelled().enumerate() {
        let (text, style) = match event {
            Event::Enter(node) => (node.name(), ""),
            Event::Token(token) if token.is_missing() => (token.name(), " shape=box style=dashed"),
            Event::Token(token) if token.span().is_empty() => (token.name(), " shape=box"),
            Event::Token(token) => (token.text(), " shape=box"),
            Event::Leave(_) => {
                open.pop();
                continue;
            }
        };
        writeln!(out, "  {id} [label=\"{}\"{style}];", escape(text))?;
        match (open.last(), label) {
            (Some(parent), Some(label)) => {
                writeln!(out, "  {parent} -> {id} [label=\"{label}\"];")?
            }
            (Some(parent), None) => writeln!(out, "  {parent} -> {id};")?,
            (None, _) => {}
        }
        open.extend(matches!(event, Event::Enter(_)).then_some(id));
    }
    writeln!(out, "}}")
}
