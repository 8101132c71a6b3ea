// Makes the states' cards from the automaton's numbers.

function productionPieces({ symbols, productions }, index, dot) {
  const [left, right] = productions[index];
  const pieces = right.map((symbol) => symbols[symbol]);
  if (dot !== undefined) pieces.splice(dot, 0, ["•"]);
  return [symbols[left] ?? ["$accept"], ["="], ...(pieces.length ? pieces : [["()"]])];
}

// A move is a symbol, a verb, and the state or the production that the verb needs.
function moveRows(automaton, moves) {
  const withVerb = (wanted) => moves.filter(([, verb]) => verb === wanted);
  const tokens = (some) => some.map(([symbol]) => automaton.symbols[symbol]);
  const steps = (some) => some.map(([symbol, , next]) => [...automaton.symbols[symbol], next]);
  const reductions = Map.groupBy(withVerb("reduce"), ([, , production]) => production);
  const reductionRow = ([production, some]) => [
    "Reduce",
    [...productionPieces(automaton, production), ["— on"], ...tokens(some)],
  ];
  return [
    ["Shift", steps(withVerb("shift"))],
    ...[...reductions].map(reductionRow),
    ["Accept on", tokens(withVerb("accept"))],
    ["Refuse", tokens(withVerb("error"))],
    ["Go to", steps(withVerb("goto"))],
  ];
}

function actionRows({ automaton, conflicts }, state) {
  const moves = state.runs.flatMap((run) => automaton.runs[run]);
  const otherwise = state.otherwise === null ? [] : productionPieces(automaton, state.otherwise);
  const asLost = ([heading, pieces]) => [`Not taken: ${heading.toLowerCase()}`, pieces];
  return [
    ...moveRows(automaton, moves),
    [moves.length ? "Or else reduce" : "Reduce", otherwise],
    ...moveRows(automaton, state.lost).map(asLost),
    ["Conflicts", state.conflicts.map((id) => [conflicts[id].title, `#conflicts/${id}`])],
  ].filter(([, pieces]) => pieces.length);
}

// The rows are made when they are asked for: all of a large grammar's would take seconds.
export function stateCards(cards) {
  return cards.automaton.states.map((state, id) => {
    const items = () => state.items.map((item) => productionPieces(cards.automaton, ...item));
    return {
      id,
      title: `State ${id}`,
      tag: state.conflicts.length ? "has a conflict" : "",
      get searched() {
        return items().map((pieces) => pieces.map(([text]) => text).join(" "));
      },
      get rows() {
        const itemRows = items().map((pieces, index) => [index ? "" : "Items", pieces]);
        return [...itemRows, ...actionRows(cards, state)];
      },
    };
  });
}
