//! Writes `muskox-languages/src/generated` from `grammars/`.
//!
//! For each language there is a typed module, its stored tables and a copy of its grammar, since a
//! package holds nothing from outside its folder. `catalog.rs` lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use muskox_gen::emit::{self, Style};
use muskox_gen::pipeline::{self, Compilation, GrammarFile, Options};
use muskox_runtime::source::{Provider, Text};
use rayon::prelude::*;

/// Each is also a feature of `muskox-languages`, and a line of its `lib.rs`.
const LANGUAGES: &[&str] = &[
    "go",
    "java",
    "javascript",
    "json",
    "jsx",
    "lua",
    "oberon00",
    "python",
    "rust",
    "toml",
    "tsx",
    "typescript",
];

/// The formatter's module, from the output folder. `muskox generate` would write the same, but that
/// command cannot be built while this file is out of date.
const FORMATTER: &str = "../../../muskox-fmt/src/mox.rs";

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The contents of a folder, by name.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> ExitCode {
    match regenerate() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn regenerate() -> Result {
    let wanted = generate()?;
    for name in differences(&wanted, &checked_in()?) {
        let path = output_folder().join(&name);
        match wanted.get(&name) {
            Some(contents) => fs::write(path, contents)?,
            None => fs::remove_file(path)?,
        }
        println!("updated {name}");
    }
    Ok(())
}

fn grammars_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../grammars")
}

fn output_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/generated")
}

fn checked_in() -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(output_folder())? {
        let entry = entry?;
        files.insert(entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?);
    }
    files.extend(fs::read(output_folder().join(FORMATTER)).map(|it| (FORMATTER.to_owned(), it)));
    Ok(files)
}

/// The names of the files that are changed, missing or left over.
fn differences(wanted: &Files, found: &Files) -> Vec<String> {
    let changed = wanted.keys().filter(|&name| wanted.get(name) != found.get(name));
    let left_over = found.keys().filter(|&name| !wanted.contains_key(name));
    changed.chain(left_over).cloned().collect()
}

/// Gives the same line ends in every checkout.
fn read_grammar(path: &Path) -> io::Result<Text<'static>> {
    Ok(fs::read_to_string(path)?.replace("\r\n", "\n").into())
}

/// What one language adds.
struct Generated {
    name: &'static str,
    extensions: Vec<String>,
    /// The grammar's files, by their paths in `grammars/`.
    grammars: Files,
    files: Files,
}

fn generate() -> Result<Files> {
    let languages = LANGUAGES.par_iter().with_max_len(1).map(|&name| generate_language(name));
    let languages: Vec<Generated> = languages.collect::<Result<_>>()?;
    let mut files = Files::from_iter(languages.iter().flat_map(|it| it.files.clone()));
    files.insert("catalog.rs".to_owned(), catalog(&languages)?.into_bytes());
    let mut notation = read_file(&output_folder().join(FORMATTER).with_extension("mox"))?;
    notation.build();
    let module = emit::generate(&mut notation).ok_or_else(|| messages(&notation))?;
    files.insert(FORMATTER.to_owned(), module.into_bytes());
    Ok(files)
}

fn read(name: &str) -> Result<Compilation> {
    read_file(&grammars_folder().join(format!("{name}.mox")))
}

fn read_file(path: &Path) -> Result<Compilation> {
    let provider: &dyn Provider = &read_grammar;
    let file = GrammarFile::open(path, provider)?;
    Ok(pipeline::read(file, Options { provider: Some(provider), ..Options::default() }))
}

fn generate_language(name: &'static str) -> Result<Generated> {
    let mut compilation = read(name)?;
    compilation.build();
    let tables_file = format!("{name}.tables");
    let style = Style { non_exhaustive: true, tables_file: Some(tables_file.clone()) };
    let module = emit::generate_in(&style, &mut compilation);
    let (Some(module), Some(grammar), Some(tables)) =
        (module, compilation.grammar(), compilation.built.tables())
    else {
        return Err(messages(&compilation).into());
    };
    let extensions = grammar.options.extensions.clone();
    if extensions.is_empty() {
        return Err(format!("{name}.mox needs `option extensions(…);`").into());
    }
    let grammars = grammars(&compilation)?;
    let copies = grammars.iter().map(|(path, text)| (name_of_copy(path), text.clone()));
    let mut files = Files::from_iter(copies);
    files.insert(format!("{name}.rs"), module.into_bytes());
    files.insert(tables_file, tables.to_bytes());
    Ok(Generated { name, extensions, grammars, files })
}

fn grammars(compilation: &Compilation) -> Result<Files> {
    let folder = grammars_folder().canonicalize()?;
    let mut files = Files::new();
    for (_, source) in compilation.sources.iter() {
        let path = Path::new(source.name()).canonicalize()?;
        let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        files.insert(name, read_grammar(&path)?.as_bytes().to_vec());
    }
    Ok(files)
}

fn name_of_copy(path: &str) -> String {
    path.replace('/', "-")
}

fn messages(compilation: &Compilation) -> String {
    let messages = compilation.diagnostics.iter().map(|it| it.render_in(&compilation.sources));
    Vec::from_iter(messages).join("\n\n")
}

fn catalog(languages: &[Generated]) -> Result<String> {
    let mut code = format!("// {} from grammars/. Do not edit.\n\n", emit::MARK);
    writeln!(code, "/// In the order of their names.")?;
    writeln!(code, "pub static LANGUAGES: &[Shipped] = &[")?;
    for Generated { name, extensions, grammars, .. } in languages {
        let is_base = |other: &&&str| grammars.contains_key(&format!("{other}.mox"));
        let bases = Vec::from_iter(LANGUAGES.iter().filter(is_base));
        writeln!(code, "    Shipped {{")?;
        writeln!(code, "        name: {name:?},")?;
        writeln!(code, "        extensions: &{extensions:?},")?;
        writeln!(code, "        bases: &{bases:?},")?;
        writeln!(code, "        tables: include_bytes!(\"{name}.tables\"),")?;
        writeln!(code, "    }},")?;
    }
    writeln!(code, "];\n")?;
    writeln!(
        code,
        "/// The path and the text of each grammar, and of each file that one imports."
    )?;
    writeln!(code, "pub static GRAMMARS: &[(&str, &str)] = &[")?;
    for path in BTreeSet::from_iter(languages.iter().flat_map(|it| it.grammars.keys())) {
        writeln!(code, "    ({path:?}, include_str!({:?})),", name_of_copy(path))?;
    }
    writeln!(code, "];")?;
    Ok(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REMEDY: &str = "run `cargo run --release -p regenerate-languages`";

    /// Every file is written in one run, so a stale copy shows that its language is stale.
    #[test]
    fn the_copies_of_the_grammars_are_current() {
        let found = checked_in().unwrap();
        for name in LANGUAGES {
            for (path, text) in grammars(&read(name).unwrap()).unwrap() {
                let is_current = found.get(&name_of_copy(&path)) == Some(&text);
                assert!(is_current, "grammars/{path} has changed: {REMEDY}");
            }
        }
    }

    /// Notices most changes to the generator, at little cost.
    #[test]
    fn the_small_languages_are_current() {
        let found = checked_in().unwrap();
        for name in ["json", "lua", "oberon00", "toml"] {
            for (file, contents) in generate_language(name).unwrap().files {
                assert!(found.get(&file) == Some(&contents), "{file} is stale: {REMEDY}");
            }
        }
    }

    #[test]
    #[ignore = "it compiles every grammar, so only CI runs it"]
    fn every_file_is_current() {
        let stale = differences(&generate().unwrap(), &checked_in().unwrap());
        assert!(stale.is_empty(), "{stale:?} are stale: {REMEDY}");
    }
}
