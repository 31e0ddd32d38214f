// Undo and Redo. They only move the end of the game as played; the moves beyond it stay in the tree.

import { inGame, present } from './actions.js';
import { onClick } from './dom.js';
import { COLORS, numbered, turnAfter } from './sheet.js';
import { isHuman, state, tell } from './state.js';
import { isAttached, isPlayed, pathTo } from './tree.js';

export function init() {
  onClick('undo', () => inGame(undo));
  onClick('redo', () => inGame(redo));
}

/** Takes back the last move that a person made, with any reply. @param {Sheet} sheet */
async function undo(sheet) {
  if (!isPlayed(sheet, state.cursor)) {
    await present(sheet, sheet.nodes[state.cursor].parent);
    return tell('You have stepped back. The variation stays until you delete it.');
  }
  if (sheet.ending?.node === sheet.tip) return tell('This game is over. Go back to any position, and a move there begins a variation.');
  const watching = !COLORS.some(isHuman);
  const last = pathTo(sheet, sheet.tip).findLast((id) => id > 0 && (watching || isHuman(turnAfter(sheet, sheet.nodes[id].parent).color)));
  if (!last) return tell('You have no move to take back. Earlier games are in the library.');
  const tip = sheet.nodes[last].parent;
  await present({ ...sheet, tip, undone: [...sheet.undone, sheet.tip] }, tip, { paused: watching || state.paused, premove: null });
  return tell(`${numbered(sheet, last)} is taken back. Redo plays it again.`);
}

/** @param {Sheet} sheet */
function redo(sheet) {
  const tip = sheet.undone.at(-1);
  if (tip === undefined || !isAttached(sheet, tip) || sheet.ending?.node === sheet.tip) return tell('There is nothing to redo.');
  return present({ ...sheet, tip, undone: sheet.undone.slice(0, -1) }, tip);
}
