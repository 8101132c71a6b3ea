//! Parsers for whole languages, each with a type for every node of its tree.
//!
//! Each language is a module behind the feature of its name, and `all` turns on every one. The
//! modules are generated ahead of time, so your build compiles only them and Muskox's runtime.
//!
//! ```
//! # #[cfg(feature = "go")] {
//! use muskox_languages::go;
//!
//! let tree = go::parse("package main\nfunc area() {}\nvar pi = 3\n");
//! assert!(tree.errors().is_empty());
//! for declaration in tree.root().decls() {
//!     if let go::Decl::FuncDecl(function) = declaration {
//!         assert_eq!(function.name().text(), "area");
//!     }
//! }
//! # }
//! ```
//!
//! Languages grow, so every enum is `#[non_exhaustive]`: a `match` on one needs a `_` arm.
//!
//! ```compile_fail,E0004
//! use muskox_languages::json::Value;
//!
//! fn is_nested(value: Value) -> bool {
//!     match value {
//!         Value::Object(_) | Value::Array(_) => true,
//!         Value::Literal(_) => false,
//!     }
//! }
//! ```

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

/// Declares each language's module, behind its feature.
macro_rules! languages {
    ($($(#[$attribute:meta])* $feature:literal => $module:ident;)*) => {
        /// The trees, tokens and messages that every language shares.
        #[cfg(any($(feature = $feature),*))]
        pub use muskox;

        $(
            $(#[$attribute])*
            #[cfg(feature = $feature)]
            pub mod $module {
                include!(concat!("generated/", $feature, ".rs"));
            }
        )*
    };
}

languages! {
    /// Go.
    "go" => go;
    /// Java.
    "java" => java;
    /// JavaScript, without JSX.
    "javascript" => javascript;
    /// JSON.
    "json" => json;
    /// JavaScript with JSX.
    "jsx" => jsx;
    /// Lua.
    "lua" => lua;
    /// Oberon00, a small language for teaching.
    "oberon00" => oberon00;
    /// Python.
    "python" => python;
    /// Rust, with the arguments of macros as token trees.
    "rust" => rust;
    /// TOML.
    "toml" => toml;
    /// TypeScript with JSX.
    "tsx" => tsx;
    /// TypeScript, without JSX.
    "typescript" => typescript;
}

#[cfg(feature = "__catalog")]
#[doc(hidden)]
pub mod catalog;
