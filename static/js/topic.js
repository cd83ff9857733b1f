// The likeliest words of one topic.

import { draw, pageData, shade } from "./charts.js";

const chart = document.getElementById("topic");
const { concordance, topic } = chart.closest("[data-topic]").dataset;
const words = pageData("topic-words");

const bars = {
  type: "bar",
  orientation: "h",
  x: words.map(({ weight }) => weight),
  y: words.map(({ word }) => word),
  marker: { color: shade(topic - 1) },
  hovertext: words.map(({ word, weight }) => `${word}  ${(100 * weight).toFixed(2)}%`),
  hoverinfo: "text",
};
const layout = {
  dragmode: false,
  xaxis: { tickformat: ".1~%", side: "top", nticks: 4 },
  yaxis: { type: "category", autorange: "reversed", dtick: 1, ticklabelstandoff: 6 },
};
draw(chart, [bars], layout, { open: ({ pointIndex }) => `${concordance}?word=${words[pointIndex].id}` });
