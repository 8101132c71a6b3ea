//! Trees for other programs. Each format is written from a walk, so any depth is safe.

use std::io::{self, Write};

use muskox_runtime::diagnostic::{printable, printable_json};
use muskox_runtime::source::Span;
use muskox_runtime::tree::{Event, Tree};

use crate::walk::labelled_walk;

pub fn json(tree: &Tree<'_>, name: &str, out: &mut dyn Write) -> io::Result<()> {
    let member = |out: &mut dyn Write, before: &str, text: &str| -> io::Result<()> {
        out.write_all(before.as_bytes())?;
        out.write_all(printable_json(&serde_json::to_string(text)?).as_bytes())
    };
    member(out, r#"{"file":"#, name)?;
    let mut separator = r#","tree":"#;
    for (event, label) in labelled_walk(tree) {
        let (kind, Span { start, end }) = match event {
            Event::Enter(node) => (node.name(), node.span()),
            Event::Token(token) => (token.name(), token.span()),
            Event::Leave(_) => {
                separator = ",";
                out.write_all(b"]}")?;
                continue;
            }
        };
        out.write_all(separator.as_bytes())?;
        member(out, r#"{"kind":"#, kind)?;
        label.map_or(Ok(()), |label| member(out, r#","label":"#, label))?;
        write!(out, r#","start":{start},"end":{end}"#)?;
        if let Event::Token(token) = event {
            member(out, r#","text":"#, &String::from_utf8_lossy(token.bytes()))?;
            out.write_all(if token.is_missing() { br#","missing":true}"# } else { b"}" })?;
            separator = ",";
        } else {
            out.write_all(br#","children":["#)?;
            separator = "";
        }
    }
    writeln!(out, "}}")
}

pub fn dot(tree: &Tree<'_>, name: &str, out: &mut dyn Write) -> io::Result<()> {
    // Graphviz reads escapes and entities in a label.
    let escape = |text: &str| {
        printable(text).replace('\\', r"\\").replace('"', r#"\""#).replace('&', "&amp;")
    };
    writeln!(out, "digraph \"{}\" {{\n  ordering=out;", escape(name))?;
    let mut open = Vec::new();
    for (id, (event, label)) in labelled_walk(tree).enumerate() {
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
