// Tapping a port on the chart chooses it as the destination, or adds it as the next stop.
// Tapping the last stop takes it off again.
const form = document.querySelector(".orders-form");

form.addEventListener("click", (event) => {
  const port = event.target.closest(".port:not(.home)")?.dataset.port;
  if (!port) return;
  const destination = document.getElementById(`area-${port}`);
  if (destination) return destination.click();
  const fields = [...form.querySelectorAll("[name=stops]")];
  const isTyped = fields[0]?.matches("input");
  const value = isTyped ? form.querySelector(`#ports [data-port="${port}"]`)?.value : port;
  if (!value || !fields.length) return;
  const last = fields.findLastIndex((field) => field.value);
  if (fields[last]?.value === value) fields[last].value = "";
  else if (fields[last + 1]) fields[last + 1].value = value;
  form.dispatchEvent(new Event("input"));
});

// A swap replaces the parts that scroll sideways, so carry their places across it.
const scrollers = () => [...form.querySelectorAll(".sheet, .scrolls")];
let places = [];
form.addEventListener("htmx:beforeSwap", () => (places = scrollers().map((each) => each.scrollLeft)));
form.addEventListener("htmx:afterSwap", () => scrollers().forEach((each, n) => (each.scrollLeft = places[n])));

// From here on, the odds say what is wrong, and what was said beside the fields is out of date.
form.addEventListener("input", () => form.classList.add("unsent"));
