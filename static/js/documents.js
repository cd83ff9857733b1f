// A document opened from a search begins at its first match.
document.querySelector(".edition mark")?.scrollIntoView({ block: "center" });
