//! `muskox lex --rules`: which rule of a lex file matches where, with every action ignored.

use muskox_gen::pipeline::Notation;
use muskox_gen::read::Input;
use muskox_gen::read::lex::{lower_numbered, rule_of_kind};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tokens::Lexeme;

use crate::batch;
use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::folders::InputArgs;
use crate::grammar::{self, Encoded, GrammarArgs};

pub fn run(
    args: &GrammarArgs,
    inputs: &InputArgs,
    mode: Option<&str>,
    context: &Context,
) -> Outcome {
    if Notation::of(&args.grammar) != Notation::Lex {
        return Err(context.console.refuse(usage("`--rules` goes only with a lex file")));
    }
    let mut compilation = args.read(Encoded::Inputs, context)?;
    if let Some(Input { grammar, lex: Some(file), .. }) = &mut compilation.input {
        *grammar = lower_numbered(file);
    }
    compilation.build();
    // Without its actions, a lexer has nothing true to warn of.
    compilation.diagnostics.retain(Diagnostic::is_error);
    let language = grammar::take_language(&mut compilation, context)?;
    let mode = grammar::mode(&language, mode, context)?;
    batch::run(&inputs.find(&[]), &language, context, |job| {
        let mut lexer = language.lexer(job.text.clone());
        lexer.begin(mode);
        job.heading()?;
        lexer.try_for_each(|Lexeme { kind, span, .. }| {
            writeln!(job.out, "{} {} {}", rule_of_kind(kind), span.start, span.end)
        })
    })
}
