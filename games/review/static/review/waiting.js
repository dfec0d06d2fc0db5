// Follows a review's progress, and shows its findings when they are ready.

import { reload } from "./frames.js";

const EVERY = 1000; // ms

export async function followReview() {
  const review = document.getElementById("review");
  while (review.dataset.stage === "waiting") {
    await new Promise((resolve) => setTimeout(resolve, EVERY));
    const latest = document.hidden ? null : await fetchReview(review.dataset.address).catch(() => null);
    if (latest?.dataset.stage === "waiting") {
      const [words, latestWords] = [review, latest].map((one) => one.querySelector("#review-stage"));
      if (words.textContent !== latestWords.textContent) words.textContent = latestWords.textContent;
      review.querySelector("progress").value = latest.querySelector("progress").value;
    } else if (latest) {
      review.dataset.stage = latest.dataset.stage;
      review.replaceChildren(...latest.children);
      reload();
    }
  }
}

async function fetchReview(address) {
  const html = await (await fetch(address)).text();
  return new DOMParser().parseFromString(html, "text/html").getElementById("review");
}
