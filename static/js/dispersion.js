import { draw, pageData, shade } from "./charts.js";

const data = pageData("dispersion-data");
const chart = document.getElementById("dispersion");
const { concordance } = chart.closest("[data-concordance]").dataset;

function describeBar(name, index) {
  const commentaryCount = data.commentaryCounts[index];
  const commentary = commentaryCount ? [`${data.commentaryLabel}: ${commentaryCount}`] : [];
  return [name, `${data.countLabel}: ${data.counts[index]}`, ...commentary, `${data.rateLabel}: ${data.rates[index]}`].join("\n");
}

const bars = {
  type: "bar",
  x: data.x,
  y: data.rates,
  width: 0.8,
  // The outline keeps a bar visible among a thousand.
  marker: { color: shade(0), line: { color: shade(0), width: 0.5 } },
  hoverinfo: "text",
  hovertext: data.names.map(describeBar),
};
const layout = {
  hovermode: "x",
  margin: { t: 10, b: 8, r: 48 },
  font: { size: 12 },
  xaxis: { range: data.range, tickvals: data.ticks, ticktext: data.tickNames, showline: true, fixedrange: true },
  yaxis: { fixedrange: true, nticks: 4 },
};
draw(chart, [bars], layout, { open: (point) => concordance + data.base + data.links[point.pointIndex] });
