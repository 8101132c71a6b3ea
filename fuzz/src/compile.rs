//! Takes a grammar through the whole generator.

use std::io;
use std::path::Path;

use muskox::{Language, Text};
use muskox_gen::emit;
use muskox_gen::pipeline::{self, GrammarFile, Options};

use crate::case::Choices;
use crate::check;
use crate::hooks::Meddler;

/// `data` is the file `name`, a text to parse, and another file, with form feeds between them.
/// That other file is a yacc file's lexer, and whatever a `.mox` file imports.
pub fn grammar_runs(name: &str, data: &[u8]) {
    let mut parts = data.splitn(3, |&byte| byte == b'\x0C');
    let (grammar, text, other) = (parts.next().unwrap(), parts.next(), parts.next());
    let provider =
        |_: &Path| other.map(|it| Text::from(it.to_vec())).ok_or(io::ErrorKind::NotFound.into());
    let lexer =
        other.filter(|_| name.ends_with(".y")).map(|it| GrammarFile::new("a.l", it.to_vec()));
    let options = Options { lexer, provider: Some(&provider), ..Options::default() };
    let mut compilation = pipeline::compile(GrammarFile::new(name, grammar.to_vec()), options);
    let language =
        compilation.built.tables().map(|it| Language::from_bytes(&it.to_bytes()).unwrap());
    assert!(language.is_some() || compilation.diagnostics.iter().any(|it| it.is_error()));
    emit::generate(&mut compilation);
    if !name.ends_with(".mox") {
        emit::mox::convert(&mut compilation);
    }
    check::messages_render(&compilation.diagnostics, &compilation.sources);
    if let Some(language) = language {
        // A grammar's own text is full of its literals.
        let text = text.unwrap_or(grammar);
        let text = &text[text.len().saturating_sub(100)..];
        check::language_runs(&language, text, &Meddler::new(Choices::new(text)));
    }
}
