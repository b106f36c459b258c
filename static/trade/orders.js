// Tapping a port on the chart chooses it as the destination, or adds it as the next stop.
// Tapping the last stop takes it off again.
const form = document.querySelector(".orders-form");

form.addEventListener("click", (event) => {
  const port = event.target.closest(".port:not(.home)")?.dataset.port;
  if (!port) return;
  const destination = document.getElementById(`area-${port}`);
  if (destination) return destination.click();
  const selects = [...form.querySelectorAll("[name=stops]")];
  const stops = selects.map((select) => select.value).filter(Boolean);
  if (stops.at(-1) === port) stops.pop();
  else stops.push(port);
  selects.forEach((select, index) => (select.value = stops[index] ?? ""));
  form.dispatchEvent(new Event("input"));
});

// A swap replaces the parts that scroll sideways, so carry their places across it.
const scrollers = () => [...form.querySelectorAll(".sheet, .scrolls")];
let places = [];
form.addEventListener("htmx:beforeSwap", () => (places = scrollers().map((each) => each.scrollLeft)));
form.addEventListener("htmx:afterSwap", () => scrollers().forEach((each, n) => (each.scrollLeft = places[n])));

// From here on, the odds say what is wrong, and what was said beside the fields is out of date.
form.addEventListener("input", () => form.classList.add("unsent"));
