// FEN and PGN, in and out.

import { open } from './actions.js';
import * as api from './api.js';
import { byId, onClick, onSubmit } from './dom.js';
import { downloadPGN } from './download.js';
import { showLibrary } from './library.js';
import * as shelf from './shelf.js';
import { fromTree, newSheet } from './sheet.js';
import { complain, state, tell, update, watch } from './state.js';
import { acquaint, shortName, variantNamed } from './variants.js';

export function init() {
  const [field, file] = [byId('fen'), byId('pgn-file')];
  // The field is left alone while it has the focus, or its selection would be lost, and while it holds what the user put there.
  const refresh = () => {
    if (document.activeElement !== field && field.value === field.defaultValue) field.value = field.defaultValue = state.view.fen;
  };
  watch(['view'], refresh);
  field.addEventListener('blur', () => {
    if (!field.value.trim()) field.value = field.defaultValue;
    refresh();
  });
  for (const event of ['focus', 'click']) field.addEventListener(event, () => field.value === field.defaultValue && field.select());
  field.addEventListener('keydown', ({ key }) => key === 'Escape' && resetField());
  onSubmit('fen-form', () => openText(field.value).catch(complain));
  onClick('copy-fen', () => copy(state.view.fen, 'FEN', field).then(tell));
  onClick('save-pgn', () => downloadPGN([state.sheet], `${shortName(state.sheet.variant)}.pgn`).catch(complain));
  onClick('open-pgn', () => file.click());
  file.addEventListener('change', () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    tell(`Reading ${chosen.name}…`);
    openPGN(chosen, chosen.name).catch(complain).finally(() => { file.value = ''; });
  });
}

function resetField() {
  const field = byId('fen');
  field.value = field.defaultValue = state.view.fen;
  field.blur();
}

/**
 * Puts a text on the clipboard or else selects it in a field, and resolves to a sentence that says which.
 * @param {string} text
 * @param {string} noun
 * @param {HTMLInputElement} field
 */
export async function copy(text, noun, field) {
  try {
    await navigator.clipboard.writeText(text);
    return `The ${noun} is on the clipboard.`;
  } catch {
    field.value = field.defaultValue = text;
    field.focus();
    field.select();
    return `The browser keeps its clipboard closed. The ${noun} is selected, ready to copy.`;
  }
}

/** Opens what was pasted, be it a position or a game, of this variant or another. @param {string} text */
async function openText(text) {
  if (!text.trim()) throw new Error('Paste a FEN or a game first. Nothing has changed.');
  const { game } = state;
  const { fen, refusal, fits = [] } = await api.checkFEN(game.name, text);
  if (fen) return openPosition(game.name, fen);
  if (fits.length > 0) {
    /** @type {Notice['offers']} */
    const offers = fits.map((name) => [`Open in ${variantNamed(name).title}`, () => openFEN(name, text).catch(complain)]);
    return update({ notice: { text: `That is a position of another game than ${game.title}.`, question: true, offers } });
  }
  if (!/^\s*(\[\s*\w+\s*"|\{|\d+\s*\.)/.test(text)) throw new Error(refusal);
  return openPGN(text, '');
}

/**
 * @param {string} variant
 * @param {string} text
 */
export async function openFEN(variant, text) {
  const { name } = await acquaint(variant);
  const { fen, refusal } = await api.checkFEN(name, text);
  if (!fen) throw new Error(refusal);
  return openPosition(name, fen);
}

/**
 * The players stay the same, but the engine waits to be told.
 * @param {string} variant
 * @param {string} fen
 */
async function openPosition(variant, fen) {
  if (await open(newSheet(variant, fen, state.sheet.players))) resetField();
}

/** Returns an id that is the same whenever the same game is opened. @param {Tree} tree */
function idOf(tree) {
  const text = JSON.stringify(tree);
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) [a, b] = [Math.imul(a ^ text.charCodeAt(i), 0x01000193), Math.imul(b ^ (b >>> 15), 0x85ebca6b) + text.charCodeAt(i)];
  return ['pgn', text.length, a >>> 0, b >>> 0].join('-');
}

/**
 * Puts the games of some PGN into the library, and the first on the board.
 * @param {Blob | string} text
 * @param {string} source the name of the file, if it is one
 */
export async function openPGN(text, source) {
  const file = await api.readGames(text, state.game.name);
  if (file.games.length === 0) throw new Error(file.problem);
  if (!file.guess) return shelve(file, source);
  const { title } = variantNamed(file.guess);
  /** @type {Notice['offers']} */
  const offers = [[`Open as ${title}`, () => shelve(file, source).catch(complain)]];
  return update({ message: null, notice: { text: `That does not say which game it is of. It reads as ${title}.`, question: true, offers } });
}

/**
 * @param {TreeFile} file
 * @param {string} source
 */
async function shelve({ games, problem = '' }, source) {
  const now = Date.now();
  const distinct = new Map(games.map((tree, i) => [idOf(tree), { ...fromTree(tree), updated: now - i, ...(source && { source }) }]));
  const sheets = await shelf.addAll([...distinct].map(([id, sheet]) => ({ ...sheet, id })));
  /** @type {Notice} */
  const notice = { text: problem };
  if (sheets.length > 1) {
    notice.text = `This is the first of ${sheets.length} games, which are now in the library. ${problem}`;
    notice.offers = [['Show them', () => showLibrary(source)]];
  }
  if (await open(sheets[0], { notice })) resetField();
}
