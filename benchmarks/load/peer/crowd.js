// node crowd.js PORT TABLES SECONDS: boardgame.io's own clients. It prints each move's delay, in seconds.

const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const game = require("./game");

const [port, tables, every] = process.argv.slice(2).map(Number);
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const socketOpts = { transports: ["websocket"], forceNew: true };

function reaches(client, turn) {
  const isThere = (state) => state?.ctx.turn >= turn;
  if (isThere(client.getState())) return;
  return new Promise((resolve) => {
    const stop = client.subscribe((state) => isThere(state) && queueMicrotask(() => resolve(stop())));
  });
}

async function play(clients) {
  for (let turn = 1; ; turn++) {
    await sleep(every * (0.5 + Math.random()));
    const tapped = performance.now();
    clients[(turn - 1) % 4].moves.lay();
    await Promise.all(clients.map((client) => reaches(client, turn + 1)));
    console.log((performance.now() - tapped) / 1000);
  }
}

(async () => {
  for (let table = 0; table < tables; table++) {
    const clients = [];
    for (const playerID of "0123") {
      const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
      const client = Client({ game, numPlayers: 4, matchID: `t${table}`, playerID, multiplayer, debug: false });
      client.start();
      await reaches(client, 1);
      clients.push(client);
    }
    play(clients);
  }
  console.log("seated");
})();
process.stdin.on("end", () => process.exit()).resume();
