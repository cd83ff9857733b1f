// Copies the methods paragraph. Where the browser allows no clipboard, it is left selected.

document.getElementById("copy").addEventListener("click", async () => {
  const [methods, copied] = ["methods", "copied"].map((id) => document.getElementById(id));
  getSelection().selectAllChildren(methods);
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(methods.innerText);
  copied.textContent = copied.dataset.text;
});
