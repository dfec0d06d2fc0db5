// The offline page stands in for the one that was asked for, and gives way as soon as the site answers.

async function tryAgain() {
  const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (answer?.ok && location.pathname !== "/offline/") location.reload();
}

addEventListener("online", tryAgain);
setInterval(tryAgain, 2000);
