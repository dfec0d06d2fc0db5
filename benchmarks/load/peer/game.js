// Four players lay a card in turn, for ever, and each sees only their own. Nothing is stored.

const eight = () => Array.from({ length: 8 }, (_, card) => card);

module.exports = {
  name: "turns",
  disableUndo: true,
  setup: () => ({ hands: [eight(), eight(), eight(), eight()], trick: [] }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    lay: {
      client: false,
      move: ({ G, playerID }) => {
        if (G.trick.length === 4) G.trick = [];
        G.trick.push(G.hands[playerID].pop());
        if (!G.hands[playerID].length) G.hands[playerID] = eight();
      },
    },
  },
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], trick: G.trick }),
};
