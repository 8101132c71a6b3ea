//! Writes the ways into a grammar: its parse functions, its lexer, and the trait for its hooks.

use muskox_runtime::tables::HookId;

use super::plan::Plan;
use crate::emit::code::Code;

/// The parameter by which an entry point takes the user's hooks, and the call that attaches them.
/// Both are empty if it needs none.
fn passing(plan: &Plan, has_hooks: bool, hooks_type: &str) -> (String, String) {
    let attach = format!(".with_hooks({}(hooks))", plan.own.with_hooks);
    if has_hooks { (format!("hooks: &{hooks_type}"), attach) } else { Default::default() }
}

fn text_and(plan: &Plan, hooks: &str) -> String {
    let comma = if hooks.is_empty() { "" } else { ", " };
    format!("text: impl {}<muskox::Text<'a>>{comma}{hooks}", plan.own.into)
}

fn has_hooks(plan: &Plan) -> bool {
    !plan.token_hooks.is_empty() || !plan.rule_hooks.is_empty()
}

pub fn parsers(code: &mut Code, plan: &Plan) {
    let hooks = |lifetime| {
        passing(plan, has_hooks(plan), &format!("{lifetime}mut impl {}", plan.own.hooks))
    };
    let (parameters, (parameter, attach)) = (text_and(plan, &hooks("").0), hooks("'a "));
    let argument = if has_hooks(plan) { "hooks" } else { "" };
    let mut write = |number: usize, parse: &str, parser: &str| {
        let rule = &plan.grammar.rules[plan.grammar.starts[number].index()].name.text;
        let root = format!("{}<'static>", plan.type_name(plan.schema.starts[number]));
        let [alias, in_full] =
            [format!("{}<'a>", plan.own.tree), format!("muskox::TypedTree<'a, {root}>")];
        if parse == "parse" {
            code.gap();
            code.doc(format!("A tree whose root is `{rule}`."));
            code.line(format!("pub type {alias} = {in_full};"));
        }
        let tree = if number == 0 { alias } else { in_full };
        code.gap();
        code.doc(format!(
            "Parses `text` as `{rule}`. There is always a tree; it holds the errors."
        ));
        let signature = format!("pub fn {parse}<'a>({parameters}) -> {tree}");
        code.function(signature, format!("{parser}({argument}).parse(text)"));
        code.gap();
        code.doc(format!("A parser of `{rule}`, for other settings or another source of tokens."));
        code.function(
            format!("pub fn {parser}<'a>({parameter}) -> muskox::TypedParser<'a, {root}>"),
            format!("support::parser(language(), {number}){attach}"),
        );
    };
    write(0, "parse", "parser");
    for (number, name) in plan.starts.iter().enumerate() {
        write(number, &format!("parse_{name}"), &format!("parser_for_{name}"));
    }
}

pub fn lexer(code: &mut Code, plan: &Plan) {
    let own = &plan.own;
    let (parameter, attach) = passing(plan, !plan.token_hooks.is_empty(), "'a mut _H");
    // No node has a name that starts with `_`.
    let (generics, adapter) = match plan.token_hooks.is_empty() {
        true => Default::default(),
        false => (format!(", _H: {}", own.hooks), format!(", {}<'a, _H>", own.with_hooks)),
    };
    let result = format!("muskox::TypedLexer<'a, {}{adapter}>", own.token_kind);
    code.gap();
    code.doc("The tokens of `text`.");
    code.line("#[inline]");
    code.function(
        format!("pub fn lexer<'a{generics}>({}) -> {result}", text_and(plan, &parameter)),
        format!("support::lexer(language().lexer(text){attach})"),
    );
}

pub fn hooks(code: &mut Code, plan: &Plan) {
    if !has_hooks(plan) {
        return;
    }
    let hooks = &plan.own.hooks;
    let adapter = &plan.own.with_hooks;
    let sides = [
        (&plan.token_hooks, "token", "matched", "Match", ["call(", ")"]),
        (&plan.rule_hooks, "rule", "parsed", "Parsed", ["@", ""]),
    ];
    code.gap();
    code.doc("The Rust that the grammar calls.");
    code.block(format!("pub trait {hooks}"), |code| {
        for (methods, _, parameter, context, [before, after]) in sides {
            for (hook, method) in methods {
                let name = &plan.grammar.hooks[hook.index()].text;
                code.gap();
                code.doc(format!("Runs for `{before}{name}{after}`."));
                let parameter = format!("{parameter}: &mut muskox::{context}<'_, '_>");
                code.line(format!("fn {method}(&mut self, {parameter});"));
            }
        }
    });
    code.gap();
    code.doc(format!("Makes a [`{hooks}`] into what a lexer or a parser runs."));
    code.line("#[derive(Debug)]");
    code.line(format!("pub struct {adapter}<'h, _H>(pub &'h mut _H);"));
    code.gap();
    code.block(format!("impl<_H: {hooks}> muskox::Hooks for {adapter}<'_, _H>"), |code| {
        for (methods, side, parameter, context, _) in sides {
            if !methods.is_empty() {
                let typed = format!("{parameter}: &mut muskox::{context}<'_, '_>");
                code.gap();
                code.line("#[inline]");
                code.block(
                    format!("fn {side}(&mut self, hook: muskox::HookId, {typed})"),
                    |code| {
                        dispatch(code, methods, parameter);
                    },
                );
            }
        }
    });
}

fn dispatch(code: &mut Code, methods: &[(HookId, String)], parameter: &str) {
    code.block("match hook.0", |code| {
        for (HookId(number), method) in methods {
            code.line(format!("{number} => _H::{method}(self.0, {parameter}),"));
        }
        code.line("_ => {}");
    });
}
