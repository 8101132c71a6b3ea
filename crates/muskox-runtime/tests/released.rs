//! The tables that release 0.1 stored are read, and written again, as they were.

use std::fs;

use muskox_runtime::tables::{LoadError, Tables, TokenKind, is_known_format};

fn released(name: &str) -> String {
    fs::read_to_string(format!("../../tests/compat/0.1/generated/{name}")).unwrap()
}

/// The byte string in the Rust that release 0.1 generated for `script.mox`.
fn released_bytes() -> Vec<u8> {
    let rust = released("script.rs");
    let lines = rust.lines().skip_while(|line| !line.contains("Embedded::new")).skip(1);
    let literal: String = lines.map_while(|line| line.trim().strip_suffix('\\')).collect();
    let mut rest = literal.bytes();
    let mut bytes = Vec::new();
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        bytes.push(match rest.next().unwrap() {
            b'0' => 0,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'x' => {
                let digits = [rest.next().unwrap(), rest.next().unwrap()];
                u8::from_str_radix(str::from_utf8(&digits).unwrap(), 16).unwrap()
            }
            escaped => escaped,
        });
    }
    bytes
}

#[test]
fn released_json_is_written_again_byte_for_byte() {
    for name in ["blocks", "bytes", "lines", "script", "settled"] {
        let json = released(&format!("{name}.tables.json"));
        let tables = Tables::from_json(&json).unwrap();
        assert_eq!(tables.to_json(), json.trim_end());
        assert_eq!(Tables::from_bytes(&tables.to_bytes()).unwrap(), tables);

        // Format 1 cannot hold this.
        let mut later = tables;
        later.tokens[0].also_soft.push(TokenKind(1));
        assert!(later.to_json().starts_with(r#"{"format":2"#));
        assert_eq!(Tables::from_json(&later.to_json()).unwrap(), later);
    }
}

#[test]
fn released_bytes_and_json_are_the_same_tables() {
    let bytes = released_bytes();
    assert!(bytes[0] == 1 && is_known_format(&bytes));
    let from_json = Tables::from_json(&released("script.tables.json")).unwrap();
    assert_eq!(Tables::from_bytes(&bytes).unwrap(), from_json);
}

#[test]
fn released_bytes_that_are_cut_short_or_run_on_are_refused() {
    let bytes = released_bytes();
    let is_damaged = |bytes: &[u8]| matches!(Tables::from_bytes(bytes), Err(LoadError::Damaged(_)));
    assert!((0..bytes.len()).all(|end| is_damaged(&bytes[..end])));
    assert!(is_damaged(&[&bytes[..], &[0]].concat()));
}
