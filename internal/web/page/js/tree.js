// The moves of a sheet as a tree. Nothing here changes its arguments, and nothing drops a node:
// one that is cut off only loses its place among its parent's children.

/**
 * Returns the nodes from the start to a node.
 * @param {Sheet} sheet
 * @param {number} id
 */
export function pathTo({ nodes }, id) {
  const path = [id];
  for (let at = id; at !== 0; at = nodes[at].parent) path.push(nodes[at].parent);
  return path.reverse();
}

/**
 * Returns the path to a node, and on by first children.
 * @param {Sheet} sheet
 * @param {number} id
 */
export function lineThrough(sheet, id) {
  const line = pathTo(sheet, id);
  for (let [next] = sheet.nodes[id].children; next; [next] = sheet.nodes[next].children) line.push(next);
  return line;
}

/**
 * Reports whether a node is part of the game as played.
 * @param {Sheet} sheet
 * @param {number} id
 */
export const isPlayed = (sheet, id) => pathTo(sheet, sheet.tip).includes(id);

/**
 * Reports whether a node exists, and has not been cut off.
 * @param {Sheet} sheet
 * @param {number} id
 */
export const isAttached = (sheet, id) =>
  id in sheet.nodes && pathTo(sheet, id).every((at) => at === 0 || sheet.nodes[sheet.nodes[at].parent].children.includes(at));

/**
 * @param {Sheet} sheet
 * @param {number} id
 * @param {Partial<SheetNode>} changes
 * @returns {Sheet}
 */
export const withNode = (sheet, id, changes) => ({ ...sheet, nodes: sheet.nodes.with(id, { ...sheet.nodes[id], ...changes }) });

/**
 * Adds a move after a node, unless it is there already, and returns its node too.
 * @param {Sheet} sheet
 * @param {number} parent
 * @param {Annotated} move
 * @returns {[Sheet, number]}
 */
export function withMove(sheet, parent, move) {
  const { children, ply } = sheet.nodes[parent];
  const known = children.find((child) => sheet.nodes[child].move === move.move);
  if (known) return [sheet, known];
  const id = sheet.nodes.length;
  const grown = { ...sheet, nodes: [...sheet.nodes, { ...move, parent, ply: ply + 1, children: [] }] };
  return [withNode(grown, parent, { children: [...children, id] }), id];
}

/**
 * Puts a node at a place among its parent's children or, for -1, cuts it off.
 * @param {Sheet} sheet
 * @param {number} id
 * @param {number} place
 */
export function withPlace(sheet, id, place) {
  const { parent } = sheet.nodes[id];
  const others = sheet.nodes[parent].children.filter((child) => child !== id);
  return withNode(sheet, parent, { children: place < 0 ? others : others.toSpliced(place, 0, id) });
}

/**
 * Returns a node's place among its parent's children.
 * @param {Sheet} sheet
 * @param {number} id
 */
export const placeOf = ({ nodes }, id) => nodes[nodes[id].parent].children.indexOf(id);

/**
 * Raises the variation of a node above the line that it leaves. If that is the game as played, the variation takes its place.
 * @param {Sheet} sheet
 * @param {number} id
 * @returns {Sheet}
 */
export function promoted(sheet, id) {
  const fork = pathTo(sheet, id).findLast((at) => at !== 0 && placeOf(sheet, at) > 0);
  const raised = fork ? withPlace(sheet, fork, 0) : sheet;
  if (fork && !isPlayed(sheet, sheet.nodes[fork].parent)) return raised;
  return { ...raised, tip: lineThrough(raised, id).at(-1) ?? id, undone: [] };
}
