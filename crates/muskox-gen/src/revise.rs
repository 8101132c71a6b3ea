//! Reads a `.mox` grammar again with an edit made, so that the help for a conflict can try it.
//!
//! It reads only the texts that were read the first time, and never a file.

use std::io;
use std::path::Path;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::{Location, SourceId, Sources, Text};

use crate::model::syntax::Syntax;
use crate::model::{Grammar, Method};
use crate::parser::desugar::desugar;
use crate::parser::explain::{GrammarText, Replacement};
use crate::parser::restrict::restrict;
use crate::read::{GrammarFile, Options, read};

pub struct MoxText<'a> {
    pub sources: &'a Sources<'static>,
    pub method: Method,
}

impl GrammarText for MoxText<'_> {
    fn size(&self) -> usize {
        self.sources.iter().filter_map(|(_, source)| source.text()).map(Text::len).sum()
    }

    fn at(&self, place: Location) -> &str {
        self.sources[place.source].text().map_or("", |text| text.slice(place.span))
    }

    fn read_with(&self, edit: &[Replacement]) -> Option<(Grammar, Syntax)> {
        let edited = |id: SourceId| {
            let mut bytes = self.sources[id].text()?.as_bytes().to_vec();
            for Replacement { place, text } in edit.iter().rev().filter(|it| it.place.source == id)
            {
                bytes.splice(place.span.range(), text.bytes());
            }
            Some(Text::from(bytes))
        };
        let provider = |path: &Path| {
            self.sources.find(path).and_then(edited).ok_or(io::ErrorKind::NotFound.into())
        };
        let (root, source) = self.sources.iter().next()?;
        let options =
            Options { method: Some(self.method), provider: Some(&provider), ..Options::default() };
        let file = GrammarFile::new(source.name(), edited(root)?);
        let mut diagnostics = Vec::new();
        let grammar = read(file, &options, &mut Sources::default(), &mut diagnostics)?.grammar;
        let desugared = desugar(&grammar, &mut diagnostics)?;
        let (syntax, _) = restrict(&grammar, desugared, &mut diagnostics)?;
        (!diagnostics.iter().any(Diagnostic::is_error)).then_some((grammar, syntax))
    }
}
