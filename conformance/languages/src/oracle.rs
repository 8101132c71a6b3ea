//! A language's own parser, as one long-lived process that answers each line of JSON with another.
//!
//! ```text
//! {"path": "a.js", "text": "a + b", "nodes": ["BinaryExpression"]}
//! {"spans": [["BinaryExpression", 0, 5]]}
//! {"path": "a.js", "text": "a + )", "nodes": []}
//! {"error": "Unexpected token (1:4)", "line": 1, "unexpected": true}
//! ```
//!
//! The path is only a hint at the dialect. Spans are in bytes of UTF-8, and in any order. `line`
//! counts from 1, and is the first error's. `unexpected` says that it is a plain syntax error.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::Deserialize;
use serde_json::json;

use crate::Result;

pub struct Oracle {
    process: Child,
    answers: BufReader<ChildStdout>,
}

pub enum Verdict {
    /// The name, start and end of each node that was asked for.
    Taken(Vec<(String, usize, usize)>),
    Refused(Refusal),
}

pub struct Refusal {
    pub message: String,
    pub line: usize,
    /// Whether it is a plain syntax error, which a grammar should find too. Others may be left to a
    /// later pass.
    pub is_unexpected: bool,
}

#[derive(Deserialize)]
struct Answer {
    spans: Option<Vec<(String, usize, usize)>>,
    error: Option<String>,
    line: Option<usize>,
    #[serde(default)]
    unexpected: bool,
}

impl Oracle {
    pub fn start(command: &[String]) -> Result<Oracle> {
        let [program, arguments @ ..] = command else {
            return Err("the oracle has no command".into());
        };
        let mut process = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot run {program}: {error}"))?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Oracle { process, answers })
    }

    pub fn ask(&mut self, path: &Path, text: &str, nodes: &[String]) -> Result<Verdict> {
        let request = json!({ "path": path.to_string_lossy(), "text": text, "nodes": nodes });
        self.exchange(&format!("{request}\n"))
            .map_err(|error| format!("the oracle fails on {}: {error}", path.display()).into())
    }

    fn exchange(&mut self, request: &str) -> Result<Verdict> {
        self.process.stdin.as_mut().expect("it is piped").write_all(request.as_bytes())?;
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 {
            return Err("it ended with no answer".into());
        }
        match serde_json::from_str(&line)? {
            Answer { spans: Some(spans), error: None, .. } => Ok(Verdict::Taken(spans)),
            Answer { error: Some(message), line: Some(line), unexpected, .. } => {
                Ok(Verdict::Refused(Refusal { message, line, is_unexpected: unexpected }))
            }
            Answer { .. } => Err("its answer has neither spans nor an error and its line".into()),
        }
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.process.wait();
    }
}
