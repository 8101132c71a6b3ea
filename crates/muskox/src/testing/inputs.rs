//! Finds the inputs of a folder of tests.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// What is added to an input's name to name its expected result.
const EXTENSION: &str = "expected";

/// What a folder of tests holds.
#[derive(Debug)]
pub struct Inputs {
    /// Sorted. Hidden files are none.
    pub files: Vec<PathBuf>,
    /// The expected results that have no input.
    pub orphans: Vec<PathBuf>,
}

impl Inputs {
    /// An error names the folder that cannot be read.
    pub fn find(root: &Path) -> Result<Inputs, (PathBuf, io::Error)> {
        let (mut folders, mut all) = (vec![root.to_owned()], BTreeSet::new());
        while let Some(folder) = folders.pop() {
            let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
            for entry in entries.map_err(|error| (folder, error))? {
                match entry.path() {
                    _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                    // A link to a folder is not followed, since it may lead back here.
                    path if entry.file_type().is_ok_and(|it| it.is_dir()) => folders.push(path),
                    path if path.is_file() => _ = all.insert(path),
                    _ => {}
                }
            }
        }
        let is_result = |path: &PathBuf| path.extension() == Some(EXTENSION.as_ref());
        let (mut orphans, files): (Vec<_>, Vec<_>) = all.iter().cloned().partition(is_result);
        orphans.retain(|path| !all.contains(&path.with_extension("")));
        Ok(Inputs { files, orphans })
    }
}

/// The file that holds what an input should give.
pub fn expected_path(input: &Path) -> PathBuf {
    let mut path = input.as_os_str().to_owned();
    path.push(format!(".{EXTENSION}"));
    path.into()
}
