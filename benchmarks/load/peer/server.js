const { Server } = require("boardgame.io/server");

const server = Server({ games: [require("./game")], origins: [] });
server.app.listen = ((listen) => (port, ready) => listen(port, "127.0.0.1", ready))(server.app.listen.bind(server.app));
server.run(Number(process.argv.at(-1))).then(({ appServer }) => {
  console.log(`ready at http://127.0.0.1:${appServer.address().port}/`);
});
