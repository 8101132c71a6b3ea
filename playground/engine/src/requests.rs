//! What the page can ask.

use muskox::Language;
use serde::Deserialize;

use crate::grammar::{File, Grammar};
use crate::reply::Reply;
use crate::{input, notation, parts, stored};

/// A text is in the language of the file that `name` names or, with no name, in the one that is the
/// request's second part.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Compile { files: Vec<File> },
    Cards { files: Vec<File> },
    Rust { files: Vec<File> },
    Format { text: String },
    Parse { name: Option<String>, text: String },
    Complete { name: Option<String>, text: String, cursor: u32 },
    Find { text: String, pattern: String },
}

/// The latest grammar and the latest language, since the next request is likely to be about them.
#[derive(Default)]
pub struct Engine {
    grammar: Option<Grammar>,
    language: Option<(Vec<u8>, Language)>,
}

impl Engine {
    pub fn answer(&mut self, request: &[u8]) -> Reply {
        let mut parts = parts::split(request);
        let request = serde_json::from_slice(parts.next().unwrap_or_default());
        let bytes = parts.next().unwrap_or_default();
        let reply = request.map_err(|it| it.to_string()).and_then(|it| self.reply(it, bytes));
        reply.unwrap_or_else(Reply::failure)
    }

    fn reply(&mut self, request: Request, bytes: &[u8]) -> Result<Reply, String> {
        Ok(match request {
            Request::Compile { files } => self.grammar(files)?.outcome(),
            Request::Cards { files } => self.grammar(files)?.cards(),
            Request::Rust { files } => self.take_grammar(files)?.into_rust(),
            Request::Format { text } => notation::format(&text),
            Request::Parse { name, text } => input::parse(self.language(name, bytes)?, &text),
            Request::Complete { name, text, cursor } => {
                input::complete(self.language(name, bytes)?, &text, cursor)
            }
            Request::Find { text, pattern } => {
                input::find(self.language(None, bytes)?, &text, &pattern)
            }
        })
    }

    fn take_grammar(&mut self, files: Vec<File>) -> Result<Grammar, String> {
        let known = self.grammar.take().filter(|grammar| grammar.files == files);
        known.map_or_else(|| Grammar::compile(files), Ok)
    }

    fn grammar(&mut self, files: Vec<File>) -> Result<&Grammar, String> {
        let grammar = self.take_grammar(files)?;
        Ok(self.grammar.insert(grammar))
    }

    fn language(&mut self, name: Option<String>, bytes: &[u8]) -> Result<&Language, String> {
        if let Some(name) = name {
            return Ok(notation::language_of(&name));
        }
        let loaded = match self.language.take().filter(|(known, _)| known == bytes) {
            Some(known) => known,
            None => (bytes.to_vec(), stored::load(bytes).map_err(|error| error.to_string())?),
        };
        Ok(&self.language.insert(loaded).1)
    }
}
