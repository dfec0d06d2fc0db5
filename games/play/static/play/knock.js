// Loads the page again once the table has answered, or the request has lapsed.

import { joinTopic } from "../js/socket.js";

const tell = joinTopic("knock", { opened: () => tell({}), heard: ({ over }) => over && location.reload() });
setInterval(() => tell({}), 30_000);
