// The bracket, its scores and the viewer's own part come over the socket.
import { showTimes } from "../js/site.js";
import { joinTopic } from "../js/socket.js";

const { slug } = document.getElementById("cup").dataset;
const bracket = () => document.querySelector(".bracket");
let latestScores = {};

const showPresentRound = () => {
  const round = bracket()?.querySelector("section:not([data-over])") ?? bracket()?.lastElementChild;
  const edge = (element) => element.getBoundingClientRect()[document.dir === "rtl" ? "right" : "left"];
  if (round) bracket().scrollLeft += edge(round) - edge(bracket());
};

function heard({ board, own, scores = latestScores }) {
  if (board) {
    const scrolled = bracket()?.scrollLeft;
    document.getElementById("board").innerHTML = board;
    if (scrolled === undefined) showPresentRound();
    else bracket()?.scrollTo({ left: scrolled });
  }
  const ownPart = document.getElementById("own");
  // Drawn again for nothing, a button would vanish from under a finger.
  const fresh = Object.assign(document.createElement("div"), { innerHTML: own ?? "" });
  if (own !== undefined && ownPart && controlsOf(fresh) !== controlsOf(ownPart)) ownPart.replaceChildren(...fresh.childNodes);
  latestScores = scores;
  for (const tie of document.querySelectorAll("[data-tie]")) {
    tie.querySelectorAll("[data-score]").forEach((figure, team) => (figure.textContent = scores[tie.dataset.tie]?.[team] ?? ""));
  }
  showTimes();
}

const controlsOf = (part) => part.innerHTML.replace(/>[^<]*<\/time>| open=""|\s+/g, "");

const tell = joinTopic("cup", { opened: () => tell({ slug }), heard });
showPresentRound();
