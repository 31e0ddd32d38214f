// Keeping the game through a reload. Session storage belongs to one tab, so tabs do not disturb each other.

import { state, watch } from './state.js';

const KEY = 'conjure';
const KEPT = ['record', 'replaced', 'ply', 'mode', 'level', 'flipped', 'analysing'];

/** Returns the part of the state that was kept, or null. */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function init() {
  watch(KEPT, () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(KEPT.map((key) => [key, state[key]]))));
    } catch {
      // A browser that forbids storage can still play.
    }
  });
}
