// Every chart is drawn here, so that all look alike, download alike and keep users' text as text.

const style = getComputedStyle(document.documentElement);
export const colour = (name) => style.getPropertyValue(`--${name}`).trim();
export const FONT = `${colour("han").replace(/\s+/g, " ").replaceAll('"', "'")}, serif`;
export const GREY = "#b3ab99";

const PALETTE = [
  "#b5412f", "#2f6690", "#4c8548", "#d19a1f", "#7b5295", "#2a9d9a", "#8c5a33", "#d16d9a",
  "#5b6472", "#97a531", "#e58a5c", "#78aed3", "#8fc79a", "#5e2129", "#b79fd6", "#1d3557",
];
/** The colour of the nth series. Past the palette, hues are a golden angle apart. */
export const shade = (n) => PALETTE[n] ?? `hsl(${Math.round(n * 137.5) % 360}, 42%, ${40 + (n % 3) * 12}%)`;

const SHOWN = new Set(["text", "hovertext", "name", "ticktext", "x", "y", "categoryarray", "labels"]);
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>" };

/** A copy in which nothing that Plotly shows is read as markup. A line end breaks the line. */
function escaped(value, shown = false) {
  if (typeof value === "string") return shown ? value.replace(/[&<>\n]/g, (c) => ENTITIES[c]) : value;
  if (Array.isArray(value)) return value.map((item) => escaped(item, shown));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, escaped(item, SHOWN.has(key))]));
}

function themed(layout) {
  const axis = { gridcolor: colour("wash"), linecolor: colour("rule"), zeroline: false, automargin: true, title: { standoff: 10 } };
  const template = {
    layout: {
      font: { family: FONT, size: 14, color: colour("ink") },
      paper_bgcolor: colour("sheet"),
      plot_bgcolor: colour("sheet"),
      colorway: PALETTE,
      margin: { l: 16, r: 16, t: 16, b: 16 },
      hovermode: "closest",
      hoverlabel: { align: "left", bgcolor: "#fff", bordercolor: colour("edge"), font: { family: FONT, size: 15, color: colour("ink") } },
      xaxis: axis,
      yaxis: axis,
    },
  };
  return { template, ...escaped(layout) };
}

/** What a view put in the page with `json_script`. */
export const pageData = (id) => JSON.parse(document.getElementById(id).textContent);

/** Draws or redraws. `open(point)` gives the address to which a click on that point leads. */
export async function draw(chart, traces, layout = {}, { open, ...config } = {}) {
  await Plotly.react(chart, escaped(traces), themed(layout), {
    displayModeBar: false,
    showSendToCloud: false,
    showTips: false,
    responsive: true,
    ...config,
  });
  if (open) linkPoints(chart, open);
  return chart;
}

/** Changes some attributes of one trace. */
export function update(chart, trace, attributes) {
  const changes = Object.entries(escaped(attributes)).map(([key, value]) => [key, [value]]);
  return Plotly.restyle(chart, Object.fromEntries(changes), [trace]);
}

function linkPoints(chart, open) {
  for (const name of ["plotly_click", "plotly_hover", "plotly_unhover"]) chart.removeAllListeners(name);
  chart.on("plotly_hover", ({ points }) => chart.classList.toggle("on-link", Boolean(open(points[0]))));
  chart.on("plotly_unhover", () => chart.classList.remove("on-link"));
  chart.on("plotly_click", ({ points, event }) => {
    const address = open(points[0]);
    if (address && (event.ctrlKey || event.metaKey)) window.open(address);
    else if (address) location.assign(address);
  });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-download]");
  if (!button) return;
  const chart = button.closest("figure").querySelector(".chart");
  const format = button.dataset.download;
  Plotly.downloadImage(chart, {
    format,
    filename: chart.dataset.name,
    width: chart.clientWidth,
    height: chart.clientHeight,
    scale: format === "png" ? 3 : 1,
  });
});
