// Ending a game off the board: by resignation, by agreement or on time.

import { inGame, present, timeLeft } from './actions.js';
import * as api from './api.js';
import { byId, capitalised, onClick } from './dom.js';
import { COLORS, gameAt, other, outcome, turnAfter } from './sheet.js';
import { complain, isHuman, state, tell, update, watch } from './state.js';

/** The engine takes a draw from this many plies on, unless it sees a lead of more than LEVEL. */
const EARLIEST_DRAW = 20;
const LEVEL = 20;

export function init() {
  onClick('resign', resign);
  onClick('draw', () => offerDraw().catch(complain));
  watch(['sheet'], () => { byId('endings').hidden = Boolean(outcome(state.sheet) ?? state.sheet.puzzle) || !COLORS.some(isHuman); });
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
  const ended = { ...sheet, ending: { score, reason, text, node: sheet.tip, tags } };
  return present(ended, state.cursor, { notice: null, premove: null, selected: null, pending: null, message: null, played: { ...sheet.nodes[0], end: ended.ending } });
}

/** Returns an action that ends the game that is on the board now, unless it has ended by then. @param {Color | null} winner @param {string} reason */
function ender(winner, reason) {
  const { id } = state.sheet;
  return () => inGame((sheet) => sheet.id === id && !outcome(sheet) && end(sheet, winner, reason, `by ${reason}`));
}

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
  const side = person();
  update({ notice: { text: `Resign for ${capitalised(side)}?`, question: true, offers: [['Resign', ender(other(side), 'resignation')], ['Play on', () => {}]] } });
}

async function offerDraw() {
  const { sheet } = state;
  const [side, agree] = [person(), ender(null, 'agreement')];
  if (isHuman(other(side))) {
    update({ notice: { text: `${capitalised(side)} offers a draw.`, question: true, offers: [['Accept', agree], ['Decline', () => {}]] } });
    return;
  }
  if (sheet.nodes[sheet.tip].ply < EARLIEST_DRAW) {
    update({ notice: { text: 'Conjure declines the draw: it is too early to tell.' } });
    return;
  }
  let lead = 0;
  tell('Conjure is thinking about your offer…');
  await api.search({ ...gameAt(sheet, sheet.tip), milliseconds: 300 }, new AbortController().signal, ({ score }) => {
    lead = side === 'white' ? -score.centipawns : score.centipawns;
  });
  if (lead <= LEVEL) await agree();
  else update({ message: null, notice: { text: 'Conjure declines the draw: it likes its position.' } });
}
