// The time that the present turn has taken. It stands still while the game is paused, put away or without its server.

import { outcome } from './sheet.js';
import { state, watch } from './state.js';

/** The milliseconds of each game's present turn, up to when the watch last stopped. @type {Record<string, { tip: number, time: number }>} */
export const banked = {};

/** @type {{ id: string, tip: number, since: number } | null} */
let running = null;

export const isRunning = () => running !== null;

/** Returns the milliseconds that the turn on the board has taken. */
export function spent() {
  const { id, tip } = state.sheet;
  return (banked[id]?.tip === tip ? banked[id].time : 0) + (running?.id === id && running.tip === tip ? performance.now() - running.since : 0);
}

/** Books the time so far, and runs on if the game does. */
export function sync() {
  const now = performance.now();
  if (running) {
    const { id, tip, since } = running;
    banked[id] = { tip, time: (banked[id]?.tip === tip ? banked[id].time : 0) + now - since };
  }
  const { sheet, paused, offline } = state;
  if (banked[sheet.id]?.tip !== sheet.tip) delete banked[sheet.id];
  running = sheet.clock && sheet.tip > 0 && !paused && !offline && !outcome(sheet) ? { id: sheet.id, tip: sheet.tip, since: now } : null;
}

export function init() {
  watch(['sheet', 'paused', 'offline'], sync);
}
