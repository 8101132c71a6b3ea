//! rust-analyzer's name for each of syn's nodes. `None` is for those that are not compared.

use syn::{Expr, ForeignItem, ImplItem, Item, Pat, TraitItem, Type};

pub fn item(item: &Item) -> Option<&'static str> {
    Some(match item {
        Item::Const(_) => "Const",
        Item::Enum(_) => "Enum",
        Item::ExternCrate(_) => "ExternCrate",
        Item::Fn(_) => "Fn",
        Item::ForeignMod(_) => "ExternBlock",
        Item::Impl(_) => "Impl",
        Item::Macro(it) if it.ident.is_some() => "MacroRules",
        Item::Mod(_) => "Module",
        Item::Static(_) => "Static",
        Item::Struct(_) => "Struct",
        Item::Trait(_) => "Trait",
        Item::TraitAlias(_) => "TraitAlias",
        Item::Type(_) => "TypeAlias",
        Item::Union(_) => "Union",
        Item::Use(_) => "Use",
        Item::Macro(_) => "MacroCall",
        _ => return None,
    })
}

pub fn impl_item(item: &ImplItem) -> Option<&'static str> {
    Some(match item {
        ImplItem::Const(_) => "Const",
        ImplItem::Fn(_) => "Fn",
        ImplItem::Type(_) => "TypeAlias",
        ImplItem::Macro(_) => "MacroCall",
        _ => return None,
    })
}

pub fn trait_item(item: &TraitItem) -> Option<&'static str> {
    Some(match item {
        TraitItem::Const(_) => "Const",
        TraitItem::Fn(_) => "Fn",
        TraitItem::Type(_) => "TypeAlias",
        TraitItem::Macro(_) => "MacroCall",
        _ => return None,
    })
}

pub fn foreign_item(item: &ForeignItem) -> Option<&'static str> {
    Some(match item {
        ForeignItem::Fn(_) => "Fn",
        ForeignItem::Static(_) => "Static",
        ForeignItem::Type(_) => "TypeAlias",
        ForeignItem::Macro(_) => "MacroCall",
        _ => return None,
    })
}

/// Literals, paths and blocks have no name here, since syn has them in other places than we do.
pub fn expr(expr: &Expr) -> Option<&'static str> {
    Some(match expr {
        Expr::Array(_) | Expr::Repeat(_) => "ArrayExpr",
        Expr::Assign(_) | Expr::Binary(_) => "BinExpr",
        Expr::Await(_) => "AwaitExpr",
        Expr::Break(_) => "BreakExpr",
        Expr::Call(_) => "CallExpr",
        Expr::Cast(_) => "CastExpr",
        Expr::Closure(_) => "ClosureExpr",
        Expr::Continue(_) => "ContinueExpr",
        Expr::Field(_) => "FieldExpr",
        Expr::ForLoop(_) => "ForExpr",
        Expr::If(_) => "IfExpr",
        Expr::Index(_) => "IndexExpr",
        Expr::Let(_) => "LetExpr",
        Expr::Loop(_) => "LoopExpr",
        Expr::Macro(_) => "MacroCall",
        Expr::Match(_) => "MatchExpr",
        Expr::MethodCall(_) => "MethodCallExpr",
        Expr::Paren(_) => "ParenExpr",
        Expr::Range(_) => "RangeExpr",
        Expr::RawAddr(_) | Expr::Reference(_) => "RefExpr",
        Expr::Return(_) => "ReturnExpr",
        Expr::Struct(_) => "RecordExpr",
        Expr::Try(_) => "TryExpr",
        Expr::Tuple(_) => "TupleExpr",
        Expr::Unary(_) => "PrefixExpr",
        Expr::While(_) => "WhileExpr",
        Expr::Yield(_) => "YieldExpr",
        _ => return None,
    })
}

pub fn pat(pat: &Pat) -> Option<&'static str> {
    Some(match pat {
        Pat::Macro(_) => "MacroCall",
        Pat::Or(_) => "OrPat",
        Pat::Paren(_) => "ParenPat",
        Pat::Range(_) => "RangePat",
        Pat::Reference(_) => "RefPat",
        Pat::Slice(_) => "SlicePat",
        Pat::Struct(_) => "RecordPat",
        Pat::Tuple(_) => "TuplePat",
        Pat::TupleStruct(_) => "TupleStructPat",
        _ => return None,
    })
}

pub fn ty(ty: &Type) -> Option<&'static str> {
    Some(match ty {
        Type::Array(_) => "ArrayType",
        Type::ImplTrait(_) => "ImplTraitType",
        Type::Macro(_) => "MacroCall",
        Type::Paren(_) => "ParenType",
        Type::Ptr(_) => "PtrType",
        Type::Reference(_) => "RefType",
        Type::Slice(_) => "SliceType",
        // With neither `dyn` nor `+`, it is a `ForType`.
        Type::TraitObject(it) if it.dyn_token.is_some() || it.bounds.len() > 1 => "DynTraitType",
        Type::Tuple(_) => "TupleType",
        _ => return None,
    })
}
