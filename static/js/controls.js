// Behaviour that any control can ask for. Not deferred, so that a quick hand is never ahead of it.

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
  if (target.matches("[data-tick-all]")) {
    const boxes = target.closest("table").querySelectorAll("tbody input[type=checkbox]");
    for (const box of boxes) box.checked = target.checked;
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".copyable")) target.select();
});

// The second click of a double click would cancel the response to the first, and with it a new login.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.method === "post") event.preventDefault();
});
