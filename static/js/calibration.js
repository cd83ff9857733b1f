// The share of boundaries that the user's text has, against the probability that the run gave them.

import { draw, pageData, GREY } from "./charts.js";

const bins = pageData("calibration-bins");
const titles = document.getElementById("calibration-axes").dataset;
const most = Math.max(...bins.map(({ count }) => count));

const ideal = { type: "scatter", mode: "lines", x: [0, 1], y: [0, 1], line: { dash: "dot", color: GREY }, hoverinfo: "skip" };
const observed = {
  type: "scatter",
  mode: "lines+markers",
  x: bins.map(({ predicted }) => predicted),
  y: bins.map(({ observed }) => observed),
  marker: { size: bins.map(({ count }) => 7 + 15 * Math.sqrt(count / most)) },
  hovertext: bins.map(({ observed, count }) => `${Math.round(observed * count).toLocaleString()} / ${count.toLocaleString()}`),
  hoverinfo: "text",
};
const axis = (text) => ({ title: { text }, range: [-0.04, 1.04], zeroline: false });
draw(document.getElementById("calibration"), [observed, ideal], { dragmode: false, showlegend: false, xaxis: axis(titles.x), yaxis: axis(titles.y) });
