//! Turns the protocol's addresses into paths, and back.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A document that is no file has only its address for a name.
pub fn to_path(uri: &str) -> PathBuf {
    file_path(uri).unwrap_or_else(|| without_dots(uri.as_ref()))
}

fn file_path(uri: &str) -> Option<PathBuf> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = percent_decode_str(path).decode_utf8_lossy();
    let path = match host {
        // There the path begins with its drive.
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        "" | "localhost" => path.into_owned(),
        host if cfg!(windows) => format!("//{host}{path}"),
        _ => return None,
    };
    Some(without_dots(Path::new(&path)))
}

pub fn from_path(path: &Path) -> String {
    let path = without_dots(&std::path::absolute(path).unwrap_or_default());
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}

pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            Component::CurDir => {}
            _ => plain.push(component),
        }
    }
    plain
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_path_has_one_address() {
        let uri = from_path(Path::new("/a/x/../é [1]#%?.mox"));
        assert_eq!(uri, "file:///a/%C3%A9%20%5B1%5D%23%25%3F.mox");
        assert_eq!(to_path(&uri), Path::new("/a/é [1]#%?.mox"));
    }

    #[test]
    fn an_address_may_be_spelt_in_many_ways() {
        for (address, path) in [
            ("file:///a%20b/[é] 5%.mox", "/a b/[é] 5%.mox"),
            ("file://localhost/a/../b", "/b"),
            ("file:/a", "/a"),
            ("untitled:a", "untitled:a"),
        ] {
            assert_eq!(to_path(address), Path::new(path));
        }
    }
}
