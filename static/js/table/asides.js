// What shares the socket with the game. A frame is `@topic {json}`: see games/live/asides.py.

import { isCurrent, wire } from "./connection.js";

const topics = new Map();
let socket = null; // once the table has answered on it

export const isAside = (frame) => frame.startsWith("@");

/** Joins a topic. `opened()` runs for every socket, the present one too, and `heard(message)` for every frame.
 * Returns `tell(message)`, which says whether the message went: nothing is kept for later. */
export function joinTopic(name, { opened = () => {}, heard }) {
  topics.set(name, { opened, heard });
  if (socket) queueMicrotask(opened);
  return (message) => {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(`@${name} ${JSON.stringify(message)}`);
    return isOpen;
  };
}

/** Shows a few words at the top of the page. */
export function notify(text) {
  const notice = document.createElement("p");
  notice.textContent = text;
  document.getElementById("notice").replaceChildren(notice);
  return notice;
}

wire.addEventListener("htmx:ws:after:connection", ({ detail: { connection } }) => {
  connection.socket.addEventListener("message", ({ data, target }) => {
    if (!isCurrent(connection)) return;
    if (socket !== target) {
      socket = target;
      for (const { opened } of topics.values()) opened();
    }
    if (!isAside(data)) return;
    const space = data.indexOf(" ");
    topics.get(data.slice(1, space))?.heard(JSON.parse(data.slice(space)));
  });
});

joinTopic("notice", { heard: ({ text }) => notify(text).classList.add("lasting") });
