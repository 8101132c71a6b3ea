//! The oracle for TOML: the `toml` crate, behind the protocol of `languages/src/oracle.rs`.
//!
//! Its values have lost their order and their headers, so the spans come from the events of
//! `toml_parser`, which it is built on.

use std::error::Error;

use serde_json::{Value, json};
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, parse_document};
use toml_parser::{Source, Span};

/// How the crate's messages begin where the syntax is right, but something is defined twice.
const REDEFINITIONS: [&str; 2] = ["duplicate key", "cannot extend"];

/// Turns events into named spans.
#[derive(Default)]
struct Nodes {
    finished: Vec<(&'static str, usize, usize)>,
    /// The name and start of each node that has not ended, the outermost first.
    open: Vec<(&'static str, usize)>,
    /// Where the last token ended.
    end: usize,
}

impl Nodes {
    fn is_in(&self, name: &str) -> bool {
        self.open.last().is_some_and(|&(innermost, _)| innermost == name)
    }

    fn close(&mut self) {
        self.finished.extend(self.open.pop().map(|(name, start)| (name, start, self.end)));
    }

    fn close_value(&mut self, span: Span) {
        self.end = span.end();
        self.close();
        if self.is_in("KeyValue") {
            self.close();
        }
    }

    fn open_section(&mut self, name: &'static str, start: usize) {
        self.close();
        self.open.push((name, start));
    }

    fn read(&mut self, source: Source<'_>, event: &Event, in_header: bool) {
        let span = event.span();
        match event.kind() {
            EventKind::StdTableOpen => self.open_section("Table", span.start()),
            EventKind::ArrayTableOpen => self.open_section("ArrayTable", span.start()),
            EventKind::SimpleKey if self.is_in("Key") => {}
            EventKind::SimpleKey if in_header => self.open.push(("Key", span.start())),
            EventKind::SimpleKey => {
                self.open.extend(["KeyValue", "Key"].map(|it| (it, span.start())))
            }
            EventKind::KeyValSep | EventKind::StdTableClose | EventKind::ArrayTableClose => {
                self.close();
            }
            EventKind::ArrayOpen => self.open.push(("Array", span.start())),
            EventKind::InlineTableOpen => self.open.push(("InlineTable", span.start())),
            EventKind::ArrayClose | EventKind::InlineTableClose => self.close_value(span),
            EventKind::Scalar => {
                self.open.push((scalar_name(source, event), span.start()));
                self.close_value(span);
            }
            _ => return,
        }
        self.end = span.end();
    }
}

fn scalar_name(source: Source<'_>, event: &Event) -> &'static str {
    let scalar = source.get(event).expect("the event is of this source");
    match scalar.decode_scalar(&mut (), &mut ()) {
        ScalarKind::String => "String",
        ScalarKind::Boolean(_) => "Boolean",
        ScalarKind::DateTime => "DateTime",
        ScalarKind::Float => "Float",
        ScalarKind::Integer(_) => "Integer",
    }
}

fn spans(text: &str) -> Vec<(&'static str, usize, usize)> {
    let source = Source::new(text);
    let mut events = Vec::new();
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    let mut nodes = Nodes::default();
    let mut in_header = false;
    for event in &events {
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => in_header = true,
            EventKind::Newline => in_header = false,
            _ => {}
        }
        nodes.read(source, event, in_header);
    }
    nodes.close();
    nodes.finished
}

fn answer(text: &str, wanted: &[Value]) -> Value {
    let Err(error) = text.parse::<toml::Table>() else {
        let mut spans = spans(text);
        spans.retain(|(name, ..)| wanted.iter().any(|it| it == name));
        return json!({ "spans": spans });
    };
    let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let is_redefinition = REDEFINITIONS.iter().any(|words| error.message().starts_with(words));
    json!({ "error": error.message(), "line": line, "unexpected": !is_redefinition })
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let text = request["text"].as_str().ok_or("the request has no text")?;
        let wanted = request["nodes"].as_array().ok_or("the request has no nodes")?;
        println!("{}", answer(text, wanted));
    }
    Ok(())
}
