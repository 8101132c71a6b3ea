//! Writes the functions that parse.

use muskox_runtime::diagnostic::Diagnostic;

use super::references::Action;
use super::snippet::{File, Snippet};
use super::support::{SUPPORT, item};
use super::token::Tokens;
use super::types::Types;
use crate::emit::code::Code;
use crate::emit::names::snake_case;
use crate::model::syntax::Syntax;
use crate::read::yacc::{Lowered, Meaning, SymbolId, YaccFile};

pub(super) struct Parser<'f> {
    pub yacc: &'f YaccFile,
    pub lowered: &'f Lowered,
    pub file: &'f File<'f>,
    /// By production.
    pub actions: Vec<Action<'f>>,
    pub types: Types,
    pub tokens: Tokens,
    pub has_lexer: bool,
}

/// One `%parse-param`.
struct Parameter<'f> {
    name: &'f str,
    declaration: String,
}

impl<'f> Parser<'f> {
    pub fn write(&self, code: &mut Code, syntax: &Syntax, errors: &mut Vec<Diagnostic>) {
        let mut rule_stacks = vec![None; self.lowered.grammar.rules.len()];
        for ((id, _), meaning) in self.yacc.symbols().zip(&self.lowered.meanings) {
            if let Meaning::Rule(rule) = meaning {
                rule_stacks[rule.index()] = self.types.of(id);
            }
        }
        let stacks = syntax.nonterminals.iter().map(|it| rule_stacks[it.rule?.index()]);
        self.tokens.write(code, &self.types);
        self.tokens.write_values(code, &self.types, &stacks.collect::<Vec<_>>());

        let parameters = self.parameters(errors);
        for (index, &start) in self.yacc.starts.iter().enumerate() {
            self.entry(code, index, start, &parameters);
        }
        let has_locations = self.actions.iter().any(|action| {
            action.references.iter().any(|it| it.is_location)
                || action.snippet.as_ref().is_some_and(|it| it.has("yyerror") || it.has("?"))
        });
        let lexer = match self.has_lexer {
            true => "Lexer<'input>".to_owned(),
            false => format!("impl {SUPPORT}::TokenSource<Token = {}>", self.tokens.type_name),
        };
        item(code, "");
        let close = ") -> muskox::Outcome<YyValues<'input>> {";
        code.between("fn yyparse<'input>(", close, |code| {
            code.line("yystart: usize,");
            code.line(format!("yylexer: &mut {lexer},"));
            parameters.iter().for_each(|parameter| code.line(&parameter.declaration));
        });
        if let Some(action) = self.yacc.initial_action {
            code.verbatim(&Snippet::new(self.file, action).finish(errors));
        }
        code.line(format!("    {SUPPORT}::parse::<{has_locations}, _, YyValues<'input>>("));
        code.line("    yyparser::language(), yystart, yylexer,");
        code.line("    #[inline(always)]");
        code.between("    |yyrule, yy, yylexer, yyvalues| {", "    })", |code| {
            code.block("match yyrule", |code| {
                for (id, production) in syntax.productions.iter().enumerate() {
                    let (rule, alternative) = production.written_in;
                    let written = self.lowered.productions[rule.index()][alternative];
                    self.reduction(code, id, written, errors);
                }
                if let Some(call) = self.handler_call() {
                    code.line(format!("{SUPPORT}::REPORT => {call}"));
                }
                code.line("_ => {}");
            });
            code.line("::core::result::Result::Ok(())");
        });
        code.line("}");
    }

    fn entry(&self, code: &mut Code, index: usize, start: SymbolId, parameters: &[Parameter<'_>]) {
        let rule = self.yacc.symbol(start).spelling.to_string();
        let name = match index {
            0 => "parse".to_owned(),
            _ => format!("parse_{}", snake_case(&rule.replace(['.', '-'], "_"))),
        };
        let token = self.tokens.type_name;
        let (lexer, argument) = match self.has_lexer {
            true => ("yylexer: &mut Lexer<'input>,".to_owned(), "yylexer".to_owned()),
            false => (
                format!(
                    "yytokens: impl ::core::iter::IntoIterator<Item = ({token}, muskox::Span)>,"
                ),
                format!("&mut {SUPPORT}::OwnTokens(yytokens.into_iter())"),
            ),
        };
        item(code, &format!("Parses `{rule}`, and runs its actions."));
        let close =
            format!(") -> muskox::Outcome<{}> {{", self.types.name_of(start).unwrap_or("()"));
        code.between(format!("pub fn {name}<'input>("), &close, |code| {
            code.line(lexer);
            parameters.iter().for_each(|parameter| code.line(&parameter.declaration));
        });
        let arguments: String = parameters.iter().map(|it| format!(", {}", it.name)).collect();
        let value = match self.types.of(start) {
            Some(stack) => format!("|mut yyvalues| {SUPPORT}::pop(&mut yyvalues.stack{stack})"),
            None => "|_| ()".to_owned(),
        };
        code.line(format!("    yyparse({index}, {argument}{arguments}).map({value})"));
        code.line("}");
    }

    fn parameters(&self, errors: &mut Vec<Diagnostic>) -> Vec<Parameter<'f>> {
        let mut parameters = Vec::new();
        for snippet in self.yacc.parameters.iter().map(|&it| Snippet::new(self.file, it)) {
            for words in snippet.list(0) {
                let Some(name) = parameter_name(&snippet, words.start) else {
                    let message = "a parameter is written as in Rust: `name: Type`";
                    errors.push(snippet.error("bad-declaration", words, message));
                    continue;
                };
                let place = self.file.place(snippet.span_of(words.clone()).start);
                let declaration = format!("{},{place}", snippet.line(words));
                parameters.push(Parameter { name, declaration });
            }
        }
        parameters
    }

    /// The call of the author's `fn yyerror`. After the error it takes parameters by their names.
    fn handler_call(&self) -> Option<String> {
        self.yacc.code.iter().map(|&it| Snippet::new(self.file, it)).find_map(|snippet| {
            let at = (0..snippet.len()).find(|&at| snippet.reads(at, &["fn", "yyerror"]))?;
            let declared = snippet.list(snippet.find_outside(at, &["("]) + 1);
            let names = declared.iter().skip(1).filter_map(|it| parameter_name(&snippet, it.start));
            let arguments: String = names.map(|name| format!(", {name}")).collect();
            let place = self.file.place(snippet.span_of(at..at + 1).start);
            Some(format!("yyerror(yy.latest_error(){arguments}),{place}"))
        })
    }
}

fn parameter_name<'f>(snippet: &Snippet<'f>, start: usize) -> Option<&'f str> {
    let name = start + usize::from(snippet.word(start) == "mut");
    (snippet.word(name + 1) == ":" && snippet.stands_alone(name)).then(|| snippet.word(name))
}
