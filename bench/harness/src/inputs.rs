//! The workloads' texts: real files from the corpus, and seeded ones where it has none.

use std::fs;
use std::path::Path;

use oberon_programs::Random;
use peers::Input;
use peers::lexers::Tokens;

use crate::Result;

const SEED: u64 = 1;
pub const GENERATED_BYTES: usize = 10_000_000;

/// Texts that are lexed or parsed one by one, each with a name for messages.
pub struct Files(pub Vec<(String, Input)>);

impl Files {
    pub fn generated(text: String) -> Self {
        Self(vec![("the generated text".into(), Input::new(text))])
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, input)| input.text().len()).sum()
    }

    pub fn inputs(&mut self) -> impl Iterator<Item = &mut Input> {
        self.0.iter_mut().map(|(_, input)| input)
    }
}

fn corpus(packages: &[&str]) -> Result<Files> {
    read_folders(packages.iter().map(|package| format!("text/{package}")), &[])
}

/// Reads the corpus's files that have one of the `extensions`, or all if there are none.
fn read_folders(folders: impl IntoIterator<Item = String>, extensions: &[&str]) -> Result<Files> {
    let mut files = Files(Vec::new());
    for folder in folders {
        let folder = crate::root().join("conformance/corpus").join(folder);
        read_folder(&folder, extensions, &mut files)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
    }
    files.0.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(files)
}

fn read_folder(folder: &Path, extensions: &[&str], files: &mut Files) -> Result {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let is_wanted = match extensions {
            [] => !path.ends_with(".fetched"),
            _ => extensions.iter().any(|it| path.extension() == Some(it.as_ref())),
        };
        if path.is_dir() {
            read_folder(&path, extensions, files)?;
        } else if is_wanted {
            let bytes = fs::read(&path)?;
            let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into();
            files.0.push((path.display().to_string(), Input::new(text)));
        }
    }
    Ok(())
}

pub fn c() -> Result<Files> {
    corpus(&["sqlite3", "lua5.4"])
}

pub fn go() -> Result<Files> {
    read_folders(["go/go/src".into()], &["go"])
}

pub fn javascript() -> Result<Files> {
    corpus(&["eslint", "webpack", "libjs-three"])
}

pub fn pascal() -> Result<Files> {
    corpus(&["fpc-source-3.2.2"])
}

pub fn python() -> Result<Files> {
    corpus(&["libpython3.11-minimal", "libpython3.11-stdlib"])
}

pub fn sql() -> Result<Files> {
    corpus(&["postgresql-15"])
}

pub fn json() -> Result<Files> {
    corpus(&["iso-codes", "python3-botocore"])
}

pub fn minified_json() -> Result<Files> {
    let mut files = json()?;
    for input in files.inputs() {
        *input = Input::new(peers::json::minify(input.text()));
    }
    Ok(files)
}

/// Runs of whole tokens from the C corpus, 72 to 80 bytes each.
pub fn short_c() -> Result<Files> {
    let (mut pieces, mut tokens) = (Vec::new(), Tokens::default());
    for (name, mut input) in c()?.0 {
        peers::lexers::c::logos(&mut input, &mut tokens);
        let mut start = 0;
        for end in tokens.ends.iter().map(|&end| end as usize) {
            if (72..=80).contains(&(end - start)) {
                let piece = Input::new(input.text()[start..end].into());
                pieces.push((format!("{name} from byte {start}"), piece));
            }
            if end - start >= 72 {
                start = end;
            }
        }
    }
    Ok(Files(pieces))
}

pub fn oberon(bytes: usize) -> String {
    oberon_programs::generate(SEED, bytes)
}

pub fn seeded(bytes: usize, write_line: impl Fn(&mut Random, &mut String)) -> String {
    let (mut random, mut text) = (Random::new(SEED), String::new());
    while text.len() < bytes {
        write_line(&mut random, &mut text);
    }
    text
}

/// Statements for grammars/interpolation.mox, in which about one token in three changes the mode.
pub fn interpolation(bytes: usize) -> String {
    const NAMES: &[&str] =
        &["i", "id", "user", "count", "total", "file_name", "request", "elapsed"];
    const TEXTS: &[&str] = &[
        " ",
        ": ",
        ", ",
        "Hello, ",
        " of ",
        " costs $5 ",
        "cannot open the file ",
        " were found in ",
    ];

    fn expression(random: &mut Random, text: &mut String, depth: usize) {
        match random.below(if depth == 0 { 4 } else { 16 }) {
            0 | 1 if depth < 3 => {
                *text += "\"";
                for _ in 0..=random.below(3) {
                    *text += random.pick(TEXTS);
                    *text += "${";
                    expression(random, text, depth + 1);
                    *text += "}";
                }
                *text += random.pick(&["\"", ".\""]);
            }
            2 => {
                *text += random.pick(NAMES);
                *text += "(";
                expression(random, text, depth);
                *text += random.pick(&[")", ", 2)"]);
            }
            _ => {
                *text += random.pick(NAMES);
                *text += random.pick(&["", "", "", ".name", ".length", " + 1"]);
            }
        }
    }
    seeded(bytes, |random, text| {
        *text += random.pick(NAMES);
        *text += " = ";
        expression(random, text, 0);
        *text += ";\n";
    })
}
