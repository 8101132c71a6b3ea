//! Turns the arguments that name inputs into files: a folder stands for its files of the language.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::has_extension;

use crate::console::usage;
use crate::input;

/// To be flattened into a subcommand's arguments.
#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,

    /// An extension of the files to take from a folder; may be repeated [default: the grammar's]
    #[arg(long = "extension", value_name = "EXTENSION")]
    extensions: Vec<String>,
}

/// What the arguments stand for.
#[derive(Default)]
pub struct Inputs {
    /// In the order of the arguments, and in a folder, of their paths. An error stands where a
    /// folder's files would.
    pub files: Vec<Result<PathBuf, Box<Diagnostic>>>,
    /// Every folder that was searched.
    pub folders: Vec<PathBuf>,
    /// The files in them that lack the grammar's extensions, unless the user chose others.
    pub passed_over: Vec<PathBuf>,
}

impl InputArgs {
    /// These paths, with no `--extension`.
    pub fn new(paths: &[PathBuf]) -> Self {
        InputArgs { paths: paths.to_owned(), extensions: Vec::new() }
    }

    /// The size of all the inputs, if they are plain files.
    pub fn size(&self) -> Option<u64> {
        let size = |path: &PathBuf| Some(path.metadata().ok().filter(|it| it.is_file())?.len());
        self.paths.iter().map(size).sum()
    }

    /// Searches the folders. `extensions` are the grammar's.
    pub fn find(&self, extensions: &[String]) -> Inputs {
        let extensions = if self.extensions.is_empty() { extensions } else { &self.extensions };
        let mut inputs = Inputs::default();
        for path in &self.paths {
            if input::is_stream(path) || !path.is_dir() {
                inputs.files.push(Ok(path.clone()));
            } else if extensions.is_empty() {
                inputs.files.push(Err(no_extensions(path).into()));
            } else {
                inputs.add_folder(path, extensions);
            }
        }
        let named = HashSet::<&PathBuf>::from_iter(&self.paths);
        inputs.passed_over.retain(|path| self.extensions.is_empty() && !named.contains(path));
        inputs
    }
}

impl Inputs {
    /// Whether one file was named, so that its results need no heading.
    pub fn is_one_file(&self) -> bool {
        self.files.len() == 1 && self.folders.is_empty()
    }

    /// Leaves each file only once, by whatever names it was given, so that it is changed only once.
    pub fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        let real = |file: &Result<PathBuf, _>| file.as_ref().ok()?.canonicalize().ok();
        self.files.retain(|file| real(file).is_none_or(|path| seen.insert(path)));
    }

    fn add_folder(&mut self, root: &Path, extensions: &[String]) {
        let count_before = self.files.len();
        for (path, entry) in walk(root) {
            let has_ending = extensions.iter().any(|it| has_extension(&path, it));
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|it| it.is_dir()) => {
                    self.folders.push(path);
                }
                // A link to a file counts, but a pipe might never end.
                Ok(entry) if has_ending && is_file(&entry) => self.files.push(Ok(path)),
                Ok(_) if has_ending => {}
                Ok(_) => self.passed_over.push(path),
                Err(error) => {
                    // A faulty pattern in an ignore file is passed over, as git does.
                    let unreadable = error.io_error().map(|it| input::unreadable(&path, it));
                    self.files.extend(unreadable.map(|error| Err(error.into())));
                }
            }
        }
        if self.files.len() == count_before {
            self.files.push(Err(no_files(root, extensions).into()));
        }
    }
}

/// All under `root` that is neither hidden nor ignored, sorted by path.
fn walk(root: &Path) -> Vec<(PathBuf, Result<DirEntry, ignore::Error>)> {
    // A `.gitignore` counts outside a repository too. Inside one, those above it must not.
    let absolute = root.canonicalize().unwrap_or_default();
    let is_in_repository = absolute.ancestors().any(|folder| folder.join(".git").exists());
    let (sender, receiver) = mpsc::channel();
    WalkBuilder::new(root).require_git(is_in_repository).build_parallel().run(|| {
        Box::new(|entry| {
            let path = match &entry {
                Ok(entry) => entry.path(),
                Err(error) => path_of(error).unwrap_or(root),
            };
            _ = sender.send((path.to_owned(), entry));
            WalkState::Continue
        })
    });
    let mut entries = Vec::from_iter(receiver.try_iter());
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    entries
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|it| it.is_file()) || entry.path().is_file()
}

fn no_extensions(folder: &Path) -> Diagnostic {
    let message = format!("`{}` is a folder, and the grammar has no extensions", folder.display());
    let help = "pass `--extension txt`, or write `option extensions(\"txt\");` in a `.mox` grammar";
    usage(message).with_help(help)
}

fn no_files(folder: &Path, extensions: &[String]) -> Diagnostic {
    let endings = extensions.iter().map(|it| format!(".{}", it.trim_start_matches('.')));
    let endings = Vec::from_iter(endings).join("` or `");
    usage(format!("`{}` has no file that ends in `{endings}`", folder.display()))
        .with_note("hidden files are left out, and those that `.gitignore` or `.ignore` lists")
}
