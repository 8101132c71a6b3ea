//! Puts text on disk. A reader of the file sees the old text or the new, never a part.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;

use muskox_runtime::diagnostic::Diagnostic;

/// Whether the file at `path` holds `text`, with whichever line ends and mark an editor gave it.
pub fn is_current(path: &Path, text: &str) -> io::Result<bool> {
    let old = fs::read(path)?;
    Ok(String::from_utf8_lossy(&old).trim_start_matches('\u{FEFF}').lines().eq(text.lines()))
}

/// Makes the file at `path` hold `text`, and keeps its permissions and the symbolic links to it.
/// One that already does is left alone, so that nothing is rebuilt.
pub fn replace(path: &Path, text: &str) -> Result<(), Box<Diagnostic>> {
    if path.is_file() && is_current(path, text).unwrap_or(false) {
        return Ok(());
    }
    replace_bytes(path, text.as_bytes())
}

/// The same for exactly these bytes, whatever the file holds.
pub fn replace_bytes(path: &Path, bytes: &[u8]) -> Result<(), Box<Diagnostic>> {
    write(path, bytes).map_err(|error| {
        let message = format!("cannot write `{}`: {error}", path.display());
        Diagnostic::error("unwritable-file", message).into()
    })
}

/// Has `create` make something under a hidden name beside `path`, to be renamed once it is whole.
pub fn draft<T>(path: &Path, create: fn(PathBuf) -> io::Result<T>) -> io::Result<(PathBuf, T)> {
    let mut number = 0;
    loop {
        let draft = path.with_file_name(format!(".muskox-{}-{number}.tmp", process::id()));
        match create(draft.clone()) {
            // It is another thread's, or a killed run left it.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return Ok((draft, created?)),
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // A pipe or a device is written to, not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // The last link may lead to no file yet. A circle of links has been refused above.
    let mut target = path.to_owned();
    while let Ok(next) = fs::read_link(&target) {
        target.set_file_name(next);
    }
    let (draft, mut file) = draft(&target, File::create_new)?;
    let written = old
        .map_or(Ok(()), |old| copy_access(&old, &file))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &target)).inspect_err(|_| _ = fs::remove_file(&draft))
}

fn copy_access(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member of its group may keep that.
        _ = fchown(new, None, Some(old.gid()));
        _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
