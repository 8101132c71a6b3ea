//! The workloads on the shipped languages, file by file. JSON and Oberon have more peers, and are
//! in `parsing`.
//!
//! Only the files that every tool takes are timed, and all must count as many of one node in each.

use std::io;
use std::time::Duration;

use muskox::{Language, NodeKind};
use peers::whole_languages::go::GoParser;
use peers::whole_languages::oxc::Oxc;
use peers::whole_languages::python::Ruff;
use peers::whole_languages::rust::{RustAnalyzer, Syn};
use peers::whole_languages::toml::Toml;
use peers::whole_languages::tree_sitter::TreeSitter;
use peers::whole_languages::{File, Parser, Work, time_each};

use crate::examples::{count, walk};
use crate::inputs::{self, Files};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, languages, root};

type Tool = (&'static str, Box<dyn Parser>);

/// Our name for the node that is counted in a language, and the peers.
fn row(name: &str) -> Result<(&'static str, Vec<Tool>)> {
    fn tool(name: &'static str, parser: impl Parser + 'static) -> Tool {
        (name, Box::new(parser))
    }
    let go = || GoParser::start(&root().join("conformance/corpus/go/bin/go"));
    let (counted, tree_sitter, mut peers) = match name {
        "go" => ("ReturnStmt", TreeSitter::go(), vec![tool("go/parser", go()?)]),
        "java" => ("ReturnStatement", TreeSitter::java(), vec![]),
        "javascript" => {
            ("ReturnStatement", TreeSitter::javascript(), vec![tool("oxc", Oxc::javascript())])
        }
        "jsx" => ("ReturnStatement", TreeSitter::javascript(), vec![tool("oxc", Oxc::jsx())]),
        "lua" => ("Return", TreeSitter::lua(), vec![]),
        "python" => ("Return", TreeSitter::python(), vec![tool("ruff", Ruff)]),
        "rust" => {
            let peers = vec![tool("rust-analyzer", RustAnalyzer), tool("syn", Syn)];
            ("ReturnExpr", TreeSitter::rust(), peers)
        }
        "toml" => ("String", TreeSitter::toml(), vec![tool("toml", Toml)]),
        "tsx" => ("ReturnStatement", TreeSitter::tsx(), vec![tool("oxc", Oxc::tsx())]),
        "typescript" => {
            ("ReturnStatement", TreeSitter::typescript(), vec![tool("oxc", Oxc::typescript())])
        }
        _ => return Err(format!("`{name}` has no peers").into()),
    };
    peers.push(tool("tree-sitter", tree_sitter));
    Ok((counted, peers))
}

struct Muskox {
    language: Language,
    counted: NodeKind,
}

impl Parser for Muskox {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        Ok(count(&self.language.parse(input.text()), self.counted))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        Ok(time_each(
            files,
            work,
            |text| self.language.parse(text),
            |tree| walk(tree, self.counted),
        ))
    }
}

/// `name` is that of a grammar, and of its row in the conformance runner's table.
pub fn parse(settings: &Settings, name: &str, work: Work) -> Result<Results> {
    let language = languages::from_file(settings, &format!("grammars/{name}.mox"))?;
    let (counted, mut tools) = row(name)?;
    let counted =
        language.node_kind(counted).ok_or("the grammar lacks the node that is counted")?;
    tools.insert(0, ("muskox", Box::new(Muskox { language, counted })));
    let files = taken_by_all(inputs::sample_of_language(name)?, &mut tools)?;
    race(settings, &mut tools, |tool| Ok(Pass::new(files.bytes(), tool.time(&files.0, work)?)))
}

fn taken_by_all(files: Files, tools: &mut [Tool]) -> Result<Files> {
    let total = files.0.len();
    let mut taken = Files(Vec::new());
    let mut refusals = Vec::from_iter(tools.iter().map(|(name, _)| (*name, 0)));
    let mut nodes = 0;
    for file in files.0 {
        let mut counts = Vec::new();
        for ((name, tool), (_, refused)) in tools.iter_mut().zip(&mut refusals) {
            match tool.count(&file)? {
                Some(count) => counts.push((*name, count)),
                None => *refused += 1,
            }
        }
        if counts.len() < tools.len() {
            continue;
        }
        let (_, ours) = counts[0];
        if counts.iter().any(|&(_, count)| count != ours) {
            return Err(format!("the tools count {counts:?} in {}", file.0).into());
        }
        nodes += ours;
        taken.0.push(file);
    }
    if nodes == 0 {
        return Err("there is nothing to count in the files that every tool takes".into());
    }
    let megabytes = taken.bytes() as f64 / 1e6;
    let refusals = refusals.iter().filter(|&&(_, refused)| refused > 0);
    let refusals = refusals.map(|(name, refused)| format!("; {name} refuses {refused}"));
    let refusals = String::from_iter(refusals);
    eprintln!("every tool takes {} of {total} files, {megabytes:.1} MB{refusals}", taken.0.len());
    Ok(taken)
}
