//! Answers each request about the code, from the features and the author's handlers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::features;
use super::handlers::Handlers;
use super::project::{File, Project, View};
use super::protocol::client::Client;
use super::protocol::params::{AtCursor, InDocument, Query, Selections, params};
use super::protocol::places::Places;
use super::protocol::transport::Refusal;
use super::protocol::{colours, symbols, uri};
use crate::{Language, Location, Span, Tokens};

/// A selection is a nested object, and readers of JSON limit how deep those go.
const SELECTION_DEPTH: usize = 100;

pub(super) fn capabilities(handlers: &Handlers<'_>, client: &Client, has_symbols: bool) -> Value {
    const INCREMENTAL: u8 = 2;
    let mut capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "semanticTokensProvider": { "legend": colours::legend(), "full": true },
        "completionProvider": {},
        "foldingRangeProvider": true,
        "selectionRangeProvider": true,
    });
    if client.takes_actions {
        capabilities["codeActionProvider"] = json!({ "codeActionKinds": ["quickfix"] });
    }
    let optional = [
        ("documentSymbolProvider", has_symbols),
        ("workspaceSymbolProvider", has_symbols),
        ("definitionProvider", handlers.definition.is_some()),
        ("referencesProvider", handlers.references.is_some()),
        ("renameProvider", handlers.rename.is_some()),
        ("hoverProvider", handlers.hover.is_some()),
        ("documentFormattingProvider", handlers.formatting.is_some()),
    ];
    for (name, _) in optional.into_iter().filter(|&(_, is_given)| is_given) {
        capabilities[name] = true.into();
    }
    capabilities
}

pub(super) struct Requests<'r> {
    pub project: &'r Project<'r>,
    pub view: &'r View<'r>,
    pub handlers: &'r Handlers<'r>,
    pub client: &'r Client,
}

type Answer = Result<Value, Refusal>;

impl Requests<'_> {
    pub fn answer(&self, method: &str, arguments: Value) -> Answer {
        let Handlers { definition, references, rename, hover, formatting, .. } = self.handlers;
        let unknown = || Refusal::unknown_method(method);
        match method.strip_prefix("textDocument/").unwrap_or(method) {
            "workspace/symbol" => Ok(self.workspace_symbols(params(arguments)?)),
            "semanticTokens/full" => self.colours(&params(arguments)?),
            "documentSymbol" => self
                .in_file(arguments, |file, places| symbols::of_document(file, places, self.client)),
            "foldingRange" => self.in_file(arguments, |file, places| self.folds(file, places)),
            "selectionRange" => self.selections(params(arguments)?),
            "completion" => self.at_cursor(arguments, |file, offset, _, places| {
                Ok(self.completions(file, offset, places))
            }),
            "definition" => {
                let find = definition.as_ref().ok_or_else(unknown)?;
                self.at_cursor(arguments, |file, offset, _, places| {
                    Ok(places.locations(find(file, offset)))
                })
            }
            "references" => {
                let find = references.as_ref().ok_or_else(unknown)?;
                self.at_cursor(arguments, |file, offset, request, places| {
                    let unwanted =
                        definition.iter().filter(|_| !request.context.include_declaration);
                    let unwanted = Vec::from_iter(
                        unwanted.flat_map(|find| find(file, offset)).map(|it| places.own(it)),
                    );
                    let found = find(file, offset)
                        .into_iter()
                        .filter(|&it| !unwanted.contains(&places.own(it)));
                    Ok(places.locations(found.collect()))
                })
            }
            "rename" => {
                let find = rename.as_ref().ok_or_else(unknown)?;
                self.at_cursor(arguments, |file, offset, request, places| {
                    let name = request
                        .new_name
                        .as_deref()
                        .ok_or_else(|| Refusal::invalid_params("`newName` is missing"))?;
                    renamed(
                        file.language(),
                        find(file, offset, name).map_err(Refusal::failed)?,
                        name,
                        places,
                    )
                })
            }
            "hover" => {
                let describe = hover.as_ref().ok_or_else(unknown)?;
                let kind = if self.client.takes_markdown { "markdown" } else { "plaintext" };
                let shown = |text| json!({ "contents": { "kind": kind, "value": text } });
                self.at_cursor(arguments, |file, offset, _, _| {
                    Ok(describe(file, offset).map_or(Value::Null, shown))
                })
            }
            "formatting" => {
                let format = formatting.as_ref().ok_or_else(unknown)?;
                self.in_file(arguments, |file, places| {
                    format(file).map_or(Value::Null, |text| places.replacing_all(&text))
                })
            }
            _ => Err(unknown()),
        }
    }

    fn open_path(&self, uri: &str) -> Result<PathBuf, Refusal> {
        Some(uri::to_path(uri))
            .filter(|path| self.project.documents.contains_key(path))
            .ok_or_else(|| Refusal::not_open(uri))
    }

    /// The answer from a document's tree, or none if the grammar gives no tree.
    fn with_file(&self, uri: &str, answer: impl FnOnce(File<'_>, &Places<'_>) -> Answer) -> Answer {
        let path = self.open_path(uri)?;
        self.view
            .file(&path)
            .map_or(Ok(Value::Null), |file| answer(file, &Places::new(self.project, &path)))
    }

    fn in_file(
        &self,
        arguments: Value,
        answer: impl FnOnce(File<'_>, &Places<'_>) -> Value,
    ) -> Answer {
        self.with_file(&params::<InDocument>(arguments)?.text_document.uri, |file, places| {
            Ok(answer(file, places))
        })
    }

    fn at_cursor(
        &self,
        arguments: Value,
        answer: impl FnOnce(File<'_>, usize, &AtCursor, &Places<'_>) -> Answer,
    ) -> Answer {
        let request: AtCursor = params(arguments)?;
        self.with_file(&request.text_document.uri, |file, places| {
            answer(file, places.offset_in(&file, request.position), &request, places)
        })
    }

    fn colours(&self, request: &InDocument) -> Answer {
        let path = self.open_path(&request.text_document.uri)?;
        let mut classes = Vec::new();
        if let Some(file) = self.view.file(&path) {
            classes = features::classes(&file);
            for (span, class) in self.handlers.classes.iter().flat_map(|classify| classify(file)) {
                let first = classes.partition_point(|(token, _)| token.start < span.start);
                classes[first..]
                    .iter_mut()
                    .take_while(|(token, _)| token.end <= span.end)
                    .for_each(|it| it.1 = class);
            }
            classes = classes
                .into_iter()
                .filter_map(|(span, class)| Some((Places::in_own_source(&file, span)?, class)))
                .collect();
        } else if let Some(language) = &self.project.language {
            let mut tokens = Tokens::new();
            language.lexer(&self.project.documents[&path].text).read_all(&mut tokens);
            classes.extend(
                tokens.iter().map(|token| (token.span, language.editor().class(token.kind))),
            );
        }
        Ok(colours::encode(&Places::new(self.project, &path).positions(), &classes))
    }

    /// For each line, the longest fold that begins there.
    fn folds(&self, file: File<'_>, places: &Places<'_>) -> Value {
        let positions = places.positions();
        let mut longest = BTreeMap::new();
        for fold in features::folds(&file) {
            let Some(span) = Places::in_own_source(&file, fold.span) else { continue };
            let (first, last) = (positions.line(span.start), positions.line(span.end - 1));
            let known = longest.entry(first).or_insert((last, fold.is_comment));
            *known = (last, fold.is_comment).max(*known);
        }
        let folds = longest
            .into_iter()
            .filter(|&(first, (last, _))| first < last)
            .take(self.client.fold_limit);
        let kind = |is_comment| if is_comment { "comment" } else { "region" };
        folds.map(|(first, (last, it))| json!({ "startLine": first, "endLine": last, "kind": kind(it) })).collect()
    }

    fn selections(&self, request: Selections) -> Answer {
        self.with_file(&request.text_document.uri, |file, places| {
            let selection = |&cursor| {
                let mut spans = features::selections(&file, places.offset_in(&file, cursor));
                spans.drain(SELECTION_DEPTH.min(spans.len() - 1)..spans.len() - 1);
                let ranges = spans.into_iter().filter_map(|span| places.range_in(&file, span));
                ranges.rfold(Value::Null, |parent, range| {
                    let mut selection = json!({ "range": range });
                    if !parent.is_null() {
                        selection["parent"] = parent;
                    }
                    selection
                })
            };
            Ok(request.positions.iter().map(selection).collect())
        })
    }

    fn completions(&self, file: File<'_>, offset: usize, places: &Places<'_>) -> Value {
        let offered = match &self.handlers.completion {
            Some(names) => features::completions_with(&file, offset, |_, _| names(file, offset)),
            None => features::completions(&file, offset),
        };
        let item = |it: features::Completion| {
            let edit = json!({ "range": places.range_in(&file, it.span)?, "newText": it.text });
            Some(
                json!({ "label": it.text, "kind": self.client.completion_kind(it.class), "textEdit": edit }),
            )
        };
        offered.into_iter().filter_map(item).collect()
    }

    fn workspace_symbols(&self, Query { query }: Query) -> Value {
        let of_file = |file: File<'_>| {
            symbols::matching(file, &query, &Places::new(self.project, file.path()), self.client)
        };
        self.view.files().flat_map(of_file).collect()
    }
}

/// The edit that puts `name` at each of the places.
fn renamed(
    language: &Language,
    mut found: Vec<Location>,
    name: &str,
    places: &Places<'_>,
) -> Answer {
    let only_kind = |text: &[u8]| {
        let mut tokens = language.lexer(text).filter(|token| !token.span.is_empty());
        tokens.next().filter(|token| token.span == Span::new(0, text.len())).map(|token| token.kind)
    };
    found.iter_mut().for_each(|at| *at = places.own(*at));
    found.sort();
    found.dedup();
    let old = places.text(
        *found.first().ok_or_else(|| Refusal::failed("there is nothing to rename here".into()))?,
    );
    // A soft keyword is a name too.
    let as_name =
        |kind: crate::TokenKind| language.tables().tokens[kind.index()].soft.unwrap_or(kind);
    if let Some(kind) = only_kind(&old)
        .map(as_name)
        .filter(|&kind| only_kind(name.as_bytes()).map(as_name) != Some(kind))
    {
        let what = language.tables().tokens[kind.index()].display_name();
        return Err(Refusal::failed(format!(
            "`{name}` would not be read as the {what} that it replaces"
        )));
    }
    Ok(places.workspace_edit(found.into_iter().map(|at| (at, name))))
}
