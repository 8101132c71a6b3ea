//! Compiles a program to native code and runs it.
//!
//! A front end makes the syntax tree, `check` the semantic tree, and `native` the code. `load`
//! drives the first two for each module that the cache does not hold.

mod cache;
mod check;
mod front_end;
mod load;
mod native;
mod oberon;
mod pascal;
mod semantic;
mod server;
mod syntax;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io, panic, thread};

use clap::Parser;

use cache::Cache;
use front_end::{FRONT_ENDS, FrontEnd};
use load::{Loader, Source};

/// Compiles a program to native code and runs it.
#[derive(Parser)]
struct Arguments {
    /// The main module. Its imports are the files beside it.
    #[arg(required_unless_present_any = ["expression", "lsp"])]
    file: Option<PathBuf>,
    /// Print the value of an Oberon00 expression instead.
    #[arg(short, long, conflicts_with = "file", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Where to keep semantic trees [default: .oberon00 beside the file]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Say which modules are checked, and which are reused from the cache.
    #[arg(short, long)]
    verbose: bool,
    /// Serve an editor for Oberon00 instead, on standard input and output.
    #[arg(long, exclusive = true)]
    lsp: bool,
}

fn run(arguments: Arguments) -> native::Result<ExitCode> {
    if arguments.lsp {
        return Ok(server::run());
    }
    let (front_end, source, cache) = match arguments.file {
        Some(path) => {
            let name = path.display();
            let text = fs::read(&path).map_err(|error| format!("cannot read `{name}`: {error}"))?;
            let front_end = FrontEnd::for_file(&path).ok_or_else(|| {
                let known: Vec<_> = FRONT_ENDS.iter().map(|it| it.extension).collect();
                format!("`{name}` must end in .{} to tell its language", known.join(" or ."))
            })?;
            let folder = arguments.cache.unwrap_or_else(|| path.with_file_name(".oberon00"));
            (front_end, Source { path, text }, Some(Cache::new(folder)))
        }
        None => {
            let text = arguments.expression.unwrap_or_default().into();
            (&oberon::LONE_EXPRESSION, Source { path: "<expression>".into(), text }, None)
        }
    };
    let Some(units) = Loader::new(front_end, cache, arguments.verbose).load_program(source) else {
        return Ok(ExitCode::FAILURE);
    };
    let Some(fault) = native::run(&units)? else { return Ok(ExitCode::SUCCESS) };
    fault.report();
    Ok(ExitCode::FAILURE)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // The main thread's stack has no known size to check calls against.
    let worker =
        thread::Builder::new().stack_size(2 * native::STACK_BYTES).spawn(|| run(arguments));
    let outcome = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(error) => Err(error.into()),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
            eprintln!("error: {error}");
        }
        ExitCode::from(2)
    })
}
