// Posing puzzles: the built-in ones of the game on the board, or those of a file.

import { answer, inGame, isPosing, open, present } from './actions.js';
import * as api from './api.js';
import { byId, capitalised, onClick, show } from './dom.js';
import { newSheet, turnAfter, TWO_PEOPLE } from './sheet.js';
import { complain, state, update, watch } from './state.js';

/** The puzzles that Previous and Next go through. @type {Puzzle[]} */
let collection = [];

export function init() {
  const file = byId('puzzle-file');
  onClick('puzzles', () => load().catch(complain));
  onClick('open-puzzles', () => file.click());
  file.addEventListener('change', () => file.files?.[0] && load(file.files[0]).catch(complain).finally(() => { file.value = ''; }));
  onClick('previous-puzzle', () => pose(place() - 1));
  onClick('next-puzzle', () => pose(place() + 1));
  onClick('reveal', () => inGame(reveal));
  watch(['sheet', 'draft'], draw);
}

/** Returns the place in the collection of the puzzle on the board, or -1. */
const place = () => collection.findIndex((puzzle) => puzzle === state.sheet.puzzle);

/** @param {Blob} [file] */
async function load(file) {
  const { puzzles, problem = '' } = await api.puzzles(state.game.name, file);
  if (puzzles.length > 0) {
    collection = puzzles;
    await pose(0, problem);
    return;
  }
  if (file) throw new Error(problem);
  const text = `No puzzles come with ${state.game.title}. The command “conjure puzzles” finds some in your games.`;
  update({ notice: { text, question: true, offers: [['Open a file of puzzles', () => byId('puzzle-file').click()]] } });
}

/**
 * @param {number} index
 * @param {string} [problem] with the file
 */
function pose(index, problem = '') {
  const puzzle = collection[index];
  const sheet = { ...newSheet(puzzle.variant, puzzle.fen, TWO_PEOPLE), puzzle };
  return open(sheet, { flipped: turnAfter(sheet, 0).color === 'black', analysing: false, notice: { text: problem } });
}

/** @param {Sheet} sheet */
async function reveal(sheet) {
  if (!isPosing(sheet)) return;
  await present(sheet, sheet.tip);
  await answer(sheet, '');
}

function draw() {
  const { sheet, draft } = state;
  byId('puzzle').hidden = !sheet.puzzle || Boolean(draft);
  if (!sheet.puzzle) return;
  const { mateIn, name } = sheet.puzzle;
  const [side, index] = [capitalised(turnAfter(sheet, 0).color), place()];
  show('puzzle-title', index < 0 ? 'Puzzle' : `Puzzle ${index + 1} of ${collection.length}`, sheet.solved && ': solved');
  show('puzzle-task', mateIn ? `${side} wins in ${mateIn} ${mateIn === 1 ? 'move' : 'moves'}.` : `Find the best move for ${side}.`);
  show('puzzle-name', name);
  byId('previous-puzzle').disabled = index <= 0;
  byId('next-puzzle').disabled = index + 1 >= collection.length;
  byId('reveal').disabled = !isPosing(sheet);
}
