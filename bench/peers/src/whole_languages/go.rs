//! Go's own `go/parser`, in a process that times itself. `go/timed.go` is the other side.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::slice;
use std::time::Duration;

use super::parser::{File, Parser, Work};

pub struct GoParser(Child);

impl GoParser {
    /// `go` is the path of Go's command.
    pub fn start(go: &Path) -> io::Result<Self> {
        let mut command = Command::new(go);
        command.args(["run", concat!(env!("CARGO_MANIFEST_DIR"), "/go/timed.go")]);
        Ok(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    fn ask(&mut self, question: &str, files: &[File]) -> io::Result<Option<u64>> {
        let Child { stdin: Some(requests), stdout: Some(answers), .. } = &mut self.0 else {
            unreachable!("both are piped")
        };
        let texts = Vec::from_iter(files.iter().map(|(_, input)| input.text()));
        let request = serde_json::json!({ "question": question, "texts": texts }).to_string();
        requests.write_all(request.as_bytes())?;
        let mut answer = String::new();
        BufReader::new(answers).read_line(&mut answer)?;
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Parser for GoParser {
    fn count(&mut self, file: &File) -> io::Result<Option<usize>> {
        Ok(self.ask("count", slice::from_ref(file))?.map(|count| count as usize))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        let question = if work == Work::Parse { "parse" } else { "walk" };
        let nanoseconds = self.ask(question, files)?.ok_or(io::ErrorKind::InvalidData)?;
        Ok(Duration::from_nanos(nanoseconds))
    }
}

impl Drop for GoParser {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        _ = self.0.wait();
    }
}
