// Changing the position in the editor. The game on the board waits, untouched, behind it.

import { inTurn } from './actions.js';
import * as api from './api.js';
import { state, tell, update } from './state.js';
import { acquaint } from './variants.js';

const USE_THE_MENUS = 'Choose the lineups from their menus.';

/** @param {Draft} draft */
export async function showDraft(draft) {
  const { view, problem = '' } = await api.checkDraft(draft);
  update({ draft, view, problem, game: await acquaint(draft.variant), selected: null, pending: null, premove: null, message: null, hint: null, lines: [] });
}

/** Has alter change a copy of the draft, and shows that. @param {(draft: Draft) => unknown} alter */
function amend(alter) {
  if (!state.draft) return undefined;
  const draft = structuredClone(state.draft);
  alter(draft);
  return showDraft(draft);
}

/** Amends the draft after the actions that were begun before. @param {(draft: Draft) => unknown} alter */
export const redraft = (alter) => inTurn(() => amend(alter));

/** @param {string} place */
const slotAt = (place) => state.game.slots.find(({ name }) => name === place);

/** @param {string} place */
const isLineup = (place) => state.game.slots.some(({ name, kind }) => name === place && !kind);

/** @param {string} place */
const isFilled = (place) => Boolean(state.draft?.squares[place] ?? state.draft?.slots[place]);

/** Reports whether the piece on a place can be picked up. @param {string} place */
export const canCarry = (place) => state.tool === 'move' && isFilled(place);

/**
 * Moves a piece between squares, reserves and hands.
 * @param {string} from
 * @param {string} to
 */
export function carry(from, to) {
  if (isLineup(to)) return tell(USE_THE_MENUS);
  return redraft((draft) => movePiece(draft, from, to));
}

/** Uses the present tool on a place. @param {string} place */
export function touch(place) {
  if (isLineup(place)) return tell(USE_THE_MENUS);
  const { tool } = state;
  // What is on the place, and what is selected, are known only when the earlier clicks have had their answers.
  return inTurn(() => {
    const { selected } = state;
    const slot = slotAt(place);
    if (tool === 'move' && selected && selected !== place) return amend((draft) => movePiece(draft, selected, place));
    if (tool === 'move' && (!slot || isFilled(place))) return update({ selected: isFilled(place) && place !== selected ? place : null });
    return amend((draft) => (slot ? touchSlot(draft, place, tool) : touchSquare(draft, place, tool)));
  });
}

/**
 * @param {Draft} draft
 * @param {string} from
 * @param {string} to
 */
function movePiece({ squares, slots }, from, to) {
  const source = slotAt(from);
  const piece = source?.kind ? { color: source.color, kind: source.kind } : squares[from];
  if (!piece || (source && !slots[from])) return;
  if (source) slots[from]--;
  else delete squares[from];
  if (slotAt(to)) slots[to] = state.game.tray === 'hand' ? (slots[to] ?? 0) + 1 : 1;
  else squares[to] = piece;
}

/**
 * A hand counts up and down, and a home is full or empty.
 * @param {Draft} draft
 * @param {string} place
 * @param {string} tool
 */
function touchSlot({ slots }, place, tool) {
  const count = slots[place] ?? 0;
  if (tool === 'erase') slots[place] = Math.max(count - 1, 0);
  else slots[place] = state.game.tray === 'hand' ? count + 1 : 1 - count;
}

/**
 * A piece that is put on its like takes it away.
 * @param {Draft} draft
 * @param {string} place
 * @param {string} tool
 */
function touchSquare({ squares }, place, tool) {
  const there = squares[place];
  const [color, kind] = tool.split(' ');
  if (tool === 'turn') {
    if (there) there.turned = !there.turned;
  } else if (tool === 'erase' || (there?.color === color && there.kind === kind)) delete squares[place];
  else squares[place] = { color: /** @type {Color} */ (color), kind };
}
