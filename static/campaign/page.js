// A button with data-copy="ID" copies that field's text. Without scripts, the field is there to select.
for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(field.value);
    } else {
      // Browsers keep the clipboard from plain-http pages, such as a laptop's at the table.
      field.closest("details")?.setAttribute("open", "");
      field.select();
      document.execCommand("copy");
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}

// The server does a deed once however often it is asked, but a browser shows only the last answer.
document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (timeStamp - form.dataset.sentAt < 1000) event.preventDefault();
  else form.dataset.sentAt = timeStamp;
});

// A chart that is larger than its frame opens on the home port. It can be enlarged about its middle.
const root = document.documentElement;

function centre(sheet, across, down) {
  sheet.scrollTo(across * sheet.scrollWidth - sheet.clientWidth / 2, down * sheet.scrollHeight - sheet.clientHeight / 2);
}

function openCharts(within) {
  for (const zoom of within.querySelectorAll(".zoom")) zoom.hidden = false;
  for (const sheet of within.querySelectorAll(".sheet")) {
    const { width, height } = sheet.querySelector("svg").viewBox.baseVal;
    const home = sheet.querySelector(".home")?.transform.baseVal[0].matrix;
    centre(sheet, home ? home.e / width : 0.5, home ? home.f / height : 0.5);
  }
}

openCharts(document);
document.addEventListener("htmx:afterSettle", () => {
  const fresh = document.querySelector(".zoom[hidden]");
  if (fresh) openCharts(fresh.parentElement);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("button[data-zoom]")) return;
  const sheet = target.parentElement.previousElementSibling;
  const across = (sheet.scrollLeft + sheet.clientWidth / 2) / sheet.scrollWidth;
  const down = (sheet.scrollTop + sheet.clientHeight / 2) / sheet.scrollHeight;
  root.dataset.zoom = Math.min(Math.max((root.dataset.zoom ?? 1) * target.dataset.zoom, 1), 16);
  root.style.setProperty("--zoom", root.dataset.zoom);
  centre(sheet, across, down);
});

// A blank field for a time zone offers the browser's own.
for (const field of document.querySelectorAll("[data-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
