// Finds the entries that break a rule as the board stands. It never looks at the answer.
"use strict";

/** Each takes a rule's values, with null for an unknown, and gives the seats of those to blame. */
const BREACHES = {
  different: (values) => seatsWhere(values, (value) => values.indexOf(value) !== values.lastIndexOf(value)),

  count(values, counted, totals) {
    const counts = (value, seat) => (counted[seat] ?? counted[0]).includes(value);
    const [some, open] = [seatsWhere(values, counts).length, values.filter((value) => value === null).length];
    if (totals.some((total) => some <= total && total <= some + open)) return [];
    return seatsWhere(values, (value, seat) => counts(value, seat) === some > totals.at(-1));
  },

  /** A state's row says whether it is final, and then where each value leads. */
  automaton(values, rows) {
    let states = new Set([0]);
    for (const value of values) states = new Set([...states].flatMap((state) => (value === null ? rows[state].slice(1) : [rows[state][value + 1]])).filter((state) => state >= 0));
    return [...states].some((state) => rows[state][0]) ? [] : seatsWhere(values, () => true);
  },
};

const seatsWhere = (values, holds) => [...values.keys()].filter((seat) => values[seat] !== null && holds(values[seat], seat));

/** `values` has the value at each spot. A rule's scope has null for a helper, which no reader sees. */
function clashesIn({ rules, tables }, values) {
  const blamed = rules.flatMap(([kind, scope, ...parts]) =>
    BREACHES[kind](scope.map((spot) => values[spot] ?? null), ...parts.map((part) => tables[part])).map((seat) => scope[seat]));
  return [...new Set(blamed)];
}
