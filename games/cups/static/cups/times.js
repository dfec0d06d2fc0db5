// A time is typed by the organiser's own clock, and sent with its offset.
for (const field of document.querySelectorAll("[data-moment]")) {
  const sent = field.nextElementSibling;
  const at = new Date(sent.value);
  if (sent.value) field.value = new Date(at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  field.addEventListener("change", () => (sent.value = field.value && (new Date(field.value).toJSON() ?? field.value)));
}
