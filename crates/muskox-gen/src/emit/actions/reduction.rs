//! Writes what happens when one production is reduced: its values leave their stacks, its action
//! runs, and its result goes on.

use muskox_runtime::api::yacc::LONGEST_REDUCTION;
use muskox_runtime::diagnostic::Diagnostic;

use super::parser::Parser;
use super::references::Action;
use super::snippet::Snippet;
use super::support::SUPPORT;
use crate::emit::code::Code;

impl Parser<'_> {
    /// Writes the arm for the stored production `id`, unless it has nothing to do.
    pub fn reduction(
        &self,
        code: &mut Code,
        id: usize,
        index: usize,
        errors: &mut Vec<Diagnostic>,
    ) {
        let production = &self.yacc.productions[index];
        let action = &self.actions[index];
        if production.right.len() > LONGEST_REDUCTION {
            let name = &self.yacc.symbol(production.left.symbol).spelling;
            let message =
                format!("an alternative of `{name}` has over {LONGEST_REDUCTION} symbols");
            return errors
                .push(Diagnostic::error("limit", message).at(self.file.at(production.origin)));
        }
        let result = self.types.of(production.left.symbol);
        let stacks: Vec<_> = action.visible.iter().map(|used| self.types.of(used.symbol)).collect();
        let first = stacks.first().copied().flatten().filter(|_| !action.is_mid_rule);
        let is_idle = match action.is_mid_rule {
            true => result.is_none(),
            false => result == first && stacks.iter().skip(1).all(Option::is_none),
        };
        if action.snippet.is_none() && is_idle {
            return;
        }
        let place = self.file.place(production.action.unwrap_or(production.origin).start);
        code.block(format!("{id} =>"), |code| {
            bind(code, action, &stacks);
            let text = action.snippet.clone().map(|it| self.translate(it, index, errors));
            let block = |code: &mut Code, opener: String| {
                if let Some(text) = &text {
                    code.line(opener);
                    code.verbatim(text);
                    code.line(format!("}};{place}"));
                }
            };
            let Some(stack) = result else { return block(code, "{".to_owned()) };
            let declaration = format!("let mut yyval: {}", self.types.stacks[stack].0);
            let mut value = "yyval";
            if action.names_value(None) {
                // As in yacc, `$$` starts as `$1`, unless the action has its own use for that.
                let is_copied = first == result && !action.names_value(Some(0));
                code.line(format!(
                    "{declaration}{};{place}",
                    if is_copied { " = yy1" } else { "" }
                ));
                block(code, "{".to_owned());
            } else if text.is_some() && (action.ends_in_expression() || first != result) {
                block(code, format!("{declaration} = {{{place}"));
            } else if first.is_some() {
                block(code, "{".to_owned());
                value = "yy1";
            } else if production.right.is_empty() {
                value = "::core::default::Default::default()";
            } else {
                let name = &self.yacc.symbol(production.left.symbol).spelling;
                let message =
                    format!("`{name}` has a type, and this alternative gives it no value");
                let error = Diagnostic::error("untyped-value", message);
                errors.push(error.at(self.file.at(production.origin)).with_help("add an action"));
            }
            code.line(format!("yyvalues.stack{stack}.push({value});{place}"));
        });
    }

    fn translate(
        &self,
        mut snippet: Snippet<'_>,
        index: usize,
        errors: &mut Vec<Diagnostic>,
    ) -> String {
        let action = &self.actions[index];
        for at in 0..snippet.len() {
            if !snippet.stands_alone(at)
                || action.references.iter().any(|it| it.words.contains(&at))
            {
                continue;
            }
            let is_call = snippet.word(at + 1) == "(";
            let has_no_arguments = snippet.reads(at + 1, &["(", ")"]);
            let text = match snippet.word(at) {
                "yyerrok" => "yy.end_recovery()".to_owned(),
                "yyclearin" => "yy.clear_lookahead()".to_owned(),
                "YYRECOVERING" => "yy.is_recovering()".to_owned(),
                "YYABORT" => format!("return {SUPPORT}::abort()"),
                "YYERROR" => format!("return {SUPPORT}::recover()"),
                "yynerrs" => "yy.error_count()".to_owned(),
                "yyerror" if is_call => {
                    let comma = snippet.find_outside(at + 2, &[","]);
                    let has_place = snippet.word(comma) == "," && snippet.word(comma + 1) != ")";
                    if has_place { "yy.error_at" } else { "yy.error" }.to_owned()
                }
                "YYACCEPT" => {
                    self.accept(index, is_call && !has_no_arguments).unwrap_or_else(|help| {
                        let message = "`YYACCEPT` must give the start rule's value";
                        errors.push(
                            snippet.error("untyped-value", at..at + 1, message).with_help(help),
                        );
                        String::new()
                    })
                }
                name @ ("yychar" | "YYBACKUP" | "YYNOMEM" | "yylval" | "yylloc") => {
                    let message = format!("a parser's action in Rust has no `{name}`");
                    errors.push(snippet.error("unsupported-action", at..at + 1, &message));
                    continue;
                }
                _ => continue,
            };
            snippet.replace(at..at + if has_no_arguments { 3 } else { 1 }, text);
        }
        for reference in &action.references {
            let text = match (reference.position, reference.is_location) {
                (None, false) => "yyval".to_owned(),
                (None, true) => "yy.span".to_owned(),
                (Some(at), false) if action.is_mid_rule => format!("(*yy{})", at + 1),
                (Some(at), false) => format!("yy{}", at + 1),
                (Some(at), true) => format!("yy.span_below({})", action.visible.len() - at - 1),
            };
            snippet.replace(reference.words.clone(), text);
        }
        snippet.finish(errors)
    }

    /// What stands for `YYACCEPT`, which leaves the result on top of the start rule's stack.
    fn accept(&self, index: usize, has_value: bool) -> Result<String, &'static str> {
        let mut stacks = self.yacc.starts.iter().filter_map(|&start| self.types.of(start));
        let Some(stack) = stacks.next() else { return Ok(format!("return {SUPPORT}::accept()")) };
        let accept = format!("return {SUPPORT}::accept_on(&mut yyvalues.stack{stack})");
        let own = self.types.of(self.yacc.productions[index].left.symbol);
        if stacks.any(|other| other != stack) {
            Err("give every start rule the same type")
        } else if has_value {
            Ok(accept)
        } else if own == Some(stack) && self.actions[index].names_value(None) {
            Ok(accept + "(yyval)")
        } else {
            Err("write `YYACCEPT(value)`")
        }
    }
}

/// Moves the values of the symbols into variables or, in mid-rule, borrows those that are named.
fn bind(code: &mut Code, action: &Action<'_>, stacks: &[Option<usize>]) {
    let valued = || stacks.iter().enumerate().filter_map(|(at, stack)| Some((at + 1, (*stack)?)));
    if !action.is_mid_rule {
        for (number, stack) in valued().rev() {
            code.line(format!("let mut yy{number} = {SUPPORT}::pop(&mut yyvalues.stack{stack});"));
        }
        return;
    }
    let named = valued().filter(|(number, _)| action.names_value(Some(number - 1)));
    for stack in named.map(|it| it.1).collect::<std::collections::BTreeSet<_>>() {
        let names: Vec<_> =
            valued().filter(|it| it.1 == stack).map(|it| format!("yy{}", it.0)).collect();
        code.line(format!(
            "let [{}] = {SUPPORT}::top(&mut yyvalues.stack{stack});",
            names.join(", ")
        ));
    }
}
