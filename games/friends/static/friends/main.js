// Fetches the lists again whenever the server says that they have changed.
import { joinTopic } from "../js/socket.js";

const lists = document.getElementById("friends");
const tell = joinTopic("friends", { opened: () => tell({}), heard: () => htmx.trigger(lists, "changed") });
