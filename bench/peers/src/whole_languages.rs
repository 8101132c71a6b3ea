//! tree-sitter's parsers for whole languages.

use std::iter::successors;

pub struct TreeSitter(tree_sitter::Parser);

pub struct Tree(tree_sitter::Tree);

impl TreeSitter {
    fn new(language: tree_sitter::Language) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&language).expect("the grammar fits the runtime");
        Self(parser)
    }

    pub fn c() -> Self {
        Self::new(tree_sitter_c::LANGUAGE.into())
    }

    pub fn go() -> Self {
        Self::new(tree_sitter_go::LANGUAGE.into())
    }

    pub fn javascript() -> Self {
        Self::new(tree_sitter_javascript::LANGUAGE.into())
    }

    pub fn python() -> Self {
        Self::new(tree_sitter_python::LANGUAGE.into())
    }

    pub fn parse(&mut self, text: &str) -> Tree {
        Tree(self.0.parse(text, None).expect("no time limit is set"))
    }
}

impl Tree {
    /// The number of nodes of that kind, or `None` after a syntax error, which would slow the parse.
    pub fn count(&self, kind: &str) -> Option<usize> {
        let (root, mut cursor) = (self.0.root_node(), self.0.walk());
        let nodes = successors(Some(root), |_| {
            if !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    cursor.goto_parent().then_some(())?;
                }
            }
            Some(cursor.node())
        });
        (!root.has_error()).then(|| nodes.filter(|it| it.kind() == kind).count())
    }
}
