//! Lists the functions that a C file defines, or prints its tree.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Lists the functions that a preprocessed C11 file defines.
#[derive(Parser)]
struct Arguments {
    /// The output of `cc -E`.
    #[arg(required_unless_present = "lsp")]
    file: Option<PathBuf>,
    /// Print the syntax tree instead.
    #[arg(long)]
    tree: bool,
    /// Serve an editor instead, on standard input and output.
    #[arg(long, exclusive = true)]
    lsp: bool,
}

fn run(file: &Path, arguments: &Arguments) -> io::Result<ExitCode> {
    let text = std::fs::read(file)?;
    let tree = c11::parse(&text);
    for error in tree.errors() {
        eprintln!("{}", error.render(&file.to_string_lossy(), &text));
    }
    let mut output = io::BufWriter::new(io::stdout().lock());
    if arguments.tree {
        write!(output, "{tree}")?;
    } else {
        c11::functions(tree.root()).try_for_each(|name| writeln!(output, "{name}"))?;
    }
    output.flush()?;
    Ok(if tree.errors().is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let Some(file) = &arguments.file else {
        let server = muskox::lsp::Server::new("c11", c11::syntax::language());
        return server.parse_with(c11::parse_with).run();
    };
    run(file, &arguments).unwrap_or_else(|error| {
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("error: {}: {error}", file.display());
        }
        ExitCode::from(2)
    })
}
