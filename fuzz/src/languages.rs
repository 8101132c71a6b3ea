//! Loads each language of the file `languages` once, with what the checks derive from it.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use muskox::{Grammar, Language};

use crate::damage::Stored;
use crate::fit::NodeRules;

/// A language under test.
pub struct Subject {
    pub language: Language,
    node_rules: OnceLock<NodeRules>,
    stored: OnceLock<Stored>,
}

impl Subject {
    pub fn new(language: Language) -> Self {
        Subject { language, node_rules: OnceLock::new(), stored: OnceLock::new() }
    }

    pub fn node_rules(&self) -> &NodeRules {
        self.node_rules.get_or_init(|| NodeRules::new(&self.language))
    }

    pub fn stored(&self) -> &Stored {
        self.stored.get_or_init(|| Stored::new(&self.language))
    }
}

/// The language on a line, from 0, if that line names the target.
pub fn on_line(line: usize, target: &str) -> Option<&'static Subject> {
    static LINES: LazyLock<Vec<(&str, OnceLock<Subject>)>> = LazyLock::new(|| {
        include_str!("../languages").lines().map(|line| (line, OnceLock::new())).collect()
    });
    let (line, subject) = LINES.get(line)?;
    let mut columns = line.split(' ');
    let serves = columns.next()?.split(',').any(|name| name == target);
    serves.then(|| subject.get_or_init(|| Subject::new(load(columns.next().unwrap()))))
}

/// `files` is stored tables, a grammar, or a yacc file and its lexer with `+` between them.
fn load(files: &str) -> Language {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    if files.ends_with(".tables") {
        return Language::from_bytes(&std::fs::read(root.join(files)).unwrap()).unwrap();
    }
    let grammars = files.split('+').map(|file| Grammar::from_path(root.join(file)));
    grammars.reduce(Grammar::with_lexer).unwrap().compile().unwrap().language
}
