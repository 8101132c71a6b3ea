//! Generated parsers. They are public here so that every lint of a library applies to them.

/// The manual's pages, whose code runs as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/how-to/builder.md")]
#[doc = include_str!("../../../docs/how-to/codemod.md")]
#[doc = include_str!("../../../docs/how-to/diagnostics.md")]
#[doc = include_str!("../../../docs/how-to/formatter.md")]
#[doc = include_str!("../../../docs/how-to/from-logos.md")]
#[doc = include_str!("../../../docs/how-to/generate.md")]
#[doc = include_str!("../../../docs/how-to/hooks.md")]
#[doc = include_str!("../../../docs/how-to/lexer.md")]
#[doc = include_str!("../../../docs/how-to/server.md")]
#[doc = include_str!("../../../docs/how-to/several-files.md")]
#[doc = include_str!("../../../docs/how-to/tree.md")]
#[doc = include_str!("../../../docs/recovery.md")]
#[doc = include_str!("../../../docs/tutorial/calculator.md")]
struct Manual;

macro_rules! grammars {
    ($($module:ident = $file:literal;)*) => {$(
        #[doc = $file]
        pub mod $module {
            muskox::include_grammar!($file);
        }
    )*};
}

grammars! {
    calculator = "calculator.mox";
    json = "json.mox";
    oberon = "oberon00.mox";
    script = "script.mox";
    restricted = "restricted.mox";
    stacked = "stacked.mox";
    statements = "statements.y";
    steered = "steered.l";
    sums = "sums.y";
    template = "template.mox";
    typedef = "typedef.mox";
}

/// Names that mean something else in Rust, beside more of them.
pub mod awkward {
    /// Hides the usual one.
    pub type Result<T> = std::result::Result<T, ()>;

    muskox::include_grammar!("awkward.mox");
}
