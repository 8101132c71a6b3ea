//! The `muskox` command.
//!
//! Each subcommand is a module with its `Args` and a `run`. Results go to standard output through
//! [`Console::print`] or [`batch`], and messages to standard error through [`Console`].

mod advice;
mod batch;
mod changes;
mod check;
mod console;
mod context;
mod convert;
mod dialects;
mod export;
mod find;
mod fmt;
mod folders;
mod generate;
mod grammar;
mod input;
mod lex;
mod lsp;
mod new;
mod output;
mod parse;
mod report;
mod shipped;
mod test;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use encoding_rs::Encoding;
use muskox_gen::pipeline::Notation;

use console::{Console, Failure, MessageFormat, Outcome};
use context::Context;

/// A lexer and LR(1) parser generator for Rust.
#[derive(Parser)]
#[command(name = "muskox", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The encoding of the inputs or, for a command that has none, of the grammar [default: utf-8,
    /// or the one that a byte-order mark names]
    #[arg(long, global = true, value_name = "LABEL", value_parser = input::encoding)]
    #[arg(help_heading = "Options of every command")]
    encoding: Option<&'static Encoding>,

    /// How errors and warnings are written to standard error
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    #[arg(help_heading = "Options of every command")]
    message_format: MessageFormat,
}

const EXIT_STATUS: &str = "Exit status: 0 if all is well, 1 if the grammar or an input has errors, \
                           2 for bad usage or an unreadable file.";

#[derive(Subcommand)]
enum Command {
    /// Report a grammar's errors and warnings
    Check(check::Args),
    /// Print the tokens of each input
    Lex(lex::Args),
    /// Print the tree of each input
    Parse(parse::Args),
    /// Print the code that matches a pattern, or rewrite it
    Find(find::Args),
    /// Lay out .mox files
    Fmt(fmt::Args),
    /// List the languages whose names stand for a grammar, with their extensions
    Languages,
    /// Write a grammar as a Rust file, to check in
    Generate(generate::Args),
    /// Make a crate that builds and runs a small calculator
    New(new::Args),
    /// Write a lex file, a yacc file or a pair of them as .mox
    Convert(convert::Args),
    /// Write a grammar in a form that other programs read
    Export(export::Args),
    /// Write a page that shows a grammar: diagrams, tokens, types, conflicts and states
    Report(report::Args),
    /// Compare each input in a folder with its expected tree and messages
    Test(test::Args),
    /// Serve an editor, for a grammar's language or for .mox files
    Lsp(lsp::Args),
    /// Print the script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Helps where a lex and yacc pair was given as two arguments, as only `convert` takes it.
fn with_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(stray)) = error.get(ContextKind::InvalidArg)
        && Notation::of(Path::new(stray)) != Notation::Mox
    {
        let tip = "give the yacc file as the grammar, and its lex file after `--lexer`";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn main() -> ExitCode {
    let Cli { command, encoding, message_format } =
        Cli::try_parse().unwrap_or_else(|error| with_tip(error).exit());
    let context = &Context { console: Console::new(message_format), encoding };
    let outcome: Outcome = match command {
        Command::Check(args) => check::run(&args, context),
        Command::Convert(args) => convert::run(&args, context),
        Command::Export(args) => export::run(&args, context),
        Command::Lex(args) => lex::run(&args, context),
        Command::Parse(args) => parse::run(&args, context),
        Command::Find(args) => find::run(&args, context),
        Command::Fmt(args) => fmt::run(&args, context),
        Command::Languages => shipped::list(context),
        Command::Generate(args) => generate::run(&args, context),
        Command::New(args) => new::run(&args, context),
        Command::Lsp(args) => lsp::run(&args, context),
        Command::Report(args) => report::run(&args, context),
        Command::Test(args) => test::run(&args, context),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "muskox", &mut script);
            context.console.print(|out| out.write_all(&script))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Errors) => ExitCode::from(1),
        Err(Failure::Usage) => ExitCode::from(2),
    }
}
