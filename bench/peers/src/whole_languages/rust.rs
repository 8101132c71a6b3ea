//! rust-analyzer's parser, without its validation, and syn, which keeps no positions.

use std::io;
use std::time::Duration;

use ra_ap_syntax::{Edition, Parse, SourceFile, SyntaxKind};
use syn::visit::{Visit, visit_expr_return};

use super::parser::{File, Parser, Work, time_each};

pub struct RustAnalyzer;

impl RustAnalyzer {
    fn parse(text: &str) -> Parse<SourceFile> {
        SourceFile::parse(text, Edition::Edition2024)
    }

    fn returns(parsed: &Parse<SourceFile>) -> usize {
        parsed
            .syntax_node()
            .descendants()
            .filter(|node| node.kind() == SyntaxKind::RETURN_EXPR)
            .count()
    }
}

impl Parser for RustAnalyzer {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let parsed = Self::parse(input.text());
        Ok(parsed.errors().is_empty().then(|| Self::returns(&parsed)))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        Ok(time_each(files, work, Self::parse, Self::returns))
    }
}

pub struct Syn;

struct Returns(usize);

impl Visit<'_> for Returns {
    fn visit_expr_return(&mut self, expression: &syn::ExprReturn) {
        self.0 += 1;
        visit_expr_return(self, expression);
    }
}

impl Syn {
    fn returns(tree: &syn::File) -> usize {
        let mut returns = Returns(0);
        returns.visit_file(tree);
        returns.0
    }
}

impl Parser for Syn {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        Ok(syn::parse_file(input.text()).ok().as_ref().map(Self::returns))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        Ok(time_each(files, work, syn::parse_file, |tree| tree.as_ref().map_or(0, Self::returns)))
    }
}
