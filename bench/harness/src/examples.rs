//! The workloads on the examples. Nothing is timed until both sides give the same answer.

use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use muskox::Tree;
use peers::Input;
use peers::whole_languages::tree_sitter::TreeSitter;
use peers::whole_languages::{Parser, time_each};

use crate::inputs::{self, Files};
use crate::processes::{command, output_of, scratch, time_commands};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, languages, root};

pub fn c(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, c11::syntax::language());
    let (files, mut peer) = (preprocessed_lua()?, TreeSitter::c());
    let parse = |text| {
        let mut names = c11::Names::default();
        language.parser().with_hooks(c11::syntax::WithHooks(&mut names)).parse(text)
    };
    for file @ (name, input) in &files.0 {
        let ours = count(&parse(input.text()), "Function");
        let theirs = peer.count(file)?;
        if ours.is_none() || ours != theirs {
            let counts = format!("muskox finds {ours:?} functions and tree-sitter {theirs:?}");
            return Err(format!("{counts} in {name}").into());
        }
    }
    let mut tools: [(_, &mut dyn FnMut() -> io::Result<Duration>); _] = [
        ("muskox", &mut || Ok(time_each(&files.0, parse))),
        ("tree-sitter", &mut || peer.time(&files.0)),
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

/// The number of nodes of that name, or `None` after a syntax error.
pub fn count(tree: &Tree<'_>, name: &str) -> Option<usize> {
    let nodes = tree.root().descendants().filter(|node| node.name() == name);
    tree.errors().is_empty().then(|| nodes.count())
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
