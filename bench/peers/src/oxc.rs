//! oxc's parser for JavaScript, with its fastest options and one arena for all files.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::SourceType;

#[derive(Default)]
pub struct Oxc(Allocator);

pub struct Tree<'a>(ParserReturn<'a>);

impl Oxc {
    /// Frees the last tree, and keeps its memory for the next.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    pub fn parse<'a>(&'a self, text: &'a str, is_module: bool) -> Tree<'a> {
        let source_type = if is_module { SourceType::mjs() } else { SourceType::cjs() };
        let options = ParseOptions {
            preserve_parens: false,
            enable_ident_hashes: false,
            ..ParseOptions::default()
        };
        Tree(Parser::new(&self.0, text, source_type).with_options(options).parse())
    }
}

impl Tree<'_> {
    pub fn is_module(&self) -> bool {
        self.0.module_record.has_module_syntax
    }

    /// The number of `return` statements, or `None` after a syntax error.
    pub fn returns(&self) -> Option<usize> {
        struct Returns(usize);

        impl Visit<'_> for Returns {
            fn enter_node(&mut self, kind: AstKind<'_>) {
                self.0 += usize::from(matches!(kind, AstKind::ReturnStatement(_)));
            }
        }

        let mut returns = Returns(0);
        returns.visit_program(&self.0.program);
        self.0.diagnostics.is_empty().then_some(returns.0)
    }
}
