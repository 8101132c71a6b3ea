//! `muskox generate` and `muskox new`.

use std::fs;

use crate::support::{folder, muskox, root};

const GRAMMAR: &[u8] = b"import \"words.mox\";\nList = list(words:Word, \",\");\n";
const WORDS: &[u8] = b"/// Letters.\ntoken Word = /[a-z]+/;\n";

#[test]
fn check_fails_until_the_file_is_current() {
    let folder = folder(&[("list.mox", GRAMMAR), ("words.mox", WORDS)]);
    let (run, file) = (|arguments| muskox(&folder, arguments, ""), folder.path().join("list.rs"));
    let missing = run("generate list.mox --check");
    assert!(missing.status == 1 && missing.stderr.contains("`list.rs` does not exist"));
    assert!(!file.exists());

    assert_eq!(run("generate list.mox").status, 0);
    let code = fs::read_to_string(&file).unwrap();
    assert_eq!(run("generate list.mox -o -").stdout, code);
    fs::write(&file, code.replace('\n', "\r\n")).unwrap();
    assert_eq!(run("generate list.mox --check").status, 0);

    fs::write(folder.path().join("words.mox"), "token Word = /[a-y]+/;").unwrap();
    let stale = run("generate list.mox --check");
    assert!(stale.status == 1 && stale.stderr.contains("`list.rs` is out of date"));
    assert_eq!((run("generate list.mox").status, run("generate list.mox --check").status), (0, 0));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn non_exhaustive_marks_every_enum_and_makes_none_of_one_variant() {
    let grammar = br#"File = value:Value pair:Pair; Value = "a" -> A | "b" -> B; Pair = "c" -> C;"#;
    let folder = folder(&[("g.mox", grammar), ("g.y", b"%%\ns: 'a';")]);
    let plain = muskox(&folder, "generate g.mox -o -", "").stdout;
    assert!(!plain.contains("non_exhaustive") && plain.contains("pair(self) -> Pair<'t>"));

    let marked = muskox(&folder, "generate g.mox -o - --non-exhaustive", "").stdout;
    assert_eq!(marked.matches("pub enum").count(), 3);
    assert_eq!(marked.matches("#[non_exhaustive]").count(), 3);
    assert!(marked.contains("pair(self) -> C<'t>"));
    assert_eq!(muskox(&folder, "generate g.y --non-exhaustive", "").status, 2);
}

#[test]
fn a_failure_leaves_the_file_as_it_was() {
    let folder = folder(&[("list.mox", GRAMMAR), ("words.mox", WORDS), ("mine.rs", b"fn f() {}")]);
    let run = |arguments| muskox(&folder, arguments, "");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(run("generate list.mox -o mine.rs").status, 2);
    assert_eq!(run("generate list.mox -o list.mox").status, 2);
    assert_eq!((read("mine.rs"), read("list.mox")), (b"fn f() {}".to_vec(), GRAMMAR.to_vec()));
    assert!(run("generate list.mox -o no/such.rs").stderr.contains("cannot write `no/such.rs`"));

    assert_eq!(run("generate list.mox").status, 0);
    let before = read("list.rs");
    fs::write(folder.path().join("words.mox"), "token Word = ;").unwrap();
    assert_eq!((run("generate list.mox").status, read("list.rs")), (1, before));
}

#[test]
fn output_is_the_same_in_every_process_and_folder() {
    let mut grammar = fs::read(root().join("grammars/oberon00.mox")).unwrap();
    grammar.extend(b"token Unused = \"?\"; Spare = \"spare\"; let spare = /x/;");
    let runs = (0..20).map(|_| {
        let folder = folder(&[("oberon.mox", &grammar)]);
        muskox(&folder, "generate oberon.mox -o -", "")
    });
    let runs: Vec<_> = runs.collect();
    assert!(runs[0].stdout.contains("pub struct Module") && runs[0].stderr.contains("Spare"));
    assert!(runs.iter().all(|run| *run == runs[0]));

    let saved = "\u{FEFF}".to_owned() + &String::from_utf8(grammar).unwrap().replace('\n', "\r\n");
    let elsewhere = folder(&[("oberon.mox", saved.as_bytes())]);
    assert_eq!(muskox(&elsewhere, "generate ./oberon.mox -o -", "").stdout, runs[0].stdout);
}

#[test]
fn names_that_would_be_one_in_rust_are_shown_together() {
    for (grammar, message) in [
        (r#"S = IfStmt IFStmt; IfStmt = "a"; IFStmt = "b";"#, "be `enter_if_stmt`"),
        (r#"S = self:"a" self_:"b";"#, "`self` and `self_` would both be `self_`"),
        (r#"S = Self Self_; token Self = "a"; token Self_ = "b";"#, "be `Self_`"),
        (r#"S = "a" @crate "b" @crate_;"#, "be `crate_`"),
    ] {
        let run = muskox(root(), "generate -", grammar);
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{grammar}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
        assert!(run.stderr.contains("the other name"));
    }
}

#[test]
fn a_new_crate_is_the_example() {
    let folder = folder(&[]);
    assert_eq!(muskox(&folder, "new deep/my-calc", "").status, 0);
    let read = |name| fs::read_to_string(folder.path().join("deep/my-calc").join(name)).unwrap();
    for name in ["build.rs", "src/main.rs", "src/calculator.mox"] {
        let example = fs::read_to_string(root().join("examples/calculator").join(name)).unwrap();
        assert_eq!(read(name), example, "copy {name} to the template folder");
    }
    let library = serde_json::to_string(&root().join("crates/muskox").canonicalize().unwrap());
    let keys =
        format!("version = \">={}\", path = {}", env!("CARGO_PKG_VERSION"), library.unwrap());
    assert!(read("Cargo.toml").contains(&format!("muskox = {{ {keys} }}")));
    assert!(read("Cargo.toml").contains("name = \"my-calc\""));
}

#[test]
fn a_new_crate_takes_a_given_source_and_stands_apart_from_a_workspace() {
    let folder = folder(&[("Cargo.toml", b"[workspace]\n")]);
    assert_eq!(muskox(&folder, "new calc --git file:///a/\"b", "").status, 0);
    let manifest = fs::read_to_string(folder.path().join("calc/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#", git = "file:///a/\"b" }"#), "{manifest}");
    assert!(manifest.ends_with("\n[workspace]\n"));
}

#[test]
fn a_refused_crate_leaves_nothing() {
    let folder = folder(&[("taken", b"")]);
    for (arguments, message) in [
        ("new taken", "`taken` already exists"),
        ("new 1st", "a crate cannot be called `1st`"),
        ("new muskox", "reserved"),
        ("new calc --path .", "does not hold the `muskox` crate"),
        ("new taken/calc", "cannot make `taken/calc`"),
    ] {
        let run = muskox(&folder, arguments, "");
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_new_crate_can_have_a_server_and_an_extension_that_starts_it() {
    let folder = folder(&[]);
    assert_eq!(muskox(&folder, "new My_calc --editor", "").status, 0);
    let read = |name| fs::read_to_string(folder.path().join("My_calc").join(name)).unwrap();
    let example = |name| fs::read_to_string(root().join(name)).unwrap();
    let server = example("examples/calculator/src/bin/calculator-server.rs");
    assert_eq!(read("src/bin/My_calc-server.rs"), server);
    assert_eq!(read("editors/vscode/extension.js"), example("editors/vscode/extension.js"));
    assert!(read("Cargo.toml").contains("\"lsp\""));
    let package: serde_json::Value =
        serde_json::from_str(&read("editors/vscode/package.json")).unwrap();
    let setting = &package["contributes"]["configuration"]["properties"]["my-calc.server"];
    assert_eq!(setting["default"][0], "My_calc-server");
}
