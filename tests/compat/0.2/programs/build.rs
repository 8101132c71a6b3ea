//! A build script.

pub fn main() {
    muskox::build("0.2/grammars/core.mox");
    muskox::Grammar::from_path("0.2/grammars/dialect.mox").with_non_exhaustive_enums().build();
}
