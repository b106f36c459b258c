// Dragging a port moves it. Tapping fills in the forms under the chart, which do everything else.
const editor = document.getElementById("editor");
const newPort = document.getElementById("new-port").elements;
const route = document.getElementById("route").elements;
const LEAST_DRAG = 5;
let held = null;

function onChart({ clientX, clientY }) {
  const chart = editor.querySelector("svg");
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM().inverse());
  const { width, height } = chart.viewBox.baseVal;
  const within = (value, most) => Math.min(Math.max(value, 0), most).toFixed(1);
  return { x: within(x, width), y: within(y, height) };
}

async function place(port, where) {
  const body = new URLSearchParams({ ...where, csrfmiddlewaretoken: newPort.csrfmiddlewaretoken.value });
  const address = editor.dataset.place.replace("/0/", `/${port.dataset.port}/`);
  const answer = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!answer?.ok || answer.redirected) return location.reload();
  const drawn = new DOMParser().parseFromString(await answer.text(), "text/html");
  editor.querySelector(".layers").replaceWith(drawn.querySelector(".layers"));
}

function join(port) {
  const name = document.querySelector(`#ports [data-port="${port.dataset.port}"]`).value;
  const isSecond = route.origin.value && route.origin.value !== name && !route.destination.value;
  if (!isSecond) editor.querySelector(".chosen")?.classList.remove("chosen");
  port.classList.toggle("chosen", !isSecond);
  route.destination.value = isSecond ? name : "";
  if (isSecond) route.days.focus();
  else route.origin.value = name;
}

editor.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("svg") || event.button) return;
  held = { port: event.target.closest(".port"), x: event.clientX, y: event.clientY, moved: false };
  held.port?.setPointerCapture(event.pointerId);
});

editor.addEventListener("pointermove", (event) => {
  if (!held) return;
  held.moved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > LEAST_DRAG;
  const { x, y } = onChart(event);
  if (held.moved) held.port?.setAttribute("transform", `translate(${x} ${y})`);
});

editor.addEventListener("pointerup", (event) => {
  const { port, moved } = held ?? { moved: true };
  held = null;
  if (port && moved) place(port, onChart(event));
  else if (port) join(port);
  else if (!moved) {
    ({ x: newPort.x.value, y: newPort.y.value } = onChart(event));
    setTimeout(() => newPort.name.focus());
  }
});

editor.addEventListener("pointercancel", () => (held = null));
// A finger on a port drags it, and does not scroll the page.
editor.addEventListener("touchstart", (event) => event.target.closest(".port") && event.preventDefault(), { passive: false });
