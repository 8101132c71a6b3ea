//! tree-sitter's parsers, each of which is used again for every file.

use std::io;
use std::iter::successors;
use std::time::Duration;

use tree_sitter::{Language, Tree};

use super::parser::{File, Parser, Work, time_each};

pub struct TreeSitter {
    parser: tree_sitter::Parser,
    /// The kind of node that is counted.
    counted: u16,
}

impl TreeSitter {
    fn new(language: impl Into<Language>, counted: &str) -> Self {
        let (mut parser, language) = (tree_sitter::Parser::new(), language.into());
        parser.set_language(&language).expect("the grammar fits the runtime");
        Self { parser, counted: language.id_for_node_kind(counted, true) }
    }

    /// It counts the definitions of functions.
    pub fn c() -> Self {
        Self::new(tree_sitter_c::LANGUAGE, "function_definition")
    }

    pub fn go() -> Self {
        Self::new(tree_sitter_go::LANGUAGE, "return_statement")
    }

    pub fn java() -> Self {
        Self::new(tree_sitter_java::LANGUAGE, "return_statement")
    }

    /// It takes JSX too.
    pub fn javascript() -> Self {
        Self::new(tree_sitter_javascript::LANGUAGE, "return_statement")
    }

    pub fn lua() -> Self {
        Self::new(tree_sitter_lua::LANGUAGE, "return_statement")
    }

    pub fn python() -> Self {
        Self::new(tree_sitter_python::LANGUAGE, "return_statement")
    }

    pub fn rust() -> Self {
        Self::new(tree_sitter_rust::LANGUAGE, "return_expression")
    }

    pub fn toml() -> Self {
        Self::new(tree_sitter_toml_ng::LANGUAGE, "string")
    }

    pub fn tsx() -> Self {
        Self::new(tree_sitter_typescript::LANGUAGE_TSX, "return_statement")
    }

    pub fn typescript() -> Self {
        Self::new(tree_sitter_typescript::LANGUAGE_TYPESCRIPT, "return_statement")
    }

    fn parse(&mut self, text: &str) -> Tree {
        self.parser.parse(text, None).expect("no time limit is set")
    }
}

/// How many nodes of a kind a cursor comes to.
fn count(tree: &Tree, kind: u16) -> usize {
    let mut cursor = tree.walk();
    let nodes = successors(Some(tree.root_node()), |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    });
    nodes.filter(|node| node.kind_id() == kind).count()
}

impl Parser for TreeSitter {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let tree = self.parse(input.text());
        Ok((!tree.root_node().has_error()).then(|| count(&tree, self.counted)))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        let counted = self.counted;
        Ok(time_each(files, work, |text| self.parse(text), |tree| count(tree, counted)))
    }
}
