// The topics of each group and of each period, as stacked bars.

import { draw, pageData, shade } from "./charts.js";

const { names, groups, periods, blank } = pageData("topics-data");
const MAX_LABEL = 14;

for (const swatch of document.querySelectorAll("[data-shade]")) swatch.style.background = shade(Number(swatch.dataset.shade));

function stack(section, { groups: values, shares, axis = values }, bargap) {
  const places = values.map((value) => axis.indexOf(value));
  const traces = names.map((name, topic) => ({
    type: "bar",
    name: `${topic + 1}  ${name}`,
    x: places,
    y: shares[topic],
    marker: { color: shade(topic), line: { width: 0 } },
    hovertext: values.map((value, n) => `${value || blank}\n${topic + 1}  ${name}\n${(100 * shares[topic][n]).toFixed(1)}%`),
    hoverinfo: "text",
  }));
  const short = (value) => ([...value].length > MAX_LABEL ? `${[...value].slice(0, MAX_LABEL).join("")}…` : value || blank);
  const layout = {
    barmode: "stack",
    bargap,
    dragmode: false,
    xaxis: { tickvals: axis.map((_, n) => n), ticktext: axis.map(short), tickfont: { size: axis.length > 20 ? 11 : 14 } },
    yaxis: { tickformat: ".0%", range: [0, 1], ticklabelstandoff: 6 },
  };
  const open = ({ curveNumber, pointIndex }) => {
    const query = new URLSearchParams({ [section.id]: section.dataset.field, group: values[pointIndex] });
    return `${curveNumber + 1}/?${query}`;
  };
  draw(section.querySelector(".chart"), traces, layout, { open });
}

stack(document.getElementById("by"), groups, 0.25);
stack(document.getElementById("time"), periods, 0.04);
