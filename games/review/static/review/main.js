import { go } from "./frames.js";
import "./steering.js";
import { followReview } from "./waiting.js";

go({});
followReview();
