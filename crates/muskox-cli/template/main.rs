//! A calculator. It runs its arguments or, if there are none, each line of standard input.

use std::collections::HashMap;
use std::process::ExitCode;

use muskox::Diagnostic;
use syntax::{BinaryOperator, Expr, Statement};

mod syntax {
    muskox::include_grammar!("calculator.mox");
}

/// The parser takes any depth, but `evaluate` recurses.
const DEPTH_LIMIT: usize = 500;

#[derive(Default)]
struct Calculator {
    variables: HashMap<String, f64>,
}

impl Calculator {
    fn run(&mut self, text: &str) -> Result<(), Vec<Diagnostic>> {
        let tree = syntax::parse(text);
        if !tree.errors().is_empty() {
            return Err(tree.errors().to_vec());
        }
        for statement in tree.root().statements() {
            match statement {
                Statement::Let(binding) => {
                    let value = self.evaluate(binding.value(), 0)?;
                    self.variables.insert(binding.name().text().to_owned(), value);
                }
                Statement::Print(print) => println!("{}", self.evaluate(print.value(), 0)?),
            }
        }
        Ok(())
    }

    fn evaluate(&self, expr: Expr<'_>, depth: usize) -> Result<f64, Vec<Diagnostic>> {
        let error = |message: &str| vec![Diagnostic::error("evaluation", message).at(expr)];
        let evaluate = |inner| self.evaluate(inner, depth + 1);
        match expr {
            _ if depth > DEPTH_LIMIT => Err(error("this lies too deep in its expression")),
            Expr::Literal(literal) => {
                literal.digits().text().parse().map_err(|_| error("this is not a number"))
            }
            Expr::Variable(variable) => {
                let value = self.variables.get(variable.name().text());
                value.copied().ok_or_else(|| error("this name has no value"))
            }
            Expr::Negate(negate) => Ok(-evaluate(negate.operand())?),
            Expr::Binary(binary) => {
                let (left, right) = (evaluate(binary.left())?, evaluate(binary.right())?);
                match binary.operator_kind() {
                    BinaryOperator::Plus => Ok(left + right),
                    BinaryOperator::Minus => Ok(left - right),
                    BinaryOperator::Star => Ok(left * right),
                    BinaryOperator::Slash if right == 0.0 => Err(error("this divides by zero")),
                    BinaryOperator::Slash => Ok(left / right),
                    BinaryOperator::Caret => Ok(left.powf(right)),
                }
            }
        }
    }
}

fn main() -> std::io::Result<ExitCode> {
    let (mut calculator, mut status) = (Calculator::default(), ExitCode::SUCCESS);
    let mut run = |text: &str| {
        for error in calculator.run(text).err().unwrap_or_default() {
            eprintln!("{}", error.render("input", text));
            status = ExitCode::FAILURE;
        }
    };
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.is_empty() {
        for line in std::io::stdin().lines() {
            run(&line?);
        }
    } else {
        run(&arguments.join(" "));
    }
    Ok(status)
}
