//! Serves the language that a grammar describes, by the last version of it that had no errors.

use lsp_types::{
    CompletionParams, FoldingRangeParams, SelectionRangeParams, SemanticTokensParams, Uri,
};
use muskox_runtime::language::Language;
use muskox_runtime::source::Unit;
use muskox_runtime::tokens::Tokens;
use muskox_runtime::tree::Tree;
use serde_json::{Value, json};

use super::document::Documents;
use super::problems::{self, Problem};
use super::transport::{Refusal, params};
use super::{Reloaded, Service, colours, completion, structure};
use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::grammar::{self, Encoded, GrammarArgs};
use crate::highlight::Classes;
use crate::input;
use crate::watch::Watch;

pub struct LanguageService<'s> {
    grammar: &'s GrammarArgs,
    context: &'s Context,
    files: Watch,
    /// Whether loading has been tried. It waits until there is an editor to tell of a failure.
    is_tried: bool,
    loaded: Option<(Language, Classes)>,
}

impl<'s> LanguageService<'s> {
    /// Refuses what no edit to the grammar would mend.
    pub fn new(grammar: &'s GrammarArgs, context: &'s Context) -> Outcome<Self> {
        if grammar.paths().any(|path| input::is_stream(path)) {
            let error = usage("the editor speaks on standard input, so the grammar must be a file");
            return Err(context.console.refuse(error));
        }
        let mut files = Watch::default();
        files.add(grammar.paths());
        let compilation = grammar.read(Encoded::Grammar, context)?;
        if compilation.input.is_some_and(|input| input.yacc.is_some()) && grammar.lexer.is_none() {
            return Err(context.console.refuse(grammar::no_lexer()));
        }
        Ok(LanguageService { grammar, context, files, is_tried: false, loaded: None })
    }

    fn load(&mut self) -> Result<(Language, Classes), String> {
        let compilation = self.grammar.read(Encoded::Grammar, self.context);
        let mut compilation = compilation.map_err(|_| "it cannot be read")?;
        self.files.add_sources(&compilation.sources);
        compilation.build();
        let (syntax, diagnostics) = (compilation.built.syntax(), &mut compilation.diagnostics);
        let classes =
            compilation.input.as_ref().map(|it| Classes::new(&it.grammar, syntax, diagnostics));
        // Standard error is the server's log.
        let language = grammar::take_language(&mut compilation, self.context).ok();
        let language = language.filter(|it| !it.tables().lexer.modes.is_empty());
        language.zip(classes).ok_or_else(|| {
            let Some(error) = compilation.diagnostics.iter().find(|it| it.is_error()) else {
                return "it has no token rules".to_owned();
            };
            let Some(at) = error.location else { return error.message.clone() };
            let source = &compilation.sources[at.source];
            let place = source.line_column(at.span.start, Unit::Chars);
            format!("{}:{place}: {}", source.name(), error.message)
        })
    }

    /// The answer from the document's tree, or none if the grammar gives no tree.
    fn with_tree(&self, text: &str, answer: impl FnOnce(&Tree<'_>, &Classes) -> Value) -> Value {
        let parser = self.loaded.as_ref().filter(|(language, _)| language.starts().len() > 0);
        parser.map_or(Value::Null, |(language, classes)| answer(&language.parse(text), classes))
    }
}

impl Service for LanguageService<'_> {
    fn capabilities(&self) -> Value {
        json!({ "foldingRangeProvider": true, "selectionRangeProvider": true, "completionProvider": {} })
    }

    fn has_imports(&self) -> bool {
        false
    }

    fn reload(&mut self) -> Option<Reloaded> {
        let is_first = !std::mem::replace(&mut self.is_tried, true);
        (self.files.has_changed() || is_first).then(|| match self.load() {
            Ok(loaded) => {
                self.loaded = Some(loaded);
                Reloaded::Well
            }
            Err(why) if self.loaded.is_some() => {
                Reloaded::Badly(format!("The last good grammar stays in use: {why}"))
            }
            Err(why) => Reloaded::Badly(format!("The grammar cannot be used yet: {why}")),
        })
    }

    fn problems(&self, uri: &Uri, documents: &Documents) -> Vec<Problem> {
        let (Some((language, _)), Ok(text)) = (&self.loaded, documents.text(uri)) else {
            return Vec::new();
        };
        if language.starts().len() == 0 {
            let mut lexer = language.lexer(text);
            lexer.read_all(&mut Tokens::new());
            return problems::convert(lexer.diagnostics(), lexer.sources(), uri, text);
        }
        let tree = language.parse(text);
        problems::convert(&[tree.errors(), tree.warnings()].concat(), tree.sources(), uri, text)
    }

    fn answer(
        &self,
        method: &str,
        arguments: Value,
        documents: &Documents,
    ) -> Result<Value, Refusal> {
        Ok(match method {
            "textDocument/semanticTokens/full" => {
                let request: SemanticTokensParams = params(arguments)?;
                let text = documents.text(&request.text_document.uri)?;
                let tokens = self.loaded.as_ref().map(|(language, it)| it.in_text(language, text));
                colours::encode(text, &tokens.unwrap_or_default())
            }
            "textDocument/foldingRange" => {
                let request: FoldingRangeParams = params(arguments)?;
                self.with_tree(documents.text(&request.text_document.uri)?, structure::folds)
            }
            "textDocument/selectionRange" => {
                let request: SelectionRangeParams = params(arguments)?;
                let text = documents.text(&request.text_document.uri)?;
                self.with_tree(text, |tree, _| structure::selections(tree, &request.positions))
            }
            "textDocument/completion" => {
                let place = params::<CompletionParams>(arguments)?.text_document_position;
                let text = documents.text(&place.text_document.uri)?;
                self.with_tree(text, |tree, it| completion::complete(tree, it, place.position))
            }
            _ => return Err(Refusal::unknown_method(method)),
        })
    }
}
