// Narrow the list of places to those that hold what is typed. Ticks on hidden ones stay.
const sift = document.getElementById("sift");
if (sift) {
  sift.parentElement.hidden = false;
  sift.addEventListener("input", (event) => {
    event.stopPropagation();
    const wanted = sift.value.trim().toLowerCase();
    for (const label of document.querySelectorAll(".picks label")) {
      label.hidden = !label.textContent.toLowerCase().includes(wanted);
    }
  });
}
