//! `muskox generate`: a grammar as a Rust file to check in.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use muskox_gen::emit::{self, Style};
use muskox_gen::output::is_current;
use muskox_gen::pipeline::Notation;
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Sources;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::GrammarArgs;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// The file to write, or - for standard output [default: the grammar's, ending in .rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write nothing, and fail if the file is not what would be written
    #[arg(long)]
    check: bool,

    /// Mark the enums #[non_exhaustive], so that the grammar can grow under other crates
    #[arg(long)]
    non_exhaustive: bool,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let (console, grammar, stream) = (&context.console, &args.grammar.grammar, Path::new("-"));
    let beside = if grammar == stream { stream.to_owned() } else { grammar.with_extension("rs") };
    let path = args.output.as_ref().unwrap_or(&beside);
    if args.check && path == stream {
        return Err(console.refuse(usage("`--check` needs a file to compare with")));
    }
    if args.non_exhaustive && Notation::of(grammar) != Notation::Mox {
        return Err(console.refuse(usage("`--non-exhaustive` goes only with a `.mox` grammar")));
    }

    let mut compilation = args.grammar.compile(context)?;
    let style = Style { non_exhaustive: args.non_exhaustive, ..Style::default() };
    let code = emit::generate_in(&style, &mut compilation);
    console.report(&compilation.diagnostics, &compilation.sources)?;
    let code = code.ok_or(Failure::Errors)?;
    if args.check {
        return check(path, &code, context);
    }
    if path != stream && is_written_by_hand(path) {
        let error = usage(format!("`{}` is not a file that Muskox generated", path.display()));
        return Err(
            console.refuse(error.with_help("remove it, or name another file with `--output`"))
        );
    }
    output::save(Some(path), &code, output::files(&compilation.sources), context)
}

/// Whether there is a file at `path` whose text would be lost if generated code replaced it.
fn is_written_by_hand(path: &Path) -> bool {
    let text = path.is_file().then(|| std::fs::read(path).ok()).flatten().unwrap_or_default();
    !text.is_empty() && !String::from_utf8_lossy(&text).contains(emit::MARK)
}

fn check(path: &Path, code: &str, context: &Context) -> Outcome {
    let fault = match is_current(path, code) {
        Ok(true) => return Ok(()),
        Ok(false) => "is out of date",
        Err(error) if error.kind() == ErrorKind::NotFound => "does not exist",
        Err(error) => return Err(context.console.refuse(input::unreadable(path, &error))),
    };
    let error = Diagnostic::error("stale-code", format!("`{}` {fault}", path.display()))
        .with_help("run the same command without `--check`");
    context.console.report(&[error], &Sources::new())
}
