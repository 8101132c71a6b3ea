//! Notices that files have changed.
//!
//! It polls: the files are few, and polling survives editors that save by renaming.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::input;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Some files, each with its time and size when it was last looked at.
#[derive(Default)]
pub struct Watch(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    /// Add a file before reading it, so that no change falls between the two.
    pub fn add(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            self.0.entry(path.as_ref().to_owned()).or_insert_with(|| stamp(path.as_ref()));
        }
    }

    /// Whether a file has changed, come or gone since the last call.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.0 {
            has_changed |= std::mem::replace(known, stamp(path)) != *known;
        }
        has_changed
    }
}

/// Runs `work` now and after each change, for as long as someone reads the results.
pub fn repeat(
    mut files: Watch,
    context: &Context,
    mut work: impl FnMut(&mut Watch) -> Outcome,
) -> Outcome {
    if files.0.keys().any(|path| input::is_stream(path)) {
        return Err(context.console.refuse(usage("`--watch` needs files, and `-` is none")));
    }
    loop {
        if io::stdout().is_terminal() {
            const CLEAR_SCREEN: &[u8] = b"\x1B[2J\x1B[H";
            context.console.print(|out| out.write_all(CLEAR_SCREEN))?;
        }
        let outcome = work(&mut files);
        if context.console.is_output_closed() {
            return outcome;
        }
        while !files.has_changed() {
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}
