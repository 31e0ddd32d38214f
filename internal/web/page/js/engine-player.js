// The engine as a player, and as the giver of hints.

import { inGame, PACE, wait } from './actions.js';
import * as api from './api.js';
import { byId, onClick } from './dom.js';
import { isHalted } from './modes.js';
import { addMove } from './moving.js';
import { gameAt, outcome, playerAfter } from './sheet.js';
import { answerer, complain, gameUpTo, humanToMove, state, tell, update, watch } from './state.js';
import { timeLeft } from './stopwatch.js';

// Times in milliseconds.
const HINT_TIME = 700;
const RETRY = 1000;

let thinking = new AbortController();
let hinting = new AbortController();
/** Names the turn that the engine is thinking about, or is empty. */
let turn = '';

export function init() {
  onClick('hint', () => hint().catch(complain));
  watch(['view'], () => hinting.abort());
  watch(['sheet', 'paused', 'covered', 'draft'], () => {
    const { sheet } = state;
    const due = !isHalted() && !outcome(sheet) && playerAfter(sheet, sheet.tip).engine ? `${sheet.id} ${sheet.tip}` : '';
    if (due === turn) return;
    turn = due;
    thinking.abort();
    thinking = new AbortController();
    if (due) persist(thinking.signal);
  });
}

/** The engine waits for a server that has gone. After any other failure it pauses, which offers Resume. @param {AbortSignal} signal */
async function persist(signal) {
  while (!signal.aborted) {
    await reply(state.sheet, signal).catch(complain);
    if (signal.aborted || timeLeft(state.sheet) <= 0) return;
    if (state.offline) await wait(RETRY);
    else update({ paused: true });
  }
}

/**
 * @param {Sheet} sheet
 * @param {AbortSignal} signal
 */
async function reply(sheet, signal) {
  const { level = 0, book } = playerAfter(sheet, sheet.tip);
  const remaining = timeLeft(sheet);
  const clock = sheet.clock && { remaining: Math.round(remaining), increment: sheet.clock.increment };
  const pace = document.hidden ? null : wait(Math.min(PACE, remaining / 60)); // a hidden tab's timers are late
  const move = await api.search({ ...gameAt(sheet, sheet.tip), level, book, clock, milliseconds: 200 + 4 * level ** 2 }, signal);
  await pace;
  // Someone who is writing a comment stays with its move.
  await inGame((now) => move && !signal.aborted && addMove(now, sheet.tip, move.text, document.activeElement === byId('comment')));
}

async function hint() {
  if (!humanToMove()) {
    tell(state.view.result ? 'There is no move to hint at: the game is over here.' : 'There is no hint on the engine’s turn.');
    return;
  }
  hinting.abort();
  hinting = new AbortController();
  const answer = answerer();
  answer('Looking for a good move…');
  const move = await api.search({ ...gameUpTo(state.ply), book: true, milliseconds: HINT_TIME }, hinting.signal);
  update({ hint: move });
  answer(`Try ${move?.san}.`);
}
