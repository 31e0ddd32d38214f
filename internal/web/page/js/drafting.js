// Changing the position in the editor. The game on the board waits, untouched, behind it.

import { inTurn } from './actions.js';
import * as api from './api.js';
import { state, tell, update } from './state.js';
import { acquaint } from './variants.js';

/** @param {Draft} draft */
export async function showDraft(draft) {
  const { view, problem = '' } = await api.checkDraft(draft);
  update({ draft, view, problem, game: await acquaint(draft.variant), selected: null, pending: null, premove: null, message: null, hint: null, lines: [] });
}

/** Has alter change a copy of the draft, and shows that. @param {(draft: Draft) => unknown} alter */
export const redraft = (alter) => inTurn(() => {
  if (!state.draft) return undefined;
  const draft = structuredClone(state.draft);
  alter(draft);
  return showDraft(draft);
});

/** @param {string} place */
const slotAt = (place) => state.game.slots.find(({ name }) => name === place);

/** Reports whether the piece on a place can be picked up. @param {string} place */
export const canCarry = (place) => state.tool === 'move' && Boolean(state.draft?.squares[place] ?? state.draft?.slots[place]);

/**
 * Moves a piece between squares, reserves and hands.
 * @param {string} from
 * @param {string} to
 */
export function carry(from, to) {
  const [source, target] = [slotAt(from), slotAt(to)];
  if (target && !target.kind) return tell('Choose the lineups from their menus.');
  return redraft((draft) => {
    const piece = source?.kind ? { color: source.color, kind: source.kind } : draft.squares[from];
    if (!piece || (source && !draft.slots[from])) return;
    if (source) draft.slots[from]--;
    else delete draft.squares[from];
    if (target) draft.slots[to] = state.game.tray === 'hand' ? (draft.slots[to] ?? 0) + 1 : 1;
    else draft.squares[to] = piece;
  });
}

/** Uses the present tool on a place. @param {string} place */
export function touch(place) {
  const { tool, selected } = state;
  const slot = slotAt(place);
  if (slot && !slot.kind) return tell('Choose the lineups from their menus.');
  if (tool === 'move' && selected && selected !== place) return carry(selected, place);
  if (tool === 'move' && (!slot || canCarry(place))) return update({ selected: canCarry(place) && place !== selected ? place : null });
  return redraft((draft) => (slot ? touchSlot(draft, place, tool) : touchSquare(draft, place, tool)));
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
