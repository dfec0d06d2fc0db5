import { go } from "./reel.js";
import "./steering.js";
import { followReview } from "./waiting.js";

go({});
followReview();
