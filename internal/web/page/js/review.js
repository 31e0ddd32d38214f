// Reviewing a game: the server judges each move, and its verdicts become annotations.

import { change } from './actions.js';
import * as api from './api.js';
import { byId, capitalised, html, onClick, show } from './dom.js';
import { isOfMove } from './glyphs.js';
import { VERDICT } from './remarks.js';
import { COLORS, gameAt, turnAfter } from './sheet.js';
import { answerer, complain, state, tell, watch } from './state.js';
import { pathTo, withMove, withNode } from './tree.js';

/** The glyphs that are counted, with their names in the plural and the singular. @type {[number, string, string][]} */
const FAULTS = [[6, 'Inaccuracies', 'Inaccuracy'], [2, 'Mistakes', 'Mistake'], [4, 'Blunders', 'Blunder']];

/** @type {{ id: string, control: AbortController } | null} */
let running = null;

export function init() {
  onClick('review', () => (running ? running.control.abort() : review().catch(complain)));
  watch(['sheet'], () => {
    if (running && running.id !== state.sheet.id) running.control.abort();
    drawSummary();
  });
}

async function review() {
  const { sheet } = state;
  const path = pathTo(sheet, sheet.tip);
  if (path.length === 1) {
    tell('There is nothing to review until a move has been played.');
    return;
  }
  const { signal } = (running = { id: sheet.id, control: new AbortController() }).control;
  const answer = answerer();
  drawProgress(0);
  try {
    for await (const verdict of api.review(gameAt(sheet, sheet.tip), signal)) {
      await change((now) => (signal.aborted ? now : withVerdict(now, path, verdict)));
      drawProgress(1 - verdict.ply / path.length);
    }
    answer('The review is done. Its marks and better lines are among the moves.');
  } finally {
    running = null;
    drawProgress(0);
  }
}

/**
 * Returns a move's annotations without an earlier review's verdict. What the user has said of it stays.
 * @param {SheetNode} node
 */
function ownNotes({ glyphs = [], comment = '' }) {
  const [, name, asMarked] = comment.match(VERDICT) ?? [];
  const added = asMarked ? undefined : FAULTS.find(([, , singular]) => singular === name)?.[0];
  return { glyphs: glyphs.filter((had) => had !== added), comment: comment.replace(VERDICT, '').trim() };
}

/**
 * @param {Sheet} sheet
 * @param {number[]} path
 * @param {Verdict} verdict
 */
function withVerdict(sheet, path, { ply, eval: evaluation, fault, glyph, better }) {
  let judged = withNode(sheet, path[ply], { eval: evaluation });
  if (ply + 1 === path.length) return judged;
  const { glyphs, comment } = ownNotes(sheet.nodes[path[ply + 1]]);
  if (!fault || !glyph || !better) return withNode(judged, path[ply + 1], { glyphs, comment });
  judged = withNode(judged, path[ply + 1], {
    glyphs: glyphs.some(isOfMove) ? glyphs : [glyph, ...glyphs],
    comment: `${comment} ${capitalised(fault)}${glyphs.includes(glyph) ? ', as marked' : ''}. ${better[0].san} was better.`.trim(),
  });
  let at = path[ply];
  for (const { text, san } of better) [judged, at] = withMove(judged, at, { move: text, san });
  return judged;
}

/** @param {number} share */
function drawProgress(share) {
  byId('review-progress').hidden = !running;
  byId('review-progress').setAttribute('value', String(share));
  show('review', running ? 'Stop' : 'Review');
}

function drawSummary() {
  const { sheet } = state;
  const moves = pathTo(sheet, sheet.tip).slice(1).map((id) => sheet.nodes[id]);
  const count = (/** @type {Color} */ color, /** @type {number} */ glyph) =>
    String(moves.filter(({ glyphs, parent }) => glyphs?.includes(glyph) && turnAfter(sheet, parent).color === color).length);
  byId('review-summary').hidden = !sheet.nodes[0].eval;
  show('review-summary',
    html('tr', {}, html('td'), FAULTS.map(([glyph, name]) => html('th', { scope: 'col', 'data-glyph': glyph }, name))),
    COLORS.map((color) => html('tr', {}, html('th', { scope: 'row' }, capitalised(color)), FAULTS.map(([glyph]) => html('td', {}, count(color, glyph))))));
}
