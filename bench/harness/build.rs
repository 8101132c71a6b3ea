use muskox::Grammar;

fn main() {
    Grammar::from_path("grammars/sums.y").with_lexer(Grammar::from_path("grammars/sums.l")).build();
    muskox::build("../../grammars/c-tokens.mox");
    muskox::build("../../grammars/json.mox");
    muskox::build("../../grammars/oberon00.mox");
}
