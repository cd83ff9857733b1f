// A file that a worker has just made is fetched once, and not again when the page is reloaded.

const link = document.querySelector("[data-download-now]");
if (link) {
  history.replaceState(null, "", location.pathname);
  link.focus();
  link.click();
}
