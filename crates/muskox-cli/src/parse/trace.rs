//! The parser's steps, one a line, with the states numbered as in the report.

use std::io::{self, Write};

use muskox_runtime::api::{Replayed, StartId};
use muskox_runtime::diagnostic::printable;
use muskox_runtime::tables::{ProductionId, Symbol, Tables};
use muskox_runtime::tree::Tree;

pub fn write(tree: &Tree<'_>, start: StartId, out: &mut dyn Write) -> io::Result<()> {
    let (tables, mut written) = (tree.language().tables(), Ok(()));
    tree.replay(start, |step| {
        written = match step {
            _ if written.is_err() => return,
            Replayed::Shift(token, state) => {
                writeln!(out, "{:>5}  shift   {token:?}", state.index())
            }
            Replayed::Reduce(id, state) => {
                writeln!(
                    out,
                    "{:>5}  reduce  {}",
                    state.index(),
                    printable(&production(tables, id))
                )
            }
        }
    });
    written.and_then(|()| writeln!(out, "       accept"))
}

fn production(tables: &Tables, id: ProductionId) -> String {
    let (production, names) = (&tables.parser.productions[id.index()], &tables.parser.nonterminals);
    let name = |symbol: &Symbol| match symbol {
        Symbol::Token { kind } => tables.tokens[tables.kind_of(*kind).index()].name.as_str(),
        Symbol::Nonterminal { id } => names[id.index()].name.as_str(),
    };
    let right: Vec<_> = production.right.iter().map(name).collect();
    let right = if right.is_empty() { "()".to_owned() } else { right.join(" ") };
    format!("{} = {right}", names[production.left.index()].name)
}
