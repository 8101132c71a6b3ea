//! Serves `.mox` files. An open document takes the place of its file, also where it is imported.

use std::path::Path;

use lsp_types::{
    DocumentSymbolParams, ReferenceParams, SemanticTokensParams, TextDocumentPositionParams, Uri,
};
use muskox_gen::pipeline::{self, Compilation, GrammarFile, Options};
use muskox_gen::read::mox;
use muskox_runtime::language::Language;
use muskox_runtime::source::{Files, Location, SourceId, Sources};
use serde_json::{Value, json};

use super::document::{Documents, Positions};
use super::problems::{self, Problem};
use super::symbols::{Mention, Mentions, Space};
use super::transport::{Refusal, params};
use super::{Reloaded, Service, colours, outline, uri};
use crate::highlight::Classes;

pub struct MoxService {
    /// The notation's own tokens, for their colours.
    tokens: Language,
    classes: Classes,
}

impl MoxService {
    pub fn new() -> Self {
        let file = GrammarFile::new("mox-tokens.mox", include_str!("mox-tokens.mox"));
        let mut compilation = pipeline::compile(file, Options::default());
        let built = compilation.take_language().zip(compilation.input.map(|input| input.grammar));
        let (tokens, grammar) = built.expect("the built-in grammar has no errors");
        MoxService { tokens, classes: Classes::new(&grammar, None, &mut Vec::new()) }
    }
}

impl Service for MoxService {
    fn capabilities(&self) -> Value {
        json!({ "definitionProvider": true, "referencesProvider": true, "documentSymbolProvider": true })
    }

    fn has_imports(&self) -> bool {
        true
    }

    fn reload(&mut self) -> Option<Reloaded> {
        None
    }

    fn problems(&self, uri: &Uri, documents: &Documents) -> Vec<Problem> {
        let Ok(text) = documents.text(uri) else { return Vec::new() };
        let mut compilation = read(uri, text, documents);
        compilation.build();
        let Compilation { input, diagnostics, sources, .. } = &mut compilation;
        let grammar = input.as_ref().map(|input| &input.grammar);
        grammar.as_ref().map(|grammar| Classes::new(grammar, None, diagnostics));
        problems::convert(diagnostics, sources, uri, text)
    }

    fn answer(
        &self,
        method: &str,
        arguments: Value,
        documents: &Documents,
    ) -> Result<Value, Refusal> {
        match method {
            "textDocument/semanticTokens/full" => {
                let request: SemanticTokensParams = params(arguments)?;
                let text = documents.text(&request.text_document.uri)?;
                Ok(colours::encode(text, &self.classes.in_text(&self.tokens, text)))
            }
            "textDocument/documentSymbol" => {
                let request: DocumentSymbolParams = params(arguments)?;
                Ok(outline::outline(documents.text(&request.text_document.uri)?))
            }
            "textDocument/definition" => {
                find(&params(arguments)?, documents, |it| it.is_definition)
            }
            "textDocument/references" => {
                let request: ReferenceParams = params(arguments)?;
                let is_wanted =
                    |it: &Mention| request.context.include_declaration || !it.is_definition;
                find(&request.text_document_position, documents, is_wanted)
            }
            _ => Err(Refusal::unknown_method(method)),
        }
    }
}

fn read(uri: &Uri, text: &str, documents: &Documents) -> Compilation {
    let mut files = Files::new();
    for (uri, document) in &documents.0 {
        files.insert(uri::to_path(uri), document.text.clone());
    }
    let file = GrammarFile::new(uri::to_path(uri).to_string_lossy(), text.to_owned());
    pipeline::read(file, Options { provider: Some(&files), ..Options::default() })
}

/// The mentions of the name at `place`, in every open grammar that its file is a part of.
fn find(
    place: &TextDocumentPositionParams,
    documents: &Documents,
    is_wanted: impl Fn(&Mention) -> bool,
) -> Result<Value, Refusal> {
    let uri = &place.text_document.uri;
    let offset = Positions::new(documents.text(uri)?).offset(place.position);
    let mut found = Vec::new();
    for (root, document) in &documents.0 {
        let sources = read(root, &document.text, documents).sources;
        let Some(here) = sources.find(uri::to_path(uri)) else { continue };
        let mut mentions = Mentions::default();
        for (id, _) in sources.iter() {
            let file = mox::parse(text_of(&sources, id), id, &mut Vec::new());
            file.declarations.iter().for_each(|declaration| mentions.add_declaration(declaration));
        }
        let is_under_cursor =
            |at: &Location| at.source == here && (at.span.start..=at.span.end).contains(&offset);
        let Some(sought) = mentions.0.iter().find(|it| is_under_cursor(&it.at)) else {
            let imported = sources
                .iter()
                .find(|(_, it)| it.included_at().is_some_and(|at| is_under_cursor(&at)));
            let address = imported.and_then(|(_, it)| address(it.name(), documents));
            found.extend(address.map(|uri| lsp_types::Location::new(uri, Default::default())));
            continue;
        };
        for (id, source) in sources.iter() {
            let Some(uri) = address(source.name(), documents) else { continue };
            let positions = Positions::new(text_of(&sources, id));
            let is_in_scope = id == here || !matches!(sought.space, Space::Parameters(_));
            let same =
                mentions.0.iter().filter(|it| it.space == sought.space && it.name == sought.name);
            let same = same.filter(|it| it.at.source == id && is_in_scope && is_wanted(it));
            found.extend(
                same.map(|it| lsp_types::Location::new(uri.clone(), positions.range(it.at.span))),
            );
        }
    }
    found.sort_by_key(|it| (it.uri.clone(), it.range.start));
    found.dedup();
    Ok(json!(found))
}

/// A file that is not UTF-8 has had its error, and counts as empty.
fn text_of<'s>(sources: &'s Sources<'_>, id: SourceId) -> &'s str {
    sources[id].text().and_then(|text| str::from_utf8(text.as_bytes()).ok()).unwrap_or_default()
}

/// A source's address, spelt as the editor spells it if it is open.
fn address(name: &str, documents: &Documents) -> Option<Uri> {
    let file = uri::from_path(Path::new(name));
    let sought = file.as_ref().map_or_else(|| name.into(), uri::to_path);
    documents.0.keys().find(|uri| uri::to_path(uri) == sought).cloned().or(file)
}
