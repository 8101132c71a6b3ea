//! The files that a server knows, open or on disk, and their trees.
//!
//! Whatever is worked out remembers the version of each file that it read, found or not. It is
//! stale once one of those differs, so nothing has to be told of a change.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::SystemTime;
use std::{fmt, fs};

use elsa::FrozenVec;
use muskox_runtime::source::has_extension;

use super::protocol::uri::without_dots;
use crate::{Files, Language, Parser, Provider, SourceId, Sources, Text, Token, Tree};

pub(super) type Parse<'s> = dyn Fn(Parser<'_>, Text<'static>) -> Tree<'static> + 's;

/// A file as the editor has it.
pub(super) struct Document {
    /// Exactly as the editor spells it.
    pub uri: String,
    pub text: String,
    /// The editor's count, and the project's.
    pub version: i64,
    pub revision: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Open(u64),
    Saved(Option<SystemTime>, u64),
    Missing,
}

/// What some result was worked out from.
#[derive(Clone, Default)]
pub(super) struct Reads {
    files: BTreeMap<PathBuf, Version>,
    /// The project's revision, if the result depends on which files there are.
    revision: Option<u64>,
}

struct Parsed {
    path: PathBuf,
    tree: Tree<'static>,
    reads: Reads,
}

#[derive(Default)]
pub(super) struct Project<'s> {
    pub language: Option<Language>,
    pub parse: Option<Box<Parse<'s>>>,
    pub folders: Vec<PathBuf>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// It rises whenever a document is opened, changed or closed.
    pub revision: u64,
    /// A file keeps its id for as long as the server runs.
    pub sources: RefCell<Sources<'static>>,
    ids: RefCell<BTreeMap<PathBuf, SourceId>>,
    trees: RefCell<BTreeMap<PathBuf, Rc<Parsed>>>,
}

impl Project<'_> {
    pub fn set_language(&mut self, language: Language) {
        self.language = Some(language);
        self.trees.get_mut().clear();
    }

    fn version(&self, path: &Path) -> Version {
        match self.documents.get(path) {
            Some(document) => Version::Open(document.revision),
            None => path
                .metadata()
                .map_or(Version::Missing, |it| Version::Saved(it.modified().ok(), it.len())),
        }
    }

    pub fn is_current(&self, reads: &Reads) -> bool {
        reads.revision.is_none_or(|revision| revision == self.revision)
            && reads.files.iter().all(|(path, &version)| self.version(path) == version)
    }

    /// The id of a file whose tree is current, or of one for which the grammar makes none.
    pub fn id(&self, path: &Path) -> Option<SourceId> {
        let known = self
            .trees
            .borrow()
            .get(path)
            .filter(|it| self.is_current(&it.reads))
            .map(|it| it.tree.source());
        known.or_else(|| self.load(path))
    }

    /// Gives a file its id, and the source of that id the file's text.
    fn load(&self, path: &Path) -> Option<SourceId> {
        let text: Text<'static> = match self.documents.get(path) {
            Some(document) => document.text.clone().into(),
            None => Text::checked(fs::read(Some(path).filter(|path| path.is_file())?).ok()?),
        };
        let (mut ids, mut sources) = (self.ids.borrow_mut(), self.sources.borrow_mut());
        let id =
            *ids.entry(path.to_owned()).or_insert_with(|| sources.add(path.to_string_lossy(), ""));
        sources.replace(id, text);
        Some(id)
    }

    /// The tree of a file, unless it cannot be read or the grammar makes none.
    fn parsed(&self, path: &Path) -> Option<Rc<Parsed>> {
        let known = self.trees.borrow().get(path).cloned();
        if let Some(known) = known.filter(|known| self.is_current(&known.reads)) {
            return Some(known);
        }
        let language = self.language.as_ref().filter(|language| language.starts().len() > 0)?;
        let mut files = BTreeMap::from([(path.to_owned(), self.version(path))]);
        let id = self.load(path)?;
        let (asker, asked) = mpsc::channel();
        let buffers = if self.parse.is_some() { self.buffers(path) } else { Files::new() };
        let provider = move |included: &Path| {
            _ = asker.send(without_dots(included));
            buffers.read(included)
        };
        let parser = language.parser().with_name(path.to_string_lossy()).with_provider(provider);
        let tree = self.sources.borrow_mut().parse(id, |source| match &self.parse {
            Some(parse) => parse(parser, source.into()),
            None => parser.parse(source),
        });
        files.extend(asked.try_iter().map(|path| (path.clone(), self.version(&path))));
        let parsed =
            Rc::new(Parsed { path: path.to_owned(), tree, reads: Reads { files, revision: None } });
        let old = self.trees.borrow_mut().insert(path.to_owned(), parsed.clone());
        old.inspect(|old| self.release(old, 1));
        Some(parsed)
    }

    /// The other open documents, for a hook that includes one.
    fn buffers(&self, except: &Path) -> Files {
        let mut files = Files::new();
        let others = self.documents.iter().filter(|(path, _)| *path != except);
        others.for_each(|(path, document)| files.insert(path, document.text.clone()));
        files
    }

    /// Frees the texts of a tree's sources, but for the first so many.
    fn release(&self, parsed: &Parsed, kept: usize) {
        let mut sources = self.sources.borrow_mut();
        parsed
            .tree
            .sources()
            .iter()
            .skip(kept)
            .for_each(|(id, _)| sources.replace(id, Text::default()));
    }

    /// Frees the trees of the files that are neither open nor among `needed`.
    pub fn keep_only<'r>(&self, needed: impl Iterator<Item = &'r Reads> + Clone) {
        self.trees.borrow_mut().retain(|path, parsed| {
            let is_needed = self.documents.contains_key(path)
                || needed.clone().any(|it| it.files.contains_key(path));
            if !is_needed {
                self.release(parsed, 0);
            }
            is_needed
        });
    }

    /// The open files, and those in the editor's folders that have one of the language's extensions.
    /// `searches` is told of each folder.
    fn paths(&self, mut searches: impl FnMut(&Path)) -> BTreeSet<PathBuf> {
        let of_grammar = self.language.iter().flat_map(|language| &language.editor().extensions);
        let mut extensions = Vec::from_iter(of_grammar.cloned());
        if extensions.is_empty() {
            let open = self.documents.keys().filter_map(|path| path.extension()?.to_str());
            extensions.extend(open.map(str::to_owned));
        }
        let is_ours = |path: &PathBuf| extensions.iter().any(|it| has_extension(path, it));
        let entries = self
            .folders
            .iter()
            .flat_map(|it| ignore::WalkBuilder::new(it).require_git(false).build())
            .flatten();
        entries
            .inspect(|entry| {
                if entry.file_type().is_some_and(|it| it.is_dir()) {
                    searches(entry.path());
                }
            })
            .map(ignore::DirEntry::into_path)
            .filter(is_ours)
            .chain(self.documents.keys().cloned())
            .collect()
    }
}

/// The project as one request sees it. It keeps each tree that it has handed out, and notes why.
pub(super) struct View<'p> {
    project: &'p Project<'p>,
    kept: FrozenVec<Rc<Parsed>>,
    indexes: RefCell<BTreeMap<PathBuf, usize>>,
    read: RefCell<BTreeMap<PathBuf, Version>>,
    has_listed: Cell<bool>,
}

impl<'p> View<'p> {
    pub fn new(project: &'p Project<'p>) -> Self {
        let (indexes, read, has_listed) = Default::default();
        View { project, kept: FrozenVec::new(), indexes, read, has_listed }
    }

    pub fn file(&self, path: &Path) -> Option<File<'_>> {
        if let Some(&index) = self.indexes.borrow().get(path) {
            return Some(File { view: self, parsed: &self.kept[index] });
        }
        self.read.borrow_mut().insert(path.to_owned(), self.project.version(path));
        let parsed = self.project.parsed(path)?;
        self.read.borrow_mut().extend(parsed.reads.files.clone());
        self.indexes.borrow_mut().insert(path.to_owned(), self.kept.len());
        Some(File { view: self, parsed: self.kept.push_get(parsed) })
    }

    pub fn files(&self) -> impl Iterator<Item = File<'_>> {
        self.has_listed.set(true);
        // A folder's version changes when a file appears in it.
        let searches = |folder: &Path| {
            self.read.borrow_mut().insert(folder.to_owned(), self.project.version(folder));
        };
        self.project.paths(searches).into_iter().filter_map(|path| self.file(&path))
    }

    pub fn reads(&self) -> Reads {
        Reads {
            files: self.read.borrow().clone(),
            revision: self.has_listed.get().then_some(self.project.revision),
        }
    }
}

/// A file of the project, as the editor has it or else as it is on disk. It derefs to its [`Tree`].
///
/// All files share their [source ids](Tree::source), so the location of a node in any of them can
/// be an answer.
#[derive(Clone, Copy)]
pub struct File<'p> {
    view: &'p View<'p>,
    parsed: &'p Parsed,
}

impl<'p> File<'p> {
    /// Its tree, for as long as the request lasts.
    pub fn tree(self) -> &'p Tree<'static> {
        &self.parsed.tree
    }

    /// Its path or, for a document that has never been saved, the editor's name for it.
    pub fn path(self) -> &'p Path {
        &self.parsed.path
    }

    /// The token that a cursor at `offset` means: a word or the like that it is in or just after.
    pub fn token_near(self, offset: usize) -> Option<Token<'p>> {
        let tree = self.tree();
        let around = [Some(offset), offset.checked_sub(1)].into_iter().flatten();
        let tokens = around.filter_map(|offset| tree.token_at(offset)).filter(|it| !it.is_trivia());
        tokens.min_by_key(|token| {
            tree.language().tables().tokens[token.kind().index()].literal.is_some()
        })
    }

    /// Another file, by its path from this one's folder. It is `None` if that cannot be read.
    /// Diagnostics that have asked for a file are worked out again when it changes or appears.
    pub fn read(self, path: impl AsRef<Path>) -> Option<File<'p>> {
        self.view.file(&without_dots(&self.path().parent().unwrap_or(Path::new("")).join(path)))
    }

    /// Every file of the language that is open or in the editor's folders, this one too.
    pub fn project(self) -> impl Iterator<Item = File<'p>> {
        self.view.files()
    }

    /// Only those that are open.
    #[doc(hidden)]
    pub fn open_files(self) -> impl Iterator<Item = File<'p>> {
        self.view.has_listed.set(true);
        self.view.project.documents.keys().filter_map(move |path| self.view.file(path))
    }
}

impl Deref for File<'_> {
    type Target = Tree<'static>;

    fn deref(&self) -> &Tree<'static> {
        &self.parsed.tree
    }
}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("File").field(&self.path()).finish()
    }
}
