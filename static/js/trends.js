// The charts of a corpus through time: lines for strings, circles for stories.

import { colour, draw, pageData, shade } from "./charts.js";

const { axis, lines, chain, stories } = pageData("chart-data");
const words = document.getElementById("chart-words").dataset;
const NAMED_STORIES = 14;
const HOUR = 3_600_000;

// A tick counts units since 1970. Plotly takes milliseconds as dates, in UTC.
const PLACES = {
  hour: (tick) => tick * HOUR,
  day: (tick) => tick * 24 * HOUR,
  month: (tick) => Date.UTC(1970, tick),
};
// Plotly would name the months in English.
const IN_FIGURES = [
  { dtickrange: [null, 23 * HOUR], value: "%H:%M\n%Y-%m-%d" },
  { dtickrange: [23 * HOUR, 27 * 24 * HOUR], value: "%Y-%m-%d" },
  { dtickrange: [27 * 24 * HOUR, "M11"], value: "%Y-%m" },
  { dtickrange: ["M11", null], value: "%Y" },
];
const isDated = axis.unit in PLACES;
const place = (tick) => (isDated ? new Date(PLACES[axis.unit](tick)).toISOString().replace(/^-00/, "-").slice(0, -1) : tick);

/** Shortens a long name in the middle, since it starts with the work and ends with the chapter. */
function abbreviate(name) {
  const characters = [...name];
  return characters.length > 16 ? `${characters.slice(0, 9).join("")}…${characters.slice(-6).join("")}` : name;
}

/** Years and documents are named by their labels, at round numbers where there are enough. */
function timeAxis() {
  if (isDated) return { type: "date", showgrid: false, tickformatstops: IN_FIGURES };
  const [first, last] = [axis.ticks[0], axis.ticks.at(-1)];
  // A document's name has its work and its title, so fewer of them fit.
  const maxTickCount = axis.unit === "order" ? 7 : 12;
  const steps = [1, 10, 100, 1000, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((size) => (last - first) / size <= maxTickCount);
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const year = (tick) => (tick > -1970 ? tick + 1970 : tick + 1969);
  const number = axis.unit === "year" ? year : (tick) => tick + 1;
  const tickvals = ticks.filter((tick) => number(tick) % step === 0);
  const name = (tick) => {
    if (axis.unit === "order") return abbreviate(axis.labels[tick - first]);
    return year(tick) > 0 ? `${year(tick)}` : words.bce.replace("{date}", -year(tick));
  };
  return { type: "linear", showgrid: false, tickvals, ticktext: tickvals.map(name) };
}

function passages(text, first, last, isPerPassage) {
  const query = new URLSearchParams({ q: text, bins: `${first}-${last}` });
  return `${words.passages}?${query}${isPerPassage ? "&per=passage" : ""}`;
}

// Each bin's number, with null wherever time passes without text.
const bins = axis.ticks.flatMap((tick, i) => (i && tick > axis.ticks[i - 1] + 1 ? [null, i] : [i]));
const each = (value) => bins.map((i) => (i === null ? null : value(i)));

function line({ name, values, counts, labels }, number) {
  const isWhole = chain && number === 0;
  const tint = isWhole ? colour("ink") : shade(number - Boolean(chain));
  const isAlone = (at) => (bins[at - 1] ?? null) === null && (bins[at + 1] ?? null) === null;
  return {
    type: "scatter",
    mode: "lines+markers",
    name,
    x: bins.map((i, at) => place(i === null ? axis.ticks[bins[at - 1]] + 1 : axis.ticks[i])),
    y: each((i) => values[i]),
    line: { color: tint, width: isWhole ? 2 : 1.4 },
    marker: { color: tint, size: bins.map((_, at) => (bins.length < 80 || isAlone(at) ? 5 : 0)), line: { width: 0 } },
    ...(isWhole && { fill: "tozeroy", fillcolor: "rgba(38, 34, 28, 0.08)" }),
    hoverinfo: "text",
    hovertext: each((i) => `${name}\n${labels[i] ?? axis.labels[i]}\n${words.count}: ${counts[i]}`),
    customdata: each((i) => (counts[i] ? passages(name, axis.first + i, axis.first + i) : null)),
  };
}

const open = (point) => point.customdata;

function drawLines(chart) {
  const title = words.measure === "per_million" ? words.perMillion : words.count;
  const layout = {
    xaxis: timeAxis(),
    yaxis: { title: { text: title }, rangemode: "tozero", exponentformat: "none", separatethousands: true, fixedrange: true },
    showlegend: true,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
  };
  return draw(chart, lines.map(line), layout, { open });
}

/** The strongest stories whose names would not run into one another, and on which side. */
function names(width) {
  const [first, last] = [axis.ticks[0], axis.ticks.at(-1)];
  const [top, bottom] = [stories[0], stories.at(-1)].map(({ score }) => Math.log(score));
  const taken = [];
  let named = 0;
  return stories.map(({ phrase, bin, score }) => {
    const name = [...phrase].length > 10 ? `${[...phrase].slice(0, 9).join("")}…` : phrase;
    const x = (width * (axis.ticks[bin - axis.first] - first)) / (last - first || 1);
    const y = (300 * (Math.log(score) - bottom)) / (top - bottom || 1);
    const half = 8 * name.length;
    const clashes = taken.some((other) => Math.abs(other.y - y) < 26 && Math.abs(other.x - x) < other.half + half);
    const isNamed = !clashes && named++ < NAMED_STORIES;
    taken.push({ x, y, half: isNamed ? half : 10 });
    return isNamed ? name : "";
  });
}

function drawStories(chart) {
  const most = Math.max(...stories.map((story) => story.passages));
  const trace = {
    type: "scatter",
    mode: "markers+text",
    x: stories.map(({ bin }) => place(axis.ticks[bin - axis.first])),
    y: stories.map(({ score }) => score),
    text: names(chart.clientWidth - 160),
    textposition: "top center",
    cliponaxis: false,
    marker: { color: shade(0), opacity: 0.55, size: stories.map((story) => 5 + 23 * Math.sqrt(story.passages / most)) },
    hoverinfo: "text",
    hovertext: stories.map((story) => [story.date, story.phrase, `${words.passageCount}: ${story.passages}`, ...story.others].join("\n")),
    customdata: stories.map((story) => passages(story.phrase, story.first_bin, story.last_bin, true)),
  };
  const yaxis = { type: "log", exponentformat: "none", title: { text: words.strength }, dtick: "D2", minorloglabels: "complete", fixedrange: true };
  return draw(chart, [trace], { xaxis: timeAxis(), yaxis, margin: { t: 30, r: 60 } }, { open });
}

const chart = document.querySelector(".chart");
if (chart) await (stories ? drawStories : drawLines)(chart);
