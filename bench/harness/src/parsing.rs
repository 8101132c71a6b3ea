//! The workloads that go from text to a tree. No parser is timed until all trees say the same.

use std::hint::black_box;

use peers::Input;
use peers::tree::{Outline, Receiver, Span, Tree};

use crate::inputs::{self, Files, GENERATED_BYTES};
use crate::languages::{self, json, oberon};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, walks};

pub type Parser = Box<dyn FnMut(&mut Input, Receiver)>;
type Tool = (&'static str, Parser);

fn tool(name: &'static str, parse: impl FnMut(&mut Input, Receiver) + 'static) -> Tool {
    (name, Box::new(parse))
}

pub fn oberon_parsers(settings: &Settings) -> Vec<Tool> {
    let language = languages::on_engine(settings, oberon::language());
    vec![
        tool("muskox", move |input, receive| {
            receive(&walks::Oberon(&language.parse(input.text())))
        }),
        tool("flex+bison", peers::bison::oberon),
        tool("logos+lalrpop", peers::oberon::lalrpop),
        tool("logos+grmtools", peers::oberon::grmtools),
    ]
}

fn json_parsers(settings: &Settings) -> Vec<Tool> {
    let language = languages::on_engine(settings, json::language());
    vec![
        tool("muskox", move |input, receive| receive(&walks::Json(&language.parse(input.text())))),
        tool("flex+bison", peers::bison::json),
        tool("logos+lalrpop", peers::json::lalrpop),
        tool("logos+grmtools", peers::json::grmtools),
        tool("serde_json", peers::json::serde_json),
        tool("tree-sitter", peers::json::tree_sitter()),
    ]
}

/// serde_json keeps no spans and sorts members, so with it only the number of each kind counts.
fn same_content(ours: &Outline, theirs: &Outline) -> bool {
    let has_spans = |outline: &Outline| outline.iter().any(|(_, span)| *span != Span::default());
    let census = |outline: &Outline| {
        let mut kinds: Vec<_> = outline.iter().map(|&(kind, _)| kind).collect();
        kinds.sort_unstable();
        kinds
    };
    match has_spans(ours) && has_spans(theirs) {
        true => ours == theirs,
        false => census(ours) == census(theirs),
    }
}

fn check(files: &mut Files, tools: &mut [Tool]) -> Result {
    for (file, input) in &mut files.0 {
        let mut first = None;
        for (name, parse) in tools.iter_mut() {
            let mut outline = Outline::new();
            parse(input, &mut |tree| outline = tree.outline());
            let (first_name, expected) = first.get_or_insert_with(|| (*name, outline.clone()));
            if !same_content(expected, &outline) {
                let mut differences = expected.iter().zip(&outline).filter(|(a, b)| a != b);
                let place = differences.next();
                return Err(format!("{first_name} and {name} differ on {file}: {place:?}").into());
            }
        }
    }
    Ok(())
}

/// Times the parse, `then`, and the freeing of each tree.
pub fn pass(files: &mut Files, parse: &mut Parser, then: fn(&dyn Tree)) -> Pass {
    Pass::timing(files.bytes(), || {
        files.inputs().for_each(|input| parse(input, &mut |tree| then(black_box(tree))));
    })
}

fn compare(
    settings: &Settings,
    mut files: Files,
    mut tools: Vec<Tool>,
    then: fn(&dyn Tree),
) -> Result<Results> {
    tools.retain(|(name, _)| settings.includes(name));
    check(&mut files, &mut tools)?;
    race(settings, &mut tools, |parse| Ok(pass(&mut files, parse, then)))
}

pub fn oberon_program() -> Files {
    Files::generated(inputs::oberon(GENERATED_BYTES))
}

pub fn oberon(settings: &Settings) -> Result<Results> {
    compare(settings, oberon_program(), oberon_parsers(settings), |_| ())
}

pub fn oberon_and_walk(settings: &Settings) -> Result<Results> {
    let mut tools = oberon_parsers(settings);
    tools.retain(|(name, _)| ["muskox", "flex+bison", "logos+lalrpop"].contains(name));
    compare(settings, oberon_program(), tools, |tree| _ = black_box(tree.checksum()))
}

pub fn json(settings: &Settings) -> Result<Results> {
    compare(settings, inputs::json()?, json_parsers(settings), |_| ())
}

pub fn json_and_walk(settings: &Settings) -> Result<Results> {
    compare(settings, inputs::json()?, json_parsers(settings), |tree| {
        _ = black_box(tree.checksum())
    })
}
