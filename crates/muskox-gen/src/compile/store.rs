//! The last stage: gathers what the engines need into the stored tables.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{
    DERIVATION_LIMIT, LexerTables, Nonterminal, ParserTables, Production, Symbol, Tables,
};

use crate::grammar::{Grammar, Rule};
use crate::lr;
use crate::schema::Schema;
use crate::syntax::{self, Syntax};

pub(super) fn tables(
    grammar: &Grammar,
    lexer: LexerTables,
    syntax: &Syntax,
    schema: &Schema,
    parser: &lr::Parser,
) -> Tables {
    let nonterminal = |it: &syntax::Nonterminal| Nonterminal {
        name: it.name.clone(),
        description: it.rule.map(|rule| description(&grammar.rules[rule.index()])),
    };
    let production = |it: &syntax::Production| Production {
        left: it.left,
        right: it.right.iter().map(|used| used.symbol).collect(),
        builds: it.builds,
    };
    let mut uses = syntax.productions.iter().flat_map(|production| &production.right);
    let is_used = |&kind: &_| uses.any(|used| used.symbol == Symbol::Token { kind });
    Tables {
        tokens: grammar.tokens.iter().map(|token| token.info.clone()).collect(),
        hooks: grammar.hooks.iter().map(|hook| hook.text.clone()).collect(),
        lexer,
        layout: grammar.layout.as_ref().map(|(layout, _)| layout.clone()),
        parser: ParserTables {
            nonterminals: syntax.nonterminals.iter().map(nonterminal).collect(),
            productions: syntax.productions.iter().map(production).collect(),
            states: parser.states.clone(),
            starts: parser.starts.clone(),
            error_token: grammar.error_token.filter(is_used),
            nodes: schema.stored_nodes(),
            fields: schema.fields.clone(),
        },
    }
}

/// The error for a rule whose smallest tree is more than recovery could make up.
pub(super) fn oversized_rule(
    grammar: &Grammar,
    syntax: &Syntax,
    tables: &Tables,
) -> Option<Diagnostic> {
    let sizes = tables.parser.derivation_sizes().enumerate();
    let (index, _) = sizes.filter(|it| it.1 > Some(DERIVATION_LIMIT)).min_by_key(|it| it.1)?;
    let production = syntax.productions.iter().find(|it| it.left.index() == index)?;
    let name = &grammar.rules[production.written_in.0.index()].name;
    let message = format!("`{}` needs more than {DERIVATION_LIMIT} tokens and nodes", name.text);
    let help = "use a repetition, and check the count afterwards";
    Some(Diagnostic::error("rule-too-large", message).at(name.origin).with_help(help))
}

/// What messages call a rule: its `#[name]`, or else its name as words, such as `if statement`.
fn description(rule: &Rule) -> String {
    rule.description.clone().unwrap_or_else(|| {
        let (mut words, mut previous) = (String::new(), ' ');
        for letter in rule.name.text.chars() {
            if letter.is_uppercase() && previous.is_lowercase() {
                words.push(' ');
            }
            words.push(if letter == '_' { ' ' } else { letter.to_ascii_lowercase() });
            previous = letter;
        }
        words
    })
}
