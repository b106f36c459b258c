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

// A chart that is wider than the screen opens at its middle.
for (const sheet of document.querySelectorAll(".sheet")) {
  sheet.scrollLeft = (sheet.scrollWidth - sheet.clientWidth) / 2;
}
