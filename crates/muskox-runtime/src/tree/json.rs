//! Trees as JSON, written from a walk, so that any depth is safe.

use std::fmt::{self, Write};

use super::print::string;
use super::{Event, Node, Token, Tree};

impl Tree<'_> {
    /// The root as [`Node::to_json`] gives it.
    pub fn to_json(&self) -> String {
        self.root().to_json()
    }

    /// The same for streaming. The trivia around the root goes among its children.
    #[doc(hidden)]
    pub fn json(&self, has_trivia: bool) -> impl fmt::Display {
        Json { node: self.root(), has_trivia }
    }
}

impl Node<'_> {
    /// The node as one line of JSON, with no trivia, as `muskox parse --format json` writes a tree.
    pub fn to_json(self) -> String {
        Json { node: self, has_trivia: false }.to_string()
    }
}

struct Json<'t> {
    node: Node<'t>,
    has_trivia: bool,
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Json { node: top, has_trivia } = *self;
        let (tree, inside) = (top.tree, top.token_range());
        let outside = |range: std::ops::Range<u32>| {
            let tokens = range.filter(move |_| has_trivia).map(|index| tree.token(index));
            tokens.filter(|token| token.is_trivia()).map(|token| (Event::Token(token), None))
        };
        let mut events = if has_trivia { top.walk().with_trivia() } else { top.walk() }.labelled();
        let opening = events.next().into_iter().chain(outside(0..inside.start));
        let body = events.filter(|&(event, _)| event != Event::Leave(top));
        let closing =
            outside(inside.end..tree.tokens.len() as u32).chain([(Event::Leave(top), None)]);
        let mut separator = "";
        for (event, label) in opening.chain(body).chain(closing) {
            let (kind, span) = match event {
                Event::Enter(node) => (node.name(), node.span()),
                Event::Token(token) => (token.name(), token.span()),
                Event::Leave(_) => {
                    separator = ",";
                    f.write_str("]}")?;
                    continue;
                }
            };
            write!(f, r#"{separator}{{"kind":"#)?;
            string(kind.as_bytes(), f)?;
            if let Some(label) = label {
                f.write_str(r#","label":"#)?;
                string(label.as_bytes(), f)?;
            }
            write!(f, r#","start":{},"end":{}"#, span.start, span.end)?;
            if let Event::Token(token) = event {
                rest_of_token(token, f)?;
                separator = ",";
            } else {
                f.write_str(r#","children":["#)?;
                separator = "";
            }
        }
        Ok(())
    }
}

fn rest_of_token(token: Token<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(r#","text":"#)?;
    string(String::from_utf8_lossy(token.bytes()).as_bytes(), f)?;
    let flags = [
        ("missing", token.is_missing()),
        ("trivia", token.is_trivia()),
        ("skipped", token.is_skipped()),
    ];
    for (name, _) in flags.into_iter().filter(|&(_, holds)| holds) {
        write!(f, r#","{name}":true"#)?;
    }
    f.write_char('}')
}
