/** Shows a few words at the top of the page. */
export function notify(text) {
  const notice = document.createElement("p");
  notice.textContent = text;
  document.getElementById("notice").replaceChildren(notice);
  return notice;
}
