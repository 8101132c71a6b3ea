//! rust-analyzer's parser, without its validation, and syn, which keeps no positions.

use std::io;
use std::time::Duration;

use ra_ap_syntax::{Edition, SourceFile, SyntaxKind};
use syn::visit::{Visit, visit_expr_return};

use super::parser::{File, Parser, time_each};

pub struct RustAnalyzer;

impl Parser for RustAnalyzer {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let parsed = SourceFile::parse(input.text(), Edition::Edition2024);
        let nodes = parsed.syntax_node().descendants();
        let returns = nodes.filter(|node| node.kind() == SyntaxKind::RETURN_EXPR).count();
        Ok(parsed.errors().is_empty().then_some(returns))
    }

    fn time(&mut self, files: &[File]) -> io::Result<Duration> {
        Ok(time_each(files, |text| SourceFile::parse(text, Edition::Edition2024)))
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

impl Parser for Syn {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let Ok(tree) = syn::parse_file(input.text()) else { return Ok(None) };
        let mut returns = Returns(0);
        returns.visit_file(&tree);
        Ok(Some(returns.0))
    }

    fn time(&mut self, files: &[File]) -> io::Result<Duration> {
        Ok(time_each(files, syn::parse_file))
    }
}
