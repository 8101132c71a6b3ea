//! Folder tests as a library call.

use std::fs;

use muskox::testing::Folder;

use crate::tree::statements;

#[test]
fn a_folder_passes_once_it_is_updated_and_fails_when_an_input_changes() {
    let (language, files) = (statements(), tempfile::tempdir().unwrap());
    let run = |updates| {
        let folder = Folder::new(files.path(), &language).with_update(updates);
        folder.run(|parser, text| parser.parse(text)).map_err(|it| it.to_string())
    };
    assert!(run(false).unwrap_err().contains("no inputs"));
    fs::write(files.path().join("a.txt"), "a = 1;").unwrap();
    assert!(run(false).unwrap_err().contains("no .expected file"));
    assert_eq!([run(true), run(false)], [Ok(1), Ok(1)]);
    fs::write(files.path().join("a.txt"), "a = 1").unwrap();
    assert!(run(false).unwrap_err().contains("+error"));
}
