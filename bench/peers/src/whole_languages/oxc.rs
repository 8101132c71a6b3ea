//! oxc's parser for JavaScript and TypeScript, with its fastest options and one arena for all files.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, ParserReturn};
use oxc_span::SourceType;

use super::parser::{File, Parser, Work};

pub struct Oxc {
    arena: Allocator,
    dialect: SourceType,
}

impl Oxc {
    fn new(dialect: SourceType) -> Self {
        Self { arena: Allocator::default(), dialect }
    }

    pub fn javascript() -> Self {
        Self::new(SourceType::mjs())
    }

    pub fn jsx() -> Self {
        Self::new(SourceType::jsx())
    }

    pub fn tsx() -> Self {
        Self::new(SourceType::tsx())
    }

    pub fn typescript() -> Self {
        Self::new(SourceType::ts())
    }

    fn parse<'a>(&'a self, text: &'a str, source_type: SourceType) -> ParserReturn<'a> {
        let options = ParseOptions {
            preserve_parens: false,
            enable_ident_hashes: false,
            ..ParseOptions::default()
        };
        oxc_parser::Parser::new(&self.arena, text, source_type).with_options(options).parse()
    }

    /// Whether a file is a module, and whether it only declares. Finding that out is not timed.
    fn source_type(&mut self, (path, input): &File) -> SourceType {
        let is_declarations = [".d.ts", ".d.mts", ".d.cts"].iter().any(|it| path.ends_with(it));
        let module = self.dialect.with_typescript_definition(is_declarations).with_module(true);
        self.arena.reset();
        let is_module = self.parse(input.text(), module).module_record.has_module_syntax;
        module.with_commonjs(!is_module)
    }
}

struct Returns(usize);

impl Visit<'_> for Returns {
    fn enter_node(&mut self, kind: AstKind<'_>) {
        self.0 += usize::from(matches!(kind, AstKind::ReturnStatement(_)));
    }
}

fn returns(parsed: &ParserReturn<'_>) -> usize {
    let mut returns = Returns(0);
    returns.visit_program(&parsed.program);
    returns.0
}

impl Parser for Oxc {
    fn count(&mut self, file: &File) -> io::Result<Option<usize>> {
        let source_type = self.source_type(file);
        let parsed = self.parse(file.1.text(), source_type);
        Ok(parsed.diagnostics.is_empty().then(|| returns(&parsed)))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        let source_types = Vec::from_iter(files.iter().map(|file| self.source_type(file)));
        let start = Instant::now();
        for ((_, input), source_type) in files.iter().zip(source_types) {
            self.arena.reset();
            let parsed = black_box(self.parse(input.text(), source_type));
            black_box((work == Work::ParseAndWalk).then(|| returns(&parsed)));
        }
        Ok(start.elapsed())
    }
}
