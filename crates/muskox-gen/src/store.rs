//! The last pass: gathers what the engines need into the stored tables.

use muskox_runtime::tables::{LexerTables, Nonterminal, ParserTables, Production, Symbol, Tables};

use crate::model::schema::Schema;
use crate::model::syntax::{self, Syntax};
use crate::model::{Grammar, Rule};
use crate::parser::Parser;

/// The part of the parser's tables that needs no automaton.
pub(crate) fn rules(grammar: &Grammar, syntax: &Syntax) -> ParserTables {
    let nonterminal = |it: &syntax::Nonterminal| Nonterminal {
        name: it.name.clone(),
        description: it.rule.map(|rule| description(&grammar.rules[rule.index()])),
    };
    let production = |it: &syntax::Production| Production {
        left: it.left,
        right: it.right.iter().map(|used| used.symbol).collect(),
        builds: it.builds,
        error: it.error.clone(),
    };
    let mut uses = syntax.productions.iter().flat_map(|production| &production.right);
    let is_used = |&kind: &_| uses.any(|used| used.symbol == Symbol::Token { kind });
    ParserTables {
        nonterminals: syntax.nonterminals.iter().map(nonterminal).collect(),
        productions: syntax.productions.iter().map(production).collect(),
        implied: grammar.implied.clone(),
        error_token: grammar.error_token.filter(is_used),
        variants: syntax.variants.clone(),
        ..ParserTables::default()
    }
}

pub(crate) fn tables(
    grammar: &Grammar,
    lexer: LexerTables,
    rules: ParserTables,
    schema: &Schema,
    parser: &Parser,
) -> Tables {
    Tables {
        tokens: grammar.tokens.iter().map(|token| token.info.clone()).collect(),
        hooks: grammar.hooks.iter().map(|hook| hook.text.clone()).collect(),
        lexer,
        layout: grammar.layout.as_ref().map(|(layout, _)| layout.clone()),
        parser: ParserTables {
            states: parser.states.clone(),
            starts: parser.starts.clone(),
            nodes: schema.stored_nodes(),
            fields: schema.fields.clone(),
            ..rules
        },
    }
}

/// What messages call a rule: its `#[name]`, or else its name as words, such as `if statement`.
fn description(rule: &Rule) -> String {
    rule.description.clone().unwrap_or_else(|| {
        let mut words = String::new();
        let mut previous = ' ';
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
