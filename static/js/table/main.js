// The server renders the table. These modules only connect, decorate and pass taps on: they know no rules.

import "./moves.js";
import "./hand.js";
import "./motion.js";
import "./clock.js";
import "./keyboard.js";
import "./signals.js";
import "./extras.js";
import { connect } from "./connection.js";

connect();
