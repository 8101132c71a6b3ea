//! Settles the Rust name of everything in a typed module, before any of it is written.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Builds, Command, HookId, TokenKind};

use crate::emit::names::{Scope, camel_case, identifier, literal_name, snake_case};
use crate::emit::style::Style;
use crate::model::schema::{Choice, Count, Label, Node, Schema, Type};
use crate::model::syntax::Syntax;
use crate::model::{Grammar, Name};

pub struct Plan<'a> {
    pub grammar: &'a Grammar,
    pub schema: &'a Schema,
    pub style: &'a Style,
    /// Indexed by `TokenKind`.
    pub tokens: Vec<String>,
    /// Indexed by `ModeId`.
    pub modes: Vec<String>,
    /// Indexed by `NodeKind`.
    pub nodes: Vec<NodeNames>,
    /// Indexed by `ChoiceId`.
    pub choices: Vec<String>,
    /// For each start, what follows `parse_`.
    pub starts: Vec<String>,
    /// The hooks that the lexer calls, with their methods.
    pub token_hooks: Vec<(HookId, String)>,
    /// The hooks that the parser calls, with their methods.
    pub rule_hooks: Vec<(HookId, String)>,
    pub own: OwnNames,
}

pub struct NodeNames {
    pub handle: String,
    /// What follows `enter_` and `leave_`.
    pub snake: String,
    /// One for each label.
    pub accessors: Vec<String>,
    /// One for each label: the enum of its kinds of token, if it has one.
    pub token_enums: Vec<Option<TokenEnum>>,
}

/// An enum of the kinds of token that one label covers, and the accessor that gives it.
pub struct TokenEnum {
    pub name: String,
    pub accessor: String,
    pub kinds: Vec<TokenKind>,
}

/// The types that do not come from the grammar.
pub struct OwnNames {
    pub token_kind: String,
    pub node_kind: String,
    pub mode: String,
    pub token: String,
    pub tree: String,
    pub visitor: String,
    pub hooks: String,
    pub with_hooks: String,
    pub option: &'static str,
    pub into: &'static str,
}

impl<'a> Plan<'a> {
    pub fn new(
        grammar: &'a Grammar,
        schema: &'a Schema,
        syntax: &Syntax,
        style: &'a Style,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut types = Scope::default();
        let mut methods = Scope::default();
        let nodes = schema.nodes.iter().map(|node| {
            let visit = format!("enter_{}", snake_case(&node.name.text));
            let handle = types.declare(&node.name, identifier(&node.name.text), errors);
            methods.declare(&node.name, visit, errors);
            let labels = node.labels.iter().map(|label| &label.name);
            let accessors = declare_all(labels, identifier, errors);
            NodeNames {
                handle,
                snake: snake_case(&node.name.text),
                accessors,
                token_enums: Vec::new(),
            }
        });
        let nodes = nodes.collect();
        let choices = schema.choices.iter().map(|choice| &grammar.rules[choice.rule.index()].name);
        let choices = choices.map(|it| types.declare(it, identifier(&it.text), errors)).collect();

        let starts = grammar.starts.iter().map(|rule| &grammar.rules[rule.index()].name);
        declare_all(starts.clone(), |name| format!("parse_{}", snake_case(name)), errors);
        let modes = grammar.modes.iter().map(|mode| &mode.name);
        let [token_hooks, rule_hooks] = hook_methods(grammar, syntax, errors);
        let mut plan = Plan {
            grammar,
            schema,
            style,
            tokens: token_variants(grammar, errors),
            modes: declare_all(modes, |name| identifier(&camel_case(name)), errors),
            nodes,
            choices,
            starts: starts.map(|name| snake_case(&name.text)).collect(),
            token_hooks,
            rule_hooks,
            own: OwnNames {
                token_kind: types.make_up("TokenKind"),
                node_kind: types.make_up("NodeKind"),
                mode: types.make_up("Mode"),
                token: types.make_up("Token"),
                tree: types.make_up("Tree"),
                visitor: types.make_up("Visitor"),
                hooks: types.make_up("Hooks"),
                with_hooks: types.make_up("WithHooks"),
                option: if types.has("Option") { "core::option::Option" } else { "Option" },
                into: if types.has("Into") { "core::convert::Into" } else { "Into" },
            },
        };
        for (node, names) in schema.nodes.iter().zip(&mut plan.nodes) {
            let token_enum = |label| token_enum(grammar, syntax, node, label, &mut types);
            names.token_enums = node.labels.iter().map(token_enum).collect();
        }
        plan
    }

    /// The name of a type, without its lifetime.
    pub fn type_name(&self, of: Type) -> &str {
        match of {
            Type::Token => &self.own.token,
            Type::Node(kind) => &self.nodes[kind.index()].handle,
            Type::Choice(id) => match &self.schema.choices[id.index()] {
                choice if self.is_enum(choice) => &self.choices[id.index()],
                choice => &self.nodes[choice.nodes[0].index()].handle,
            },
        }
    }

    /// What a label's accessor returns.
    pub fn result(&self, label: &Label) -> String {
        let child = format!("{}<'t>", self.type_name(label.holds));
        match label.count {
            Count::One => child,
            Count::Optional => format!("{}<{child}>", self.own.option),
            Count::Many => format!("muskox::Items<'t, {child}>"),
        }
    }

    /// What the accessor of a label's kinds of token returns.
    pub fn kind_result(&self, TokenEnum { name, .. }: &TokenEnum, count: Count) -> String {
        match count {
            Count::One => name.clone(),
            Count::Optional => format!("{}<{name}>", self.own.option),
            Count::Many => format!("impl core::iter::Iterator<Item = {name}> + 't"),
        }
    }

    /// A `let` cannot open a non-exhaustive enum, so there a choice of one node is that node.
    pub fn is_enum(&self, choice: &Choice) -> bool {
        choice.nodes.len() != 1 || !self.style.non_exhaustive
    }
}

/// These came after the first release, so they give way to every other name by being left out.
fn token_enum(
    grammar: &Grammar,
    syntax: &Syntax,
    node: &Node,
    label: &Label,
    types: &mut Scope,
) -> Option<TokenEnum> {
    let kind_of = |&terminal: &TokenKind| {
        let variant = terminal.index().checked_sub(grammar.tokens.len());
        variant.map_or(terminal, |index| syntax.variants[index].kind)
    };
    let kinds = Vec::from_iter(BTreeSet::from_iter(label.tokens.iter().map(kind_of)));
    let name = format!("{}{}", node.name.text, camel_case(&label.name.text));
    let accessor = format!(
        "{}_{}",
        label.name.text,
        if label.count == Count::Many { "kinds" } else { "kind" }
    );
    let is_taken = types.has(&name) || node.labels.iter().any(|other| other.name.text == accessor);
    (kinds.len() > 1 && !is_taken).then(|| TokenEnum { name: types.make_up(name), accessor, kinds })
}

fn declare_all<'n>(
    names: impl Iterator<Item = &'n Name>,
    spell: impl Fn(&str) -> String,
    errors: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let mut scope = Scope::default();
    names.map(|name| scope.declare(name, spell(&name.text), errors)).collect()
}

fn token_variants(grammar: &Grammar, errors: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut scope = Scope::default();
    let mut variants = vec![String::new(); grammar.tokens.len()];
    let mut unnamed = Vec::new();
    for (index, token) in grammar.tokens.iter().enumerate() {
        let name = Name { text: token.info.name.clone(), origin: token.origin };
        let wanted = match TokenKind::new(index) {
            TokenKind::END => "EndOfInput".to_owned(),
            TokenKind::ERROR => "Error".to_owned(),
            TokenKind::SKIPPED => "Skipped".to_owned(),
            _ if name.text.starts_with('"') => {
                literal_name(token.info.literal.as_deref().unwrap_or(name.text.trim_matches('"')))
            }
            _ => {
                variants[index] = scope.declare(&name, identifier(&name.text), errors);
                continue;
            }
        };
        unnamed.push((
            index > TokenKind::SKIPPED.index(),
            std::cmp::Reverse(name.text),
            index,
            wanted,
        ));
    }
    // By spelling, so that moving a rule never swaps the names of `"e"` and `"E"`.
    unnamed.sort();
    for (_, _, index, wanted) in unnamed {
        variants[index] = scope.make_up(wanted);
    }
    variants
}

/// The methods for `call(…)`, and those for `@`. A hook that is used in both ways has two.
fn hook_methods(
    grammar: &Grammar,
    syntax: &Syntax,
    errors: &mut Vec<Diagnostic>,
) -> [Vec<(HookId, String)>; 2] {
    let mut scope = Scope::default();
    let [mut by_lexer, mut by_parser] = [const { Vec::new() }; 2];
    let declared = grammar.hooks.iter().map(|it| scope.declare(it, identifier(&it.text), errors));
    for (index, method) in declared.collect::<Vec<_>>().into_iter().enumerate() {
        let hook = HookId::new(index);
        let mut rules = grammar.token_rules.iter();
        let is_called = rules.any(|rule| rule.commands.contains(&Command::Call { hook }));
        if syntax.productions.iter().any(|it| it.builds == Builds::Hook { hook }) {
            let second = || scope.make_up(format!("{}_in_rule", grammar.hooks[index].text));
            by_parser.push((hook, is_called.then(second).unwrap_or_else(|| method.clone())));
        }
        by_lexer.extend(is_called.then_some((hook, method)));
    }
    [by_lexer, by_parser]
}
