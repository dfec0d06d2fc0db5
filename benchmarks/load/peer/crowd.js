// node crowd.js PORT TABLES SECONDS: boardgame.io's own clients. It prints each move's delay, in seconds.
// A line on its input says for how many seconds more they are to play.

const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const game = require("./game");

const [port, tables, every] = process.argv.slice(2).map(Number);
const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const socketOpts = { transports: ["websocket"], forceNew: true };
let playsUntil = Infinity;

function reaches(client, turn) {
  const isThere = (state) => state?.ctx.turn >= turn;
  if (isThere(client.getState())) return;
  return new Promise((resolve) => {
    const stop = client.subscribe((state) => isThere(state) && queueMicrotask(() => resolve(stop())));
  });
}

async function play(clients) {
  await sleep(every * Math.random());
  for (let turn = 1; ; turn++) {
    do await sleep(every * (0.5 + Math.random()));
    while (performance.now() > playsUntil);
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
process.stdin.on("end", () => process.exit()).on("data", (line) => (playsUntil = performance.now() + 1000 * Number(line)));
