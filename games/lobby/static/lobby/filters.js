// The filters stand in the address, so that Back finds them. The rules filtered for are the ones offered.

const filters = document.querySelector(".filters");

filters.addEventListener("change", () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(filters))}`);
  if (filters.elements.preset.value) document.getElementById("find").elements.preset.value = filters.elements.preset.value;
});
