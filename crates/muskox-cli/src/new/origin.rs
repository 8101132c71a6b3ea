//! Where a new crate takes Muskox from.

use std::path::{Path, PathBuf};
use std::{env, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, PartialEq, Eq)]
pub enum Origin {
    /// The folder of the `muskox` crate, in a copy of the repository.
    Crate(PathBuf),
    /// A folder of unpacked packages, which name one another only by version.
    Packages(PathBuf),
    Git {
        url: String,
        commit: Option<String>,
    },
    Registry,
}

impl Origin {
    /// What `cargo install` recorded beside this program, or else the folder it was built in.
    pub fn of_this_program() -> Option<Origin> {
        let recorded = || {
            let program = env::current_exe().ok()?;
            let list = program.parent()?.parent()?.join(".crates.toml");
            Origin::recorded_in(&fs::read_to_string(list).ok()?)
        };
        recorded().or_else(|| Origin::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).parent()?))
    }

    /// Reads a line such as `"muskox-cli 0.2.0 (git+URL?branch=main#COMMIT)" = ["muskox"]`.
    fn recorded_in(installed: &str) -> Option<Origin> {
        let start = format!("\"{} {VERSION} (", env!("CARGO_PKG_NAME"));
        let (source, _) = installed.split_once(&start)?.1.split_once(")\"")?;
        match source.split_once('+')? {
            ("git", place) => {
                let (url, commit) = place.rsplit_once('#')?;
                let url = url.split('?').next()?.to_owned();
                Some(Origin::Git { url, commit: Some(commit.to_owned()) })
            }
            ("registry" | "sparse", _) => Some(Origin::Registry),
            _ => None,
        }
    }

    /// Finds Muskox in its repository, in its own folder or the one above, or among packages.
    pub fn in_folder(folder: &Path) -> Option<Origin> {
        let folder = fs::canonicalize(folder).ok()?;
        let is_muskox = |folder: &PathBuf| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == "name = \"muskox\"")
        };
        if is_muskox(&folder.join(format!("muskox-{VERSION}"))) {
            return Some(Origin::Packages(folder));
        }
        let places = [folder.join("crates").join("muskox"), folder.join("muskox"), folder];
        places.into_iter().find(is_muskox).map(Origin::Crate)
    }

    /// The keys of the dependency in `Cargo.toml`. Cargo packages no crate without its `version`.
    pub fn keys(&self) -> String {
        let place = match self {
            Origin::Crate(folder) => path_key(folder),
            Origin::Git { url, commit: None } => format!("git = {}", string(url)),
            Origin::Git { url, commit: Some(commit) } => {
                format!("git = {}, rev = {}", string(url), string(commit))
            }
            Origin::Packages(_) | Origin::Registry => return format!("version = \"{VERSION}\""),
        };
        // A repository moves on to later releases, and the crate works with them all.
        format!("version = \">={VERSION}\", {place}")
    }

    /// The section that tells Cargo where packages are, if it needs one.
    pub fn patches(&self) -> String {
        let Origin::Packages(folder) = self else { return String::new() };
        let patch = |name: &str| {
            format!("{name} = {{ {} }}\n", path_key(&folder.join(format!("{name}-{VERSION}"))))
        };
        let patches = ["muskox", "muskox-derive", "muskox-gen", "muskox-runtime"].map(patch);
        format!("\n[patch.crates-io]\n{}", patches.concat())
    }
}

fn path_key(folder: &Path) -> String {
    format!("path = {}", string(&plain(&folder.to_string_lossy())))
}

/// A path without the `\\?\` that Windows gives a canonical one, and that Cargo stumbles on.
fn plain(path: &str) -> String {
    match path.strip_prefix(r"\\?\") {
        Some(rest) => {
            rest.strip_prefix(r"UNC\").map_or(rest.to_owned(), |share| format!(r"\\{share}"))
        }
        None => path.to_owned(),
    }
}

/// A JSON string is a TOML string too.
fn string(text: &str) -> serde_json::Value {
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_canonical_path_of_windows_is_written_plainly() {
        assert_eq!(path_key(Path::new(r"\\?\C:\muskox")), r#"path = "C:\\muskox""#);
        assert_eq!(plain(r"\\?\UNC\server\muskox"), r"\\server\muskox");
        assert_eq!(plain("/a/muskox"), "/a/muskox");
    }

    #[test]
    fn the_record_of_an_installation_gives_its_source() {
        let keys = |source: &str| {
            let other = "\"other 1.0.0 (git+file:///other#1)\" = [\"other\"]";
            let list = format!("[v1]\n{other}\n\"muskox-cli {VERSION} ({source})\" = [\"muskox\"]");
            Origin::recorded_in(&list).map(|origin| origin.keys())
        };
        let git = keys("git+file:///a/b?branch=main#12ab");
        let pinned = format!(r#"version = ">={VERSION}", git = "file:///a/b", rev = "12ab""#);
        assert_eq!(git, Some(pinned));
        assert_eq!(keys("registry+file:///index"), Some(format!("version = \"{VERSION}\"")));
        assert_eq!(keys("path+file:///a/b"), None);
    }
}
