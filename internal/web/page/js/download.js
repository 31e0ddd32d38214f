// Handing files to the user.

import * as api from './api.js';
import { html } from './dom.js';
import { toTree } from './sheet.js';

/** How many games go to the server at a time. */
const BATCH = 50;

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Sheet[]} sheets
 * @param {string} name
 */
export async function downloadPGN(sheets, name) {
  const parts = [];
  for (let first = 0; first < sheets.length; first += BATCH) parts.push(await api.writeGames(sheets.slice(first, first + BATCH).map(toTree)));
  download(new Blob(parts, { type: 'application/x-chess-pgn' }), name);
}
