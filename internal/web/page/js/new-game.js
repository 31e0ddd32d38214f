// The dialog for a new game, and what the page says of the variant on the board.

import { open } from './actions.js';
import { byId, html, onClick, onSubmit, show } from './dom.js';
import { recall, remember } from './preferences.js';
import { COLORS, newSheet } from './sheet.js';
import { state, update, watch } from './state.js';
import { variantNamed, variantOptions } from './variants.js';

/** The fields whose values are offered again next time. */
const REMEMBERED = ['mode', 'level', 'minutes', 'increment'];

export const USUAL_LEVEL = 3;

/** The position that the dialog may begin from. */
let offered = { variant: '', fen: '' };

export function init() {
  watch(['games'], () => show('variant', variantOptions()));
  byId('level').max = String(state.maxLevel);
  for (const [id, value] of Object.entries({ level: String(USUAL_LEVEL), ...recall('new-game', {}) })) if (REMEMBERED.includes(id)) byId(id).value = value;
  onClick('new-game', () => offerNewGame(false));
  onClick('flip', () => update({ flipped: !state.flipped }));
  byId('new-game-form').addEventListener('input', drawForm);
  onSubmit('new-game-form', start);
  for (const button of document.querySelectorAll('dialog .close')) button.addEventListener('click', () => button.closest('dialog')?.close());
  watch(['game'], () => {
    const { title, rules, base, changes = [] } = state.game;
    document.title = `${title} · Conjure`;
    show('rules-title', `How to play ${title}`);
    byId('changes').hidden = !base;
    show('changes-title', changes.length > 0 ? `What differs from ${base}` : `Nothing differs from ${base}`);
    show('changes-list', changes.map((change) => html('li', {}, change)));
    show('rules-list', rules.map((rule) => html('li', {}, rule)));
  });
}

/** @param {boolean} fromHere whether the position on the board is the first choice */
export function offerNewGame(fromHere) {
  const { game, view, draft, problem } = state;
  const playable = !view.result && !(draft && problem) && view.fen !== game.start;
  offered = { variant: game.name, fen: playable ? view.fen : '' };
  byId('variant').value = game.name;
  byId('from-here').checked = fromHere;
  drawForm();
  byId('new-game-dialog').showModal();
}

function drawForm() {
  const variant = variantNamed(byId('variant').value);
  const withEngine = byId('mode').value !== 'both';
  show('level-number', byId('level').value);
  byId('from-here-row').hidden = variant.name !== offered.variant || !offered.fen;
  byId('level-row').hidden = !withEngine;
  byId('book-row').hidden = !withEngine || !variant.book;
  byId('clock-row').hidden = byId('minutes').disabled = byId('increment').disabled = !byId('timed').checked;
}

function start() {
  const variant = variantNamed(byId('variant').value);
  const isSet = (/** @type {string} */ id) => byId(id).checked && !byId(`${id}-row`).hidden;
  const mode = byId('mode').value === 'random' ? COLORS[Math.floor(Math.random() * 2)] : byId('mode').value;
  const playerOf = (/** @type {Color} */ color) =>
    (mode === color || mode === 'both' ? { engine: false } : { engine: true, level: byId('level').valueAsNumber, book: isSet('book') });
  const clock = byId('timed').checked
    ? { base: Math.round(byId('minutes').valueAsNumber * 60_000), increment: Math.round(byId('increment').valueAsNumber * 1000) }
    : undefined;
  remember('new-game', Object.fromEntries(REMEMBERED.map((id) => [id, byId(id).value])));
  byId('new-game-dialog').close();
  const players = { white: playerOf('white'), black: playerOf('black') };
  open(newSheet(variant.name, isSet('from-here') ? offered.fen : variant.start, players, clock), { paused: false });
}
