// FEN and PGN, in and out.

import * as api from './api.js';
import { byId, html, onClick, onSubmit, show } from './dom.js';
import { newGame, open } from './game.js';
import { playerName, tagValue } from './movelist.js';
import { complain, state, tell, watch } from './state.js';

let opened = []; // the games of the last file

export function init() {
  const [fen, file, games] = ['fen', 'pgn-file', 'pgn-games'].map(byId);
  watch(['view'], () => {
    if (document.activeElement !== fen || fen.value === fen.defaultValue) fen.value = state.view.fen;
    fen.defaultValue = state.view.fen;
  });
  fen.addEventListener('focus', () => fen.select());
  onSubmit('fen-form', async () => {
    if (await newGame(state.game.name, fen.value)) fen.value = state.view.fen;
  });
  onClick('copy-fen', copyFEN);
  onClick('save-pgn', () => savePGN().catch(complain));
  onClick('open-pgn', () => file.click());
  file.addEventListener('change', () => openPGN(file.files[0]).catch(complain).finally(() => { file.value = ''; }));
  games.addEventListener('change', () => review(opened[games.selectedIndex]));
}

async function copyFEN() {
  try {
    await navigator.clipboard.writeText(state.view.fen);
    tell('The FEN is on the clipboard.');
  } catch {
    byId('fen').value = state.view.fen;
    byId('fen').focus();
    tell('The browser keeps its clipboard closed. The FEN is selected, ready to copy.');
  }
}

async function savePGN() {
  const { record } = state;
  const players = [{ name: 'White', value: playerName('white') }, { name: 'Black', value: playerName('black') }];
  const tags = [...players.filter(({ name }) => tagValue(record, name) === undefined), ...(record.tags ?? [])];
  const href = URL.createObjectURL(await api.writePGN({ ...record, tags }));
  html('a', { href, download: `${record.variant}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function openPGN(file) {
  if (!file) return;
  tell(`Reading ${file.name}…`);
  const { games, problem } = await api.readPGN(file);
  opened = games;
  show('pgn-games', games.map((game, i) => html('option', {}, `${i + 1}. ${summary(game)}`)));
  byId('pgn-games').hidden = games.length < 2;
  await review(games[0]);
  if (problem) complain(new Error(problem));
}

const summary = (game) => `${tagValue(game, 'White') ?? '?'} – ${tagValue(game, 'Black') ?? '?'} ${game.result ?? ''}`;

/** The engine must not add to a game that was opened to be read. */
const review = (record) => open(record, { mode: 'both' });
