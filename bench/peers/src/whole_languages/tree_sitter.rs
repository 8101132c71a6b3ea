//! tree-sitter's parsers, each of which is used again for every file.

use std::io;
use std::iter::successors;
use std::time::Duration;

use tree_sitter::{Language, Tree};

use super::parser::{File, Parser, time_each};

pub struct TreeSitter {
    parser: tree_sitter::Parser,
    /// The kind of node that is counted.
    counted: &'static str,
}

impl TreeSitter {
    fn new(language: impl Into<Language>, counted: &'static str) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&language.into()).expect("the grammar fits the runtime");
        Self { parser, counted }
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

impl Parser for TreeSitter {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let tree = self.parse(input.text());
        let (root, mut cursor) = (tree.root_node(), tree.walk());
        let nodes = successors(Some(root), |_| {
            if !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    cursor.goto_parent().then_some(())?;
                }
            }
            Some(cursor.node())
        });
        Ok((!root.has_error()).then(|| nodes.filter(|it| it.kind() == self.counted).count()))
    }

    fn time(&mut self, files: &[File]) -> io::Result<Duration> {
        Ok(time_each(files, |text| self.parse(text)))
    }
}
