//! `muskox convert`: a lex file, a yacc file or a pair of them as `.mox`.

use std::path::PathBuf;

use muskox_gen::emit::mox::convert;
use muskox_gen::pipeline::Notation;

use crate::console::{Failure, Outcome, usage};
use crate::context::Context;
use crate::grammar::GrammarArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    grammar: GrammarArgs,

    /// The other file of a pair. For a lex file, this is the same as --lexer
    #[arg(conflicts_with = "lexer")]
    other: Option<PathBuf>,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE.mox")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let (mut files, refuse) = (args.grammar.clone(), |error| Err(context.console.refuse(error)));
    files.lexer = files.lexer.or(args.other.clone());
    match (Notation::of(&files.grammar), &mut files.lexer) {
        (Notation::Mox, _) => return refuse(usage("only a lex or yacc file can be converted")),
        (Notation::Lex, Some(other)) if Notation::of(&other) == Notation::Yacc => {
            std::mem::swap(&mut files.grammar, other);
        }
        (Notation::Lex, Some(_)) => return refuse(usage("a pair is a lex file and a yacc file")),
        _ => {}
    }
    if args.output.as_ref().is_some_and(|path| Notation::of(path) != Notation::Mox) {
        return refuse(usage("the result cannot be written to a lex or yacc file"));
    }
    if let Some(path) = args.output.as_ref().filter(|path| path.is_file()) {
        let error = usage(format!("`{}` exists, and may have been edited", path.display()));
        return refuse(error.with_help("remove it, or name another file"));
    }
    let mut compilation = files.compile(context)?;
    let text = convert(&mut compilation);
    context.console.report(&compilation.diagnostics, &compilation.sources)?;
    let text = text.ok_or(Failure::Errors)?;
    output::save(args.output.as_deref(), &text, output::files(&compilation.sources), context)
}
