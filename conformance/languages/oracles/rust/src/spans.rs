//! Walks syn's tree, and notes the name and the bytes of each node that was asked for.
//!
//! syn gives an expression its attributes. In our tree they are the statement's, or else a prefix
//! operator, so an expression's span leaves them out unless it binds more loosely than they do.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Arm, Block, Expr, Field, File, ForeignItem, ImplItem, Item, Pat, Stmt, TraitItem, Type};

use crate::names;

pub type Found = Vec<(&'static str, Range<usize>)>;

struct Collector<'a> {
    wanted: &'a [String],
    found: Found,
    /// Where the latest statement, or the latest body of a match arm, begins.
    statement_start: usize,
}

pub fn collect(file: &File, wanted: &[String]) -> Found {
    let mut collector = Collector { wanted, found: Vec::new(), statement_start: 0 };
    collector.visit_file(file);
    collector.found
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == character)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

fn after_attributes(mut tokens: &[TokenTree]) -> &[TokenTree] {
    while let [hash, _, rest @ ..] = tokens
        && is_punctuation(hash, '#')
    {
        tokens = rest;
    }
    tokens
}

fn bytes(tokens: &[TokenTree]) -> Option<Range<usize>> {
    Some(tokens.first()?.span().byte_range().start..tokens.last()?.span().byte_range().end)
}

impl Collector<'_> {
    fn if_wanted(&self, name: Option<&'static str>) -> Option<&'static str> {
        name.filter(|name| self.wanted.iter().any(|it| it == name))
    }

    fn note(&mut self, name: Option<&'static str>, node: &impl Spanned) {
        self.found.extend(self.if_wanted(name).map(|name| (name, node.span().byte_range())));
    }

    fn note_expr(&mut self, name: &'static str, expr: &Expr) {
        let tokens = Vec::from_iter(expr.to_token_stream());
        let Some(whole) = bytes(&tokens) else { return };
        let is_loose =
            matches!(expr, Expr::Assign(_) | Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_));
        if is_loose && whole.start != self.statement_start {
            self.found.push((name, whole));
        } else {
            self.found.extend(bytes(after_attributes(&tokens)).map(|range| (name, range)));
        }
    }

    /// syn keeps an item as bare tokens if it is odd in its place, as a function with no body is in
    /// a module. It has a tree for the same text in another place, or with no `const`.
    fn bare_item(&mut self, tokens: &TokenStream) {
        let has = |word| tokens.clone().into_iter().any(|token| is_word(&token, word));
        let without_const = tokens.clone().into_iter().filter(|token| !is_word(token, "const"));
        if has("macro") {
            self.note(Some("MacroDef"), tokens);
        } else if has("use") {
            self.note(Some("Use"), tokens);
        } else if let Ok(item) = ForeignItem::parse.parse2(tokens.clone())
            && names::foreign_item(&item).is_some()
        {
            self.visit_foreign_item(&item);
        } else if let Ok(item) = TraitItem::parse.parse2(tokens.clone())
            && names::trait_item(&item).is_some()
        {
            self.visit_trait_item(&item);
        } else if let Ok(item) = Item::parse.parse2(without_const.collect()) {
            self.note(names::item(&item), tokens);
            visit::visit_item(self, &item);
        }
    }

    /// syn keeps `box a` as bare tokens too.
    fn bare_pattern(&mut self, tokens: &TokenStream) {
        let inner = tokens.clone().into_iter().skip(1).collect();
        if let Ok(pat) = Pat::parse_single.parse2(inner) {
            self.visit_pat(&pat);
        }
    }
}

impl Visit<'_> for Collector<'_> {
    fn visit_item(&mut self, item: &Item) {
        self.note(names::item(item), item);
        match item {
            Item::Verbatim(tokens) => self.bare_item(tokens),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.note(names::impl_item(item), item);
        match item {
            ImplItem::Verbatim(tokens) => self.bare_item(tokens),
            _ => visit::visit_impl_item(self, item),
        }
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.note(names::trait_item(item), item);
        visit::visit_trait_item(self, item);
    }

    fn visit_foreign_item(&mut self, item: &ForeignItem) {
        self.note(names::foreign_item(item), item);
        visit::visit_foreign_item(self, item);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.note(Some("Variant"), variant);
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &Field) {
        self.note(Some(if field.ident.is_some() { "RecordField" } else { "TupleField" }), field);
        visit::visit_field(self, field);
    }

    fn visit_block(&mut self, block: &Block) {
        for (index, statement) in block.stmts.iter().enumerate() {
            let is_last = index + 1 == block.stmts.len();
            let name = match statement {
                Stmt::Local(_) => Some("LetStmt"),
                Stmt::Item(_) => None,
                Stmt::Expr(Expr::Verbatim(tokens), _) if tokens.is_empty() => None,
                Stmt::Expr(_, semicolon) => (semicolon.is_some() || !is_last).then_some("ExprStmt"),
                Stmt::Macro(it) => (it.semi_token.is_some() || !is_last).then_some("ExprStmt"),
            };
            self.note(name, statement);
            if let Stmt::Macro(it) = statement {
                self.note(Some("MacroCall"), &it.mac);
            }
            self.statement_start = statement.span().byte_range().start;
            self.visit_stmt(statement);
        }
    }

    fn visit_arm(&mut self, arm: &Arm) {
        self.note(Some("MatchArm"), arm);
        arm.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.visit_pat(&arm.pat);
        self.statement_start = arm.body.span().byte_range().start;
        self.visit_expr(&arm.body);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if let Some(name) = self.if_wanted(names::expr(expr)) {
            self.note_expr(name, expr);
        }
        visit::visit_expr(self, expr);
    }

    fn visit_pat(&mut self, pat: &Pat) {
        self.note(names::pat(pat), pat);
        match pat {
            Pat::Verbatim(tokens) => self.bare_pattern(tokens),
            _ => visit::visit_pat(self, pat),
        }
    }

    fn visit_type(&mut self, ty: &Type) {
        self.note(names::ty(ty), ty);
        visit::visit_type(self, ty);
    }
}
