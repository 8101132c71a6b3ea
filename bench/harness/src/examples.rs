//! The workloads on whole languages. Nothing is timed until both sides give the same answer.

use std::fs;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use muskox::Tree;
use peers::Input;
use peers::whole_languages::TreeSitter;

use crate::inputs::{self, Files};
use crate::processes::{command, output_of, scratch, time_commands};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, languages, root};

pub fn python(settings: &Settings) -> Result<Results> {
    let language = languages::from_file(settings, "grammars/python.mox")?;
    let (files, peer) = (inputs::python()?, TreeSitter::python());
    compare(settings, &files, "FunctionDef", |text| language.parse(text), peer)
}

pub fn c(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, c11::syntax::language());
    let (files, peer) = (preprocessed_lua()?, TreeSitter::c());
    compare(
        settings,
        &files,
        "Function",
        |text| {
            let mut names = c11::Names::default();
            language.parser().with_hooks(c11::syntax::WithHooks(&mut names)).parse(text)
        },
        peer,
    )
}

fn preprocessed_lua() -> Result<Files> {
    let mut files = inputs::c()?;
    files.0.retain(|(path, _)| path.contains("lua5.4") && path.ends_with(".c"));
    for (path, input) in &mut files.0 {
        let mut preprocess = command("cc", "-E -P -std=c11 -w -include examples/c/plain-c11.h");
        *input = Input::new(output_of(preprocess.arg(path).current_dir(root()))?);
    }
    Ok(files)
}

/// `function` is the name of Muskox's node for the definition of one.
fn compare(
    settings: &Settings,
    files: &Files,
    function: &str,
    parse: impl Fn(&str) -> Tree<'_>,
    mut peer: TreeSitter,
) -> Result<Results> {
    for (name, input) in &files.0 {
        let ours = count(&parse(input.text()), function);
        let theirs = peer.parse(input.text()).count("function_definition");
        if ours.is_none() || ours != theirs {
            let counts = format!("muskox finds {ours:?} functions and tree-sitter {theirs:?}");
            return Err(format!("{counts} in {name}").into());
        }
    }
    let mut ours = || pass(files, &parse);
    let mut theirs = || pass(files, |text| peer.parse(text));
    let mut tools: [(_, &mut dyn FnMut() -> Pass); 2] =
        [("muskox", &mut ours), ("tree-sitter", &mut theirs)];
    race(settings, &mut tools, |tool| Ok(tool()))
}

/// The number of nodes of that name, or `None` after a syntax error.
pub fn count(tree: &Tree<'_>, name: &str) -> Option<usize> {
    let nodes = tree.root().descendants().filter(|node| node.name() == name);
    tree.errors().is_empty().then(|| nodes.count())
}

/// Leaves out the freeing of each tree.
pub fn pass<'f, T>(files: &'f Files, mut parse: impl FnMut(&'f str) -> T) -> Pass {
    let mut time = Duration::ZERO;
    for (_, input) in &files.0 {
        let start = Instant::now();
        let _tree = black_box(parse(input.text()));
        time += start.elapsed();
    }
    Pass::new(files.bytes(), time)
}

pub fn primes(settings: &Settings) -> Result<Results> {
    let folder = scratch(&["examples/oberon00/samples/Primes.obr", "bench/peers/c/primes.c"])?;
    let build = "build --release --manifest-path examples/oberon00/Cargo.toml --target-dir target";
    output_of(command("cargo", build).current_dir(root()))?;
    output_of(command("cc", "-O2 -o primes primes.c").current_dir(&folder))?;
    let ours = command(root().join("target/release/oberon00"), "Primes.obr");
    let mut tools = [("muskox", [ours]), ("cc -O2", [Command::new(folder.join("primes"))])];
    let expected = fs::read_to_string(root().join("examples/oberon00/samples/Primes.out"))?;
    for (name, [program]) in &mut tools {
        if output_of(program.current_dir(&folder))? != expected {
            return Err(format!("{name} counts the primes wrongly").into());
        }
    }
    let source = folder.join("Primes.obr");
    race(settings, &mut tools, |commands| time_commands(commands, &folder, &source))
}
