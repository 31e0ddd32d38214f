// The engine as a player, and as the giver of hints.

import * as api from './api.js';
import { byId, onClick } from './dom.js';
import { play } from './game.js';
import { complain, engineToMove, gameUpTo, humanToMove, state, tell, update, watch } from './state.js';

/** The shortest wait for a reply, in milliseconds, so that the eye can follow. */
const PACE = 450;
const HINT_TIME = 700;

let thinking = new AbortController();

export function init() {
  onClick('hint', () => hint(thinking.signal).catch(complain));
  watch(['view', 'mode', 'level', 'paused'], () => {
    thinking.abort();
    thinking = new AbortController();
    byId('hint').disabled = !humanToMove();
    if (engineToMove() && !state.paused) reply(thinking.signal).catch(giveUp);
  });
}

async function reply(signal) {
  const { level, ply } = state;
  const pace = new Promise((resolve) => { setTimeout(resolve, PACE); });
  const move = await api.search({ ...gameUpTo(ply), level, milliseconds: 200 + 4 * level ** 2 }, signal);
  await pace;
  signal.throwIfAborted();
  if (!(await play(move.text))) update({ paused: true });
}

/** Pausing offers the Resume button, with which to try again. */
function giveUp(error) {
  if (error.name !== 'AbortError') update({ paused: true });
  complain(error);
}

async function hint(signal) {
  tell('Looking for a good move…');
  const move = await api.search({ ...gameUpTo(state.ply), milliseconds: HINT_TIME }, signal);
  update({ hint: move });
  tell(`Try ${move.san}.`);
}
