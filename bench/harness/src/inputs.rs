//! The workloads' texts: real files from the corpus, and seeded ones where it has none.

use std::fs;
use std::path::Path;

use oberon_programs::Random;
use peers::Input;
use peers::lexers::Tokens;

use crate::Result;

const SEED: u64 = 1;
pub const GENERATED_BYTES: usize = 10_000_000;
/// About how much of a language's corpus is timed.
const SAMPLE_BYTES: usize = 10_000_000;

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
    let mut files = Files(Vec::new());
    for package in packages {
        let folder = crate::root().join("conformance/corpus/text").join(package);
        read_folder(&folder, &mut files)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
    }
    files.0.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(files)
}

fn read_folder(folder: &Path, files: &mut Files) -> Result {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            read_folder(&path, files)?;
        } else if !path.ends_with(".fetched") {
            files.0.push(read_file(&path)?);
        }
    }
    Ok(())
}

fn read_file(path: &Path) -> Result<(String, Input)> {
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into();
    Ok((path.display().to_string(), Input::new(text)))
}

/// Files at even steps through the corpus that the conformance runner has for a language.
pub fn sample_of_language(name: &str) -> Result<Files> {
    conformance::enter_folder()?;
    let language = conformance::table::read(&[name.to_owned()])?.remove(0);
    let paths = conformance::table::files(&language.corpus, &language.extensions)?;
    let sizes = paths.iter().map(|path| Ok(path.metadata()?.len() as usize));
    let total = sizes.sum::<Result<usize>>()?.max(SAMPLE_BYTES);
    let count = (paths.len() * SAMPLE_BYTES).div_ceil(total);
    let files = (0..count).map(|index| read_file(&paths[index * paths.len() / count]));
    Ok(Files(files.collect::<Result<_>>()?))
}

pub fn c() -> Result<Files> {
    corpus(&["sqlite3", "lua5.4"])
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
