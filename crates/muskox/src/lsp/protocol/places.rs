//! Our locations as the protocol's, for one answer about one file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use muskox_runtime::source::mark_length;
use serde_json::{Value, json};

use super::positions::{Position, Positions, Range};
use super::uri;
use crate::lsp::project::Project;
use crate::{Location, SourceId, Span, Tree};

pub struct Places<'p> {
    project: &'p Project<'p>,
    /// The file that was asked about.
    pub here: SourceId,
    known: RefCell<BTreeMap<SourceId, (String, Rc<Positions<'static>>)>>,
}

impl<'p> Places<'p> {
    pub fn new(project: &'p Project<'p>, path: &Path) -> Self {
        Places { project, here: project.id(path).unwrap_or_default(), known: RefCell::default() }
    }

    /// A bare span is in the file that was asked about.
    pub fn own(&self, at: Location) -> Location {
        if at.source == SourceId::FIRST { Location { source: self.here, ..at } } else { at }
    }

    /// A source's address, spelt as the editor spells it if it is open, and its positions.
    fn source(&self, id: SourceId) -> (String, Rc<Positions<'static>>) {
        let find = || {
            let sources = self.project.sources.borrow();
            let source = sources.get(id).unwrap_or(&sources[self.here]);
            let (path, text) = (
                uri::without_dots(source.name().as_ref()),
                source.text().cloned().unwrap_or_default(),
            );
            // An editor that opens a file hides its byte-order mark.
            let (uri, start) = match self.project.documents.get(&path) {
                Some(document) => (document.uri.clone(), 0),
                None => (uri::from_path(&path), mark_length(text.as_bytes())),
            };
            (uri, Rc::new(Positions::new(text, start)))
        };
        self.known.borrow_mut().entry(id).or_insert_with(find).clone()
    }

    pub fn positions(&self) -> Rc<Positions<'static>> {
        self.source(self.here).1
    }

    pub fn text(&self, at: Location) -> Vec<u8> {
        self.source(self.own(at).source).1.bytes().get(at.span.range()).unwrap_or_default().to_vec()
    }

    pub fn range(&self, at: Location) -> Range {
        self.source(self.own(at).source).1.range(at.span)
    }

    pub fn location(&self, at: Location) -> Value {
        json!({ "uri": self.source(self.own(at).source).0, "range": self.range(at) })
    }

    pub fn locations(&self, mut all: Vec<Location>) -> Value {
        all.sort();
        all.dedup();
        all.into_iter().map(|at| self.location(at)).collect()
    }

    /// As in `main.obr:3:1`.
    pub fn describe(&self, at: Location) -> String {
        let Position { line, character } = self.range(at).start;
        format!(
            "{}:{}:{}",
            uri::to_path(&self.source(self.own(at).source).0).display(),
            line + 1,
            character + 1
        )
    }

    /// The place in this file that leads to one in a file which it includes.
    pub fn includer(&self, at: Location) -> Option<Location> {
        self.project.sources.borrow().include_chain(at.source).find(|it| it.source == self.here)
    }

    pub fn workspace_edit<'e>(&self, edits: impl Iterator<Item = (Location, &'e str)>) -> Value {
        let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for (at, text) in edits {
            let edit = json!({ "range": self.range(at), "newText": text });
            changes.entry(self.source(self.own(at).source).0).or_default().push(edit);
        }
        json!({ "changes": changes })
    }

    /// The edits that make this file `text`.
    pub fn replacing_all(&self, text: &str) -> Value {
        let positions = self.positions();
        let edit = json!({ "range": positions.range(Span::new(0, positions.bytes().len())), "newText": text });
        if positions.bytes() == text.as_bytes() { json!([]) } else { json!([edit]) }
    }

    /// A tree's text has its includes in their places, so its offsets may differ from its file's.
    pub fn in_own_source(tree: &Tree<'_>, span: Span) -> Option<Span> {
        Some(tree.locate(span)).filter(|at| at.source == tree.source()).map(|at| at.span)
    }

    pub fn range_in(&self, tree: &Tree<'_>, span: Span) -> Option<Range> {
        Some(self.positions().range(Self::in_own_source(tree, span)?))
    }

    /// The offset in a tree's text of a position in its file.
    pub fn offset_in(&self, tree: &Tree<'_>, position: Position) -> usize {
        let offset = self.positions().offset(position);
        if tree.sources().iter().len() == 1 {
            return offset;
        }
        let holds = |at: Location| at.source == tree.source() && at.span.contains(offset);
        let token = tree.tokens().find(|token| holds(token.location()));
        token.map_or(tree.bytes().len(), |token| {
            token.span().start + offset - token.location().span.start
        })
    }
}
