// Tapping a port on the chart adds it as the next stop. Tapping the last stop takes it off again.
const form = document.querySelector(".orders-form");

form.addEventListener("click", (event) => {
  const port = event.target.closest(".port:not(.home)")?.dataset.port;
  if (!port) return;
  const selects = [...form.querySelectorAll("[name=stops]")];
  const stops = selects.map((select) => select.value).filter(Boolean);
  if (stops.at(-1) === port) stops.pop();
  else stops.push(port);
  selects.forEach((select, index) => (select.value = stops[index] ?? ""));
  form.dispatchEvent(new Event("input"));
});
