// What the map and the network share: points coloured by group, and labels that do not collide.

import { GREY, colour, shade } from "./charts.js";

const LABEL_SIZE = 14;
const HALO = ["1px 1px", "1px -1px", "-1px 1px", "-1px -1px"];
const GAP = 3;

/** A trace for `labelled` to fill. Its unseen markers hold each label off its point. */
export const LABELS = {
  type: "scatter", mode: "markers+text", x: [], y: [], hoverinfo: "skip", showlegend: false,
  marker: { size: 8, opacity: 0 },
  textfont: { size: LABEL_SIZE, shadow: HALO.map((offset) => `${offset} 0 ${colour("sheet")}`).join(", ") },
};
export const SIDES = ["top center", "bottom center", "middle right", "middle left"];
export const BARE_AXES = { xaxis: { visible: false }, yaxis: { visible: false, scaleanchor: "x" } };
export const LEGEND = { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemsizing: "constant", itemdoubleclick: false };

/** The points of each of `groups` that has any, and then the rest, under the name `other`. */
export function inGroups(points, groups, other) {
  const named = groups.map((name, n) => ({ name, colour: shade(n), points: points.filter((point) => point.group === name) }));
  const rest = { name: other, colour: GREY, points: points.filter((point) => !groups.includes(point.group)) };
  return [...named, rest].filter((group) => group.points.length);
}

/** Where a point is drawn, in pixels from the corner of the plot, or null if it is out of view. */
export function pixelOf(chart, { x, y }) {
  const { xaxis, yaxis } = chart._fullLayout;
  const [left, top] = [xaxis.l2p(x), yaxis.l2p(y)];
  return left >= 0 && top >= 0 && left <= xaxis._length && top <= yaxis._length ? { left, top } : null;
}

/** As many of the points as can be named without overlap, earlier ones first, each with its side. */
export function placeLabels(chart, points, sides = SIDES) {
  const boxes = [];
  const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return points.flatMap((point) => {
    const pixel = pixelOf(chart, point);
    if (!pixel) return [];
    const ems = [...point.word].reduce((sum, character) => sum + (character < "\u1100" ? 0.55 : 1), 0);
    const [width, height] = [ems * LABEL_SIZE + 6, LABEL_SIZE + 4];
    const corners = {
      "top center": [-width / 2, -GAP - height],
      "bottom center": [-width / 2, GAP],
      "middle right": [GAP, -height / 2],
      "middle left": [-GAP - width, -height / 2],
    };
    for (const side of sides) {
      const [left, top] = [pixel.left + corners[side][0], pixel.top + corners[side][1]];
      const box = { left, top, right: left + width, bottom: top + height };
      const inside = left >= 0 && top >= 0 && box.right <= chart._fullLayout.xaxis._length;
      if (inside && !boxes.some((other) => overlaps(box, other))) {
        boxes.push(box);
        return [{ ...point, side }];
      }
    }
    return [];
  });
}

export const labelled = (placed) => ({ x: column(placed, "x"), y: column(placed, "y"), text: column(placed, "word"), textposition: column(placed, "side") });

export const column = (rows, name) => rows.map((row) => row[name]);
