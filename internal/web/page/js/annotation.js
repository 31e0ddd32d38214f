// Saying something of the move shown, and promoting or deleting its variation.

import { change, inGame, present, wouldRun } from './actions.js';
import { byId, html, onClick, show } from './dom.js';
import { GLYPHS, LAST_OF_MOVE } from './notation.js';
import { numbered } from './sheet.js';
import { state, tell, watch } from './state.js';
import { isPlayed, placeOf, promoted, withNode, withPlace } from './tree.js';

/** In the order of the buttons. */
const OFFERED = [3, 1, 5, 6, 2, 4, 18, 16, 10, 13, 17, 19];

/** Names the node whose comment is in the field. */
let commented = '';

export function init() {
  const field = byId('comment');
  field.addEventListener('input', () => {
    const [{ cursor }, comment] = [state, field.value];
    change((sheet) => withNode(sheet, cursor, { comment }));
  });
  show('glyphs', OFFERED.map((glyph) => {
    const [sign, meaning] = GLYPHS[glyph];
    return html('button', { 'data-glyph': glyph, 'aria-label': `${sign} ${meaning}`, title: meaning, click: () => toggle(glyph) }, sign);
  }));
  onClick('promote', () => inGame(promote));
  onClick('prune', () => inGame(prune));
  watch(['sheet', 'cursor'], draw);
}

function draw() {
  const { sheet, cursor } = state;
  const { comment = '', glyphs = [] } = sheet.nodes[cursor];
  const field = byId('comment');
  if (document.activeElement !== field || commented !== `${sheet.id} ${cursor}`) field.value = comment;
  commented = `${sheet.id} ${cursor}`;
  show('annotated', cursor ? numbered(sheet, cursor) : 'the start');
  byId('glyphs').hidden = cursor === 0;
  byId('variation-tools').hidden = isPlayed(sheet, cursor);
  [...byId('glyphs').children].forEach((button, i) => button.setAttribute('aria-pressed', String(glyphs.includes(OFFERED[i]))));
}

/** A move has one judgement of itself, and one of the position. @param {number} glyph */
function toggle(glyph) {
  const { cursor } = state;
  change((sheet) => {
    const { glyphs = [] } = sheet.nodes[cursor];
    const others = glyphs.filter((had) => !(had in GLYPHS) || (had <= LAST_OF_MOVE) !== (glyph <= LAST_OF_MOVE));
    return withNode(sheet, cursor, { glyphs: glyphs.includes(glyph) ? others : [...others, glyph].sort((a, b) => a - b) });
  });
}

/** @param {Sheet} sheet */
async function promote(sheet) {
  if (isPlayed(sheet, state.cursor)) return;
  const raised = promoted(sheet, state.cursor);
  if (raised.tip === sheet.tip) await present(raised, state.cursor);
  else {
    await present(raised, state.cursor, { paused: wouldRun(raised), premove: null });
    tell('This line is now the game. The other moves stay as a variation.');
  }
}

/** @param {Sheet} sheet */
async function prune(sheet) {
  const { cursor } = state;
  if (isPlayed(sheet, cursor)) return;
  const place = placeOf(sheet, cursor);
  // The game may have gone on meanwhile, and keeps its first place.
  const restore = () => inGame((now) => {
    const [eldest] = now.nodes[now.nodes[cursor].parent].children;
    return present(withPlace(now, cursor, Math.max(place, eldest && isPlayed(now, eldest) ? 1 : 0)), cursor);
  });
  /** @type {Notice} */
  const notice = { text: `The moves from ${numbered(sheet, cursor)} on are deleted.`, offers: [['Bring them back', restore]] };
  await present(withPlace(sheet, cursor, -1), sheet.nodes[cursor].parent, { notice });
  byId('moves').focus();
}
