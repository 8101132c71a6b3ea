//! Turns the protocol's addresses into paths, and back.

use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

/// What may be in no part of an address, a host's brackets aside.
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const ILLEGAL_IN_NAME: &AsciiSet = &ILLEGAL.add(b'#').add(b'%').add(b'?');

/// Escapes what some editors send bare, such as `[id].mox`, and [`Uri`] would refuse.
pub fn escape(address: &str) -> String {
    let mut pieces = address.split('%');
    let encode = |piece: &str| percent_encode(piece.as_bytes(), ILLEGAL).to_string();
    let mut escaped = encode(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_escape = piece.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        escaped += if is_escape { "%" } else { "%25" };
        escaped += &encode(piece);
    }
    escaped
}

/// A document that is no file has only its address for a name.
pub fn to_path(uri: &Uri) -> PathBuf {
    file_path(uri).unwrap_or_else(|| uri.as_str().into())
}

fn file_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.as_str().eq_ignore_ascii_case("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let path = match uri.authority().map_or("", |authority| authority.as_str()) {
        // There the path begins with its drive.
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        "" | "localhost" => path.into_owned(),
        host if cfg!(windows) => format!("//{host}{path}"),
        _ => return None,
    };
    Some(without_dots(Path::new(&path)))
}

/// The address of a path, if that is absolute.
pub fn from_path(path: &Path) -> Option<Uri> {
    if !path.is_absolute() {
        return None;
    }
    let path = without_dots(path).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", percent_encode(path.as_bytes(), ILLEGAL_IN_NAME)).parse().ok()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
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
        let uri = from_path(Path::new("/a/x/../é [1]#%?.mox")).unwrap();
        assert_eq!(uri.as_str(), "file:///a/%C3%A9%20%5B1%5D%23%25%3F.mox");
        assert_eq!(to_path(&uri), Path::new("/a/é [1]#%?.mox"));
        assert_eq!(from_path(Path::new("untitled:a")), None);
    }

    #[test]
    fn an_address_may_be_spelt_in_many_ways() {
        for (address, path) in [
            ("file:///a%20b/[é] 5%.mox", "/a b/[é] 5%.mox"),
            ("file://localhost/a/../b", "/b"),
            ("file:/a", "/a"),
            ("untitled:a", "untitled:a"),
        ] {
            assert_eq!(to_path(&escape(address).parse().unwrap()), Path::new(path));
        }
    }
}
