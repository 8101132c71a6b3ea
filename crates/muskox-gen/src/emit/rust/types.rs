//! Writes the types of a grammar: its kinds, its nodes and choices, and a visitor over them.

use muskox_runtime::tables::TokenKind;

use super::plan::{NodeNames, Plan, TokenEnum};
use crate::emit::code::{Code, code_span};
use crate::model::schema::{Count, Label, Node};

pub fn kinds(code: &mut Code, plan: &Plan) {
    let Plan { grammar, schema, own, .. } = plan;
    let tokens = grammar.tokens.iter().zip(&plan.tokens).map(|(token, variant)| {
        let summary = match &token.info.description {
            Some(description) => format!("{}: {description}", code_span(&token.info.name)),
            None => code_span(&token.info.name),
        };
        (variant, &token.docs[..], summary)
    });
    kind_enum(code, plan, "A kind of token.", &own.token_kind, "TokenKind", tokens.enumerate());
    if grammar.modes.len() > 1 {
        let modes = grammar.modes.iter().zip(&plan.modes);
        let modes = modes.map(|(mode, variant)| (variant, &[][..], code_span(&mode.name.text)));
        kind_enum(code, plan, "A mode of the lexer.", &own.mode, "ModeId", modes.enumerate());
    }
    if !schema.nodes.is_empty() {
        let handles = plan.nodes.iter().map(|names| &names.handle);
        let nodes = handles.map(|handle| (handle, &[][..], format!("[`{handle}`]")));
        kind_enum(code, plan, "A kind of node.", &own.node_kind, "NodeKind", nodes.enumerate());
        code.gap();
        code.doc("A token in the tree.");
        let token = &own.token;
        let kind = &own.token_kind;
        code.line(format!("pub type {token}<'t> = muskox::TypedToken<'t, {kind}>;"));
    }
}

fn kind_enum<'a>(
    code: &mut Code,
    plan: &Plan,
    doc: &str,
    name: &str,
    id: &str,
    variants: impl Iterator<Item = (usize, (&'a String, &'a [String], String))>,
) {
    code.gap();
    code.block("support::kinds!", |code| {
        code.doc(doc);
        enum_attributes(code, plan);
        code.block(format!("pub enum {name}: muskox::{id}"), |code| {
            for (number, (variant, docs, summary)) in variants {
                code.docs(docs, summary);
                code.line(format!("{variant} = {number},"));
            }
        });
    });
}

fn enum_attributes(code: &mut Code, plan: &Plan) {
    if plan.style.non_exhaustive {
        code.line("#[non_exhaustive]");
    }
}

pub fn nodes(code: &mut Code, plan: &Plan) {
    for (number, (node, names)) in plan.schema.nodes.iter().zip(&plan.nodes).enumerate() {
        code.gap();
        code.block("support::node!", |code| {
            code.docs(&node.docs, format!("The node `{}`.", node.name.text));
            code.line(format!("pub struct {}<'t> = {number};", names.handle));
        });
        if !node.labels.is_empty() {
            code.gap();
            accessors(code, plan, node, names);
        }
    }
}

fn accessors(code: &mut Code, plan: &Plan, node: &Node, names: &NodeNames) {
    code.block(format!("impl<'t> {}<'t>", names.handle), |code| {
        for ((label, method), token_enum) in
            node.labels.iter().zip(&names.accessors).zip(&names.token_enums)
        {
            let Label { name, field, count, .. } = label;
            let result = plan.result(label);
            let label = &name.text;
            let (doc, getter) = match count {
                Count::One => (format!("The child labelled `{label}`."), "one"),
                Count::Optional => {
                    (format!("The child labelled `{label}`, if there is one."), "optional")
                }
                Count::Many => (format!("The children labelled `{label}`, in order."), "many"),
            };
            code.gap();
            code.doc(doc);
            code.line("#[inline]");
            code.function(
                format!("pub fn {method}(self) -> {result}"),
                format!("support::{getter}(*self, {})", field.0),
            );
            if let Some(token_enum) = token_enum {
                kind_accessor(code, plan, token_enum, method, *count);
            }
        }
    });
    for (label, token_enum) in node.labels.iter().zip(&names.token_enums) {
        let Some(TokenEnum { name, kinds, .. }) = token_enum else { continue };
        let variant = |kind: &TokenKind| {
            let summary = code_span(&plan.grammar.tokens[kind.index()].info.name);
            (kind.index(), (&plan.tokens[kind.index()], &[][..], summary))
        };
        let doc = format!("What the `{}` of a [`{}`] can be.", label.name.text, names.handle);
        kind_enum(code, plan, &doc, name, "TokenKind", kinds.iter().map(variant));
    }
}

/// The accessor beside `method`, which gives the kinds of its tokens.
fn kind_accessor(code: &mut Code, plan: &Plan, token_enum: &TokenEnum, method: &str, count: Count) {
    let accessor = &token_enum.accessor;
    let result = plan.kind_result(token_enum, count);
    let body = match count {
        Count::One => format!("support::kind_of(self.{method}())"),
        Count::Optional | Count::Many => format!("self.{method}().map(support::kind_of)"),
    };
    code.gap();
    code.doc(format!(
        "The kind of [`{method}`](Self::{method}), as an enum of only those that it can be."
    ));
    code.line("#[inline]");
    code.function(format!("pub fn {accessor}(self) -> {result}"), body);
}

pub fn choices(code: &mut Code, plan: &Plan) {
    let choices = plan.schema.choices.iter().zip(&plan.choices);
    let choices = choices.filter(|(choice, _)| plan.is_enum(choice));
    for (choice, name) in choices.clone() {
        let rule = &plan.grammar.rules[choice.rule.index()];
        code.gap();
        code.block("support::choice!", |code| {
            code.docs(&rule.docs, format!("The choice `{}`.", rule.name.text));
            enum_attributes(code, plan);
            code.block(format!("pub enum {name}<'t>"), |code| {
                for kind in &choice.nodes {
                    code.line(format!("{0}({0}<'t>),", plan.nodes[kind.index()].handle));
                }
            });
        });
        for (inner, inner_name) in choices.clone().filter(|&(_, other)| other != name) {
            if inner.nodes.iter().all(|kind| choice.nodes.binary_search(kind).is_ok()) {
                code.line(format!("support::widen!({inner_name} => {name});"));
            }
        }
    }
}

pub fn visitor(code: &mut Code, plan: &Plan) {
    code.gap();
    code.doc("Is told of the nodes and tokens that [`walk`](Self::walk) passes, in order.");
    code.line("#[allow(unused_variables)]");
    code.block(format!("pub trait {}<'t>", plan.own.visitor), |code| {
        code.doc("Visits `root` and all below it, with no recursion. Breaks if a method stops it.");
        let root = plan.own.into;
        let result = "core::ops::ControlFlow<()>";
        let walk = format!("fn walk(&mut self, root: impl {root}<muskox::Node<'t>>) -> {result}");
        code.block(walk, |code| {
            code.between("support::walk!(self, root, token;", ")", |code| {
                for NodeNames { handle, snake, .. } in &plan.nodes {
                    code.line(format!("{handle} => enter_{snake}, leave_{snake};"));
                }
            });
        });
        code.gap();
        code.doc("Is given each token, trivia included.");
        let token = format!("fn token(&mut self, token: {}<'t>) -> muskox::Flow", plan.own.token);
        code.function(token, "muskox::Flow::Continue");
        for NodeNames { handle, snake, .. } in &plan.nodes {
            code.gap();
            code.doc(format!("Comes before the children of each [`{handle}`]."));
            let enter = format!("fn enter_{snake}(&mut self, node: {handle}<'t>) -> muskox::Flow");
            code.function(enter, "muskox::Flow::Continue");
            code.doc(format!("Comes after the children of each [`{handle}`], skipped or not."));
            code.line(format!("fn leave_{snake}(&mut self, node: {handle}<'t>) {{}}"));
        }
    });
}
