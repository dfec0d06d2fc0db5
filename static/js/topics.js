// What a socket carries beside the cards. A frame is `@topic {json}`: see games/live/topics.py.

import { announce } from "./notice.js";

const topics = new Map();
let socket = null; // once the server has answered on it

export const isTopicFrame = (frame) => frame.startsWith("@");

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

/** Takes each message of the page's present socket. */
export function deliver({ data, target }) {
  if (socket !== target) {
    socket = target;
    for (const { opened } of topics.values()) opened();
  }
  if (!isTopicFrame(data)) return;
  const space = data.indexOf(" ");
  topics.get(data.slice(1, space))?.heard(JSON.parse(data.slice(space)));
}

joinTopic("notice", { heard: ({ text }) => announce(text) });

// Safari may open no more sockets after one is closed while connecting (rails/rails#44304). Other browsers
// must close it, since they open one at a time.
if (navigator.vendor.startsWith("Apple")) {
  const { close } = WebSocket.prototype;
  WebSocket.prototype.close = function (...how) {
    if (this.readyState === WebSocket.CONNECTING) this.addEventListener("open", () => close.apply(this, how));
    else close.apply(this, how);
  };
}
