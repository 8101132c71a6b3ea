//! Where the text of an included file comes from, and what a path says of its file.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::Text;

/// Supplies the contents of files. A closure from a path to an `io::Result<Text>` is one.
pub trait Provider {
    /// The text of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<Text<'static>>;
}

impl<F: Fn(&Path) -> io::Result<Text<'static>>> Provider for F {
    fn read(&self, path: &Path) -> io::Result<Text<'static>> {
        self(path)
    }
}

/// The disk, with texts in memory that take the place of files, such as an editor's unsaved
/// buffers.
///
/// ```
/// let mut files = muskox::Files::new();
/// files.insert("unsaved.mox", "token Word = /[a-z]+/;");
/// assert!(muskox::Grammar::from_path("unsaved.mox").with_provider(&files).compile().is_ok());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files {
    buffers: BTreeMap<PathBuf, Text<'static>>,
}

impl Files {
    /// The disk alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Serves `text` for `path`, whether or not there is such a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, text: impl Into<Text<'static>>) {
        self.buffers.insert(identity(path.as_ref()), text.into());
    }

    /// Serves `path` from the disk again.
    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.buffers.remove(&identity(path.as_ref()));
    }
}

impl Provider for Files {
    fn read(&self, path: &Path) -> io::Result<Text<'static>> {
        match self.buffers.get(&identity(path)) {
            Some(text) => Ok(text.clone()),
            None => fs::read(path).map(Text::from),
        }
    }
}

/// Whether a name ends in a dot and `extension`, which may have dots itself. Case does not count.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let extension = extension.trim_start_matches('.').as_bytes();
    let (stem, end) = name.split_at(name.len().saturating_sub(extension.len()));
    stem.ends_with(b".") && end.eq_ignore_ascii_case(extension)
}

/// One spelling for all the paths to a file. A buffer need not exist on disk, so the file system
/// is not asked.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut tidy = PathBuf::new();
    for component in absolute.components() {
        match component {
            Component::ParentDir => _ = tidy.pop(),
            other => tidy.push(other),
        }
    }
    tidy
}
