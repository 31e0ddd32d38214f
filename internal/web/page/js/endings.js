// Ending a game off the board: by resignation, by agreement or on time.

import { ifAllowed, inGame, present } from './actions.js';
import * as api from './api.js';
import { capitalised, onClick } from './dom.js';
import { allows } from './modes.js';
import { gameAt, other, outcome, turnAfter } from './sheet.js';
import { answerer, complain, isHuman, state, update } from './state.js';
import { timeLeft } from './stopwatch.js';
import { variantNamed } from './variants.js';

/** The engine takes a draw from this many plies after the usual start, unless it sees a lead of more than LEVEL. */
const EARLIEST_DRAW = 20;
const LEVEL = 20;

export function init() {
  onClick('resign', resign);
  onClick('draw', () => offerDraw().catch(complain));
}

/**
 * @param {Sheet} sheet
 * @param {Color | null} winner
 * @param {string} reason
 * @param {string} how
 */
function end(sheet, winner, reason, how) {
  const score = { white: '1-0', black: '0-1', none: '1/2-1/2' }[winner ?? 'none'];
  const text = `${winner ? `${capitalised(winner)} wins` : 'Drawn'} ${how}.`;
  const tags = [{ name: 'Termination', value: reason === 'time' ? 'time forfeit' : 'normal' }, { name: 'Reason', value: reason }];
  const ended = { ...sheet, ending: { score, reason, text, node: sheet.tip, tags, ...(reason === 'time' && { flagged: Date.now() }) } };
  return present(ended, state.cursor, { notice: null, premove: null, selected: null, pending: null, message: null, played: { ...sheet.nodes[0], end: ended.ending } });
}

/** Returns a test of whether an offer that is made now still stands. It lapses once the side that it is made to has moved. @param {Color} [to] */
function standing(to) {
  const { id, tip, nodes } = state.sheet;
  const last = nodes[tip].ply + (turnAfter(state.sheet, tip).color === to ? 0 : 1);
  return () => {
    const { ply } = state.sheet.nodes[state.sheet.tip];
    return state.sheet.id === id && allows('endGame') && (!to || (ply >= nodes[tip].ply && ply <= last));
  };
}

/**
 * @param {() => boolean} stands
 * @param {Color | null} winner
 * @param {string} reason
 */
const endIf = (stands, winner, reason) => ifAllowed('endGame', (sheet) => stands() && end(sheet, winner, reason, `by ${reason}`));

export const endOnTime = () => inGame(async (sheet) => {
  if (outcome(sheet) || timeLeft(sheet) > 0) return;
  const winner = other(turnAfter(sheet, sheet.tip).color);
  const { harmless = [] } = await api.position(gameAt(sheet, sheet.tip));
  if (harmless.includes(winner)) await end(sheet, null, 'time', `on time, since ${capitalised(winner)} has too little to win with`);
  else await end(sheet, winner, 'time', 'on time');
});

/** Of two people at one screen, it is the one to move who resigns or offers. */
function person() {
  const { color } = turnAfter(state.sheet, state.sheet.tip);
  return isHuman(color) ? color : other(color);
}

function resign() {
  const [side, stands] = [person(), standing()];
  /** @type {Notice['offers']} */
  const offers = [['Resign', () => endIf(stands, other(side), 'resignation')], ['Play on', () => {}]];
  update({ notice: { text: `Resign for ${capitalised(side)}?`, question: true, offers, stands } });
}

async function offerDraw() {
  const { sheet } = state;
  const side = person();
  const stands = standing(isHuman(other(side)) ? other(side) : undefined);
  const agree = () => endIf(stands, null, 'agreement');
  if (isHuman(other(side))) {
    update({ notice: { text: `${capitalised(side)} offers a draw.`, question: true, offers: [['Accept', agree], ['Decline', () => {}]], stands } });
    return;
  }
  if (sheet.fen === variantNamed(sheet.variant).start && sheet.nodes[sheet.tip].ply < EARLIEST_DRAW) {
    update({ notice: { text: 'Conjure declines the draw: it is too early to tell.' } });
    return;
  }
  let lead = 0;
  const answer = answerer();
  answer('Conjure is thinking about your offer…');
  await api.search({ ...gameAt(sheet, sheet.tip), milliseconds: 300 }, new AbortController().signal, ({ score }) => {
    lead = side === 'white' ? -score.centipawns : score.centipawns;
  });
  answer('');
  if (!stands()) return;
  if (lead <= LEVEL) await agree();
  else update({ notice: { text: 'Conjure declines the draw: it likes its position.' } });
}
