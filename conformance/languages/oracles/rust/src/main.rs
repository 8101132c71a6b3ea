//! The oracle for Rust: syn, behind the protocol of `languages/src/oracle.rs`.

mod names;
mod spans;

use std::io::{self, Write};

use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    text: String,
    nodes: Vec<String>,
}

/// How many bytes syn dropped before it began to count: a byte-order mark and a shebang.
fn dropped(text: &str, file: &syn::File) -> usize {
    let mark = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
    mark + file.shebang.as_ref().map_or(0, String::len)
}

fn answer(Request { text, nodes }: &Request) -> Value {
    match syn::parse_file(text) {
        Ok(file) => {
            let base = dropped(text, &file);
            let spans = spans::collect(&file, nodes).into_iter();
            let spans = spans.map(|(name, range)| (name, base + range.start, base + range.end));
            json!({ "spans": Vec::from_iter(spans) })
        }
        // syn checks nothing but syntax.
        Err(error) => {
            let line = error.span().start().line;
            json!({ "error": error.to_string(), "line": line, "unexpected": true })
        }
    }
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let answer = answer(&serde_json::from_str(&line?)?).to_string();
        writeln!(io::stdout(), "{answer}")?;
        // Or every text so far stays in memory.
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    Ok(())
}
