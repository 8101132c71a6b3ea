//! Generates the parsers under test.

use muskox::Grammar;

fn main() {
    muskox::build("../../grammars/json.mox");
    muskox::build("../../grammars/oberon00.mox");
    muskox::build("../../examples/calculator/src/calculator.mox");
    muskox::build("grammars/awkward.mox");
    muskox::build("grammars/script.mox");
    muskox::build("grammars/restricted.mox");
    muskox::build("grammars/stacked.mox");
    let lexer = Grammar::from_path("grammars/statements.l");
    Grammar::from_path("grammars/statements.y").with_lexer(lexer).build();
    muskox::build("grammars/steered.l");
    muskox::build("grammars/sums.y");
    muskox::build("grammars/template.mox");
    muskox::build("grammars/typedef.mox");
}
