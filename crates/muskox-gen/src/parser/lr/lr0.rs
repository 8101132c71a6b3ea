//! The LR(0) automaton (Knuth, 1965), numbered breadth first.

use std::collections::HashMap;

use muskox_runtime::tables::{NonterminalId, Symbol, TokenKind};

use super::automaton::{Automaton, Core, CoreId, RawId, RawState};
use super::bits::BitRows;
use super::budget::{Budget, Excess, Limit};
use super::items::{ItemId, Items};

pub fn build(items: &Items, budget: &Budget) -> Result<Automaton, Excess> {
    let symbol_count = items.token_count + items.syntax.nonterminals.len();
    let number = |symbol| match symbol {
        Symbol::Token { kind } => kind.index(),
        Symbol::Nonterminal { id } => items.token_count + id.index(),
    };
    let symbol = |number: usize| match number.checked_sub(items.token_count) {
        None => Symbol::Token { kind: TokenKind::new(number) },
        Some(index) => Symbol::Nonterminal { id: NonterminalId::new(index) },
    };
    let with_kernel = |kernel| Core { kernel, ..Core::default() };

    let mut cores: Vec<Core> = items.starts.iter().map(|&item| with_kernel(vec![item])).collect();
    let mut states = Vec::new();
    let mut known: HashMap<Vec<ItemId>, RawId> = HashMap::new();
    // Most kernels have one item, and need no hashing.
    let mut known_single: Vec<Option<RawId>> = vec![None; items.starts[0].index()];
    let mut kernels = vec![Vec::new(); symbol_count];
    while let Some(core) = cores.get_mut(states.len()) {
        let mut present = BitRows::new(1, symbol_count);
        // The later passes keep sets for the kernel, and walk each production that begins here.
        let mut steps = core.kernel.len() * 2 * budget.set;
        for item in items.closure(&core.kernel) {
            let begun = items.production(item).filter(|_| items.get(item).dot == 0);
            steps += 10 + begun.map_or(0, |it| 20 + it.right.len() * (8 + budget.set / 8));
            match items.get(item).next {
                Some(next) => {
                    present.insert(0, number(next));
                    kernels[number(next)].push(item.advanced());
                }
                None => core.reductions.extend(items.left(item).map(|_| item)),
            }
        }
        core.reductions.sort_unstable();
        core.symbols = present.ones(0).map(symbol).collect();
        core.shift_count = core.symbols.partition_point(|s| matches!(s, Symbol::Token { .. }));
        let gotos = core.symbols.len() - core.shift_count;
        budget.spend(steps + gotos * (3 * budget.set + 30), &core.kernel)?;

        let mut targets = Vec::with_capacity(core.symbols.len());
        for number in present.ones(0) {
            let kernel = &mut kernels[number];
            kernel.sort_unstable();
            let mut add = || {
                cores.push(with_kernel(kernel.clone()));
                RawId::new(cores.len() - 1)
            };
            targets.push(match kernel[..] {
                [item] if item.index() < known_single.len() => {
                    *known_single[item.index()].get_or_insert_with(add)
                }
                _ => match known.get(kernel) {
                    Some(&target) => target,
                    None => *known.entry(kernel.clone()).or_insert_with(&mut add),
                },
            });
            kernel.clear();
        }
        if cores.len() > budget.states {
            let kernel = cores.swap_remove(states.len()).kernel;
            return Err(Excess { limit: Limit::States, kernel });
        }
        states.push(RawState { core: CoreId::new(states.len()), targets });
    }
    Ok(Automaton { cores: cores.into(), states })
}
