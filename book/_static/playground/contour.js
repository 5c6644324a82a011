/** The curves on which a square grid of values crosses 0, as lists of [column, row]. */
export function contours(values, side) {
  // An edge of the grid is named by its first node: twice its index, plus 1 if the edge goes up.
  const far = (edge) => (edge >> 1) + (edge & 1 ? side : 1);
  const isCrossed = (edge) => values[edge >> 1] > 0 !== values[far(edge)] > 0;
  const links = new Map();
  const link = (from, to) => links.set(from, [...(links.get(from) ?? []), to]);
  for (let row = 0; row < side - 1; row++) {
    for (let node = row * side; node < (row + 1) * side - 1; node++) {
      const crossed = [2 * node, 2 * node + 1, 2 * (node + side), 2 * node + 3].filter(isCrossed);
      crossed.forEach((edge, index) => link(edge, crossed[index ^ 1]));
    }
  }

  function crossing(edge) {
    const node = edge >> 1;
    const part = values[node] / (values[node] - values[far(edge)]);
    const [column, row] = [node % side, Math.floor(node / side)];
    return edge & 1 ? [column, row + part] : [column + part, row];
  }

  // Pieces are joined into whole curves so that dashes run along them. Open ones begin at an end.
  const curves = [];
  const seen = new Set();
  for (const [first] of [...links].sort(([, a], [, b]) => a.length - b.length)) {
    const edges = [];
    for (let edge = first; edge !== undefined && !seen.has(edge); ) {
      seen.add(edge);
      edges.push(edge);
      edge = links.get(edge).find((next) => !seen.has(next));
    }
    if (edges.length > 2 && links.get(edges.at(-1)).includes(first)) edges.push(first);
    if (edges.length) curves.push(edges.map(crossing));
  }
  return curves;
}
