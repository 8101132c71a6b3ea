//! The workloads on the examples. Nothing is timed until both sides give the same answer.

use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use muskox::{Event, NodeKind, Tree};
use peers::Input;
use peers::whole_languages::tree_sitter::TreeSitter;
use peers::whole_languages::{Parser, Work, time_each};

use crate::inputs::{self, Files};
use crate::processes::{command, output_of, scratch, time_commands};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, languages, root};

pub fn c(settings: &Settings, work: Work) -> Result<Results> {
    let language = languages::on_engine(settings, c11::syntax::language());
    let (files, mut peer) = (preprocessed_lua()?, TreeSitter::c());
    let parse = |text| {
        let mut names = c11::Names::default();
        language.parser().with_hooks(c11::syntax::WithHooks(&mut names)).parse(text)
    };
    let function = language.node_kind("Function").ok_or("the grammar has no `Function`")?;
    for file @ (name, input) in &files.0 {
        let ours = count(&parse(input.text()), function);
        let theirs = peer.count(file)?;
        if ours.is_none() || ours != theirs {
            let counts = format!("muskox finds {ours:?} functions and tree-sitter {theirs:?}");
            return Err(format!("{counts} in {name}").into());
        }
    }
    let mut tools: [(_, &mut dyn FnMut() -> io::Result<Duration>); _] = [
        ("muskox", &mut || Ok(time_each(&files.0, work, parse, |tree| walk(tree, function)))),
        ("tree-sitter", &mut || peer.time(&files.0, work)),
    ];
    race(settings, &mut tools, |tool| Ok(Pass::new(files.bytes(), tool()?)))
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

/// The number of nodes of that kind, or `None` after a syntax error.
pub fn count(tree: &Tree<'_>, kind: NodeKind) -> Option<usize> {
    tree.errors().is_empty().then(|| walk(tree, kind))
}

/// Counts by the walk that a `Visitor` runs on, which comes to every token too.
pub fn walk(tree: &Tree<'_>, kind: NodeKind) -> usize {
    tree.walk().filter(|event| matches!(event, Event::Enter(node) if node.kind() == kind)).count()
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
