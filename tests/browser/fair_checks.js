// Run in a table's page by test_fair.py: the published vectors, then the check against a dishonest server.
async (vectors) => {
  const main = document.querySelector("script[src$='fair/contribute.js']").src;
  const load = (name) => import(new URL(`${name}.js`, main));
  const [{ check }, { othersIn }, scheme, { memoryOf }] = await Promise.all(
    ["check", "contribute", "scheme", "memory"].map(load),
  );
  const computed = await Promise.all(vectors.map(async (vector) => {
    const mix = await scheme.mixOf(vector);
    const decks = await Promise.all(vector.hands.map(async ({ key }) => (await scheme.deckOf(key, mix)).join(" ")));
    return [mix, await scheme.firstDealer(vector, vector.hands[0].key, mix), decks];
  }));

  // Seat 2 of "Four people", after two hands in which it saw its five cards.
  const { commitment, contributions, hands, first_dealer } = vectors[1];
  const altered = (hex) => hex.slice(0, -1) + (hex.endsWith("0") ? "1" : "0");
  let match = 1000;
  async function verdicts(tamper) {
    const memory = memoryOf(match++);
    const shuffle = structuredClone({ commitment, contributions, stage: "dealt", key: hands[1].key });
    const proof = { seat: 2, ended: 2, redeals: [], shuffles: [shuffle] };
    const given = { ...contributions[2], others: othersIn(shuffle, 2) };
    const seen = [0, 1].map((n) => {
      const [dealer, deck] = [(first_dealer + n) % 4, hands[n].deck.split(" ")];
      const turn = (2 - dealer + 3) % 4;
      const five = [3 * turn, 3 * turn + 1, 3 * turn + 2, 12 + 2 * turn, 13 + 2 * turn];
      return [`dealer ${dealer}`, `up ${deck[20]}`, ...five.map((at) => `first ${turn} ${deck[at]}`)];
    });
    const again = () => check(structuredClone(proof), memory);
    await tamper({ proof, shuffle, given, seen, again });
    memory.set("given 0", given);
    seen.forEach((sightings, n) => memory.set(`seen ${n + 1}`, sightings));
    const { failure, hands: found } = await again();
    return failure ? `${failure.fault} in hand ${failure.hand}` : found.join();
  }
  const tampers = {
    "nothing": () => {},
    "a card": ({ seen }) => (seen[1][2] = seen[1][2].slice(0, -2) + seen[1][1].slice(-2)),
    "another seat's card": ({ seen }) => seen[1].push(`held 0 ${hands[1].deck.slice(9, 11)}`),
    "the dealer": ({ seen }) => (seen[0][0] = `dealer ${(first_dealer + 1) % 4}`),
    "a false Kawesh": ({ proof }) => proof.redeals.push(1),
    "the key": ({ shuffle }) => (shuffle.key = altered(shuffle.key)),
    "an old key": ({ shuffle }) => (shuffle.key = hands[0].key),
    "no key": ({ shuffle }) => (shuffle.key = null),
    "the commitment": ({ shuffle }) => (shuffle.commitment = altered(commitment)),
    "randomness": ({ shuffle }) => (shuffle.contributions[0].randomness = altered(contributions[0].randomness)),
    "the list": ({ shuffle }) => (shuffle.contributions[0] = vectors[0].contributions[0]),
    "the list's order": ({ shuffle }) => shuffle.contributions.splice(1, 0, ...shuffle.contributions.splice(2, 1)),
    "no proof": ({ proof }) => (proof.shuffles = []),
    "a later drop": async ({ shuffle, again }) => (await again(), (shuffle.contributions[0].randomness = null)),
    "not my randomness": ({ given }) => (given.randomness = altered(given.randomness)),
    "not my seat": ({ proof }) => (proof.seat = 1),
    "a shuffle thrown away": ({ given }) => (given.again = true),
    "a hand missed": ({ seen }) => (seen[0] = []),
  };
  const found = {};
  for (const [name, tamper] of Object.entries(tampers)) found[name] = await verdicts(tamper);
  for (let n = 0; n < 30; n++) memoryOf(match++).set("seen 1", []);
  return [computed, found, Object.keys(localStorage).filter((key) => key.startsWith("fair ")).length];
}
