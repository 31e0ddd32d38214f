// The actions that change the game or the position shown. They run one at a time, in order, and
// each resolves to whether it worked. A change is in the library before it is on the screen.

import * as api from './api.js';
import * as shelf from './shelf.js';
import { clockAt, gameAt, outcome, playerAfter, titleOf, turnAfter } from './sheet.js';
import { complain, state, tell, update } from './state.js';
import { spent } from './stopwatch.js';
import { lineThrough, withMove, withNode, withPlace } from './tree.js';
import { acquaint, variantNamed } from './variants.js';

/** The server's score for a forced win. */
const WON = 10_000;

/** The shortest wait for a reply, in milliseconds, so that the eye can follow. */
export const PACE = 450;

/** @param {number} milliseconds */
export const wait = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

let queue = Promise.resolve(true);

/** @param {() => unknown} action */
export function inTurn(action) {
  queue = queue.then(action).then(() => true, (error) => {
    complain(error);
    return false;
  });
  return queue;
}

/**
 * Queues an action that is meant for the game on the board, and is dropped if that has gone.
 * @param {(sheet: Sheet) => unknown} action
 */
export function inGame(action) {
  const { id } = state.sheet;
  return inTurn(() => state.sheet.id === id && action(state.sheet));
}

/** A game that nobody has touched would only clutter the library. @param {Sheet} sheet */
export const isBlank = ({ revision, nodes, title, ending, variant, fen, puzzle }) =>
  revision === 0 && nodes.length === 1 && !nodes[0].comment && !title && !ending && (Boolean(puzzle) || fen === variantNamed(variant).start);

/** @param {Evaluation} [evaluation] */
function scoreOf(evaluation) {
  if (!evaluation) return undefined;
  const { centipawns, mate } = evaluation;
  if (mate) return { centipawns: Math.sign(mate) * WON, text: `#${mate}` };
  return { centipawns, text: `${centipawns < 0 ? '' : '+'}${(centipawns / 100).toFixed(2)}` };
}

/**
 * Returns what follows from a sheet and a cursor, keeping whatever has not changed.
 * @param {Sheet} sheet
 * @param {number} cursor
 * @param {boolean} sameGame
 * @returns {Partial<State>}
 */
function lineState(sheet, cursor, sameGame) {
  const line = lineThrough(sheet, cursor);
  const stays = (/** @type {number} */ id, /** @type {number} */ ply) => sameGame && state.line[ply] === id;
  const scores = line.map((id, ply) => scoreOf(sheet.nodes[id].eval) ?? (stays(id, ply) ? state.scores[ply] : undefined));
  const sameLine = line.length === state.line.length && line.every(stays);
  return { sheet, cursor, line, scores, ply: sheet.nodes[cursor].ply, record: sameLine ? state.record : gameAt(sheet, line.at(-1) ?? 0) };
}

/**
 * Shows a node of a sheet, and stores the sheet if it has changed.
 * @param {Sheet} sheet
 * @param {number} cursor
 * @param {Partial<State>} [changes] to the state; a view among them is that of the node
 * @param {boolean} [sameGame] false if the sheet does not come from the one on the board
 */
export async function present(sheet, cursor, changes = {}, sameGame = true) {
  const draft = changes.draft === undefined ? state.draft : changes.draft;
  const moves = !draft && (!sameGame || cursor !== state.cursor || Boolean(state.draft));
  const view = moves ? changes.view ?? await api.position(gameAt(sheet, cursor)) : state.view;
  const shown = moves ? { game: variantNamed(sheet.variant), selected: null, pending: null, message: null, hint: null, lines: [], proof: null } : {};

  const needsSaving = !isBlank(sheet) && (sameGame ? sheet !== state.sheet : sheet.revision === 0 || shelf.unsaved.has(sheet.id));
  const kept = needsSaving ? await shelf.save(sheet) : sheet;
  const copied = kept.id === sheet.id ? {} : { notice: { text: 'Another tab has changed this game, so you go on in a copy. Both are in the library.' } };
  update({ ...lineState(kept, cursor, sameGame), ...shown, ...changes, view, ...copied });
  if (needsSaving && !shelf.unsaved.has(kept.id)) await shelf.retry(kept.id);
}

/**
 * Changes the game on the board, and leaves the cursor where it is.
 * @param {(sheet: Sheet) => Sheet} edit
 */
export const change = (edit) => inGame((sheet) => present(edit(sheet), state.cursor));

/** Reports whether an engine or a clock would go on in a game. @param {Sheet} sheet */
export const wouldRun = (sheet) =>
  !outcome(sheet) && (playerAfter(sheet, sheet.tip).engine || Boolean(sheet.clock && sheet.tip));

/**
 * @param {Sheet} sheet
 * @param {Partial<State>} changes
 */
async function replace(sheet, changes) {
  await acquaint(sheet.variant);
  const left = state.sheet && state.sheet.id !== sheet.id && !isBlank(state.sheet) ? state.sheet : null;
  const { text = '', offers = [] } = changes.notice ?? {};
  /** @type {Notice | null} */
  let notice = changes.notice ?? null;
  if (left) notice = { text: `${text} “${titleOf(left)}” is kept in the library.`, offers: [...offers, ['Go back to it', () => reopen(left.id)]] };
  const flipped = sheet.players.white.engine && !sheet.players.black.engine;
  await present(sheet, changes.cursor ?? sheet.tip, { paused: wouldRun(sheet), flipped, premove: null, draft: null, ...changes, notice }, false);
}

/**
 * Puts another game on the board, and says where the last one is. Unless the changes say otherwise, nothing in it starts by itself.
 * @param {Sheet} sheet
 * @param {Partial<State>} [changes]
 */
export const open = (sheet, changes = {}) => inTurn(() => replace(sheet, changes));

/**
 * Opens a game from the library. Reading it is part of the action, so that a later one cannot overtake it while the disk is slow.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
export const reopen = (id) => inTurn(async () => {
  const { sheets: [sheet] } = await shelf.list(id);
  if (!sheet) throw new Error('That game is no longer in the library.');
  await replace(sheet, {});
});

/** Shows the node that choose makes of the present state. @param {() => number} choose */
export const goTo = (choose) => inGame((sheet) => present(sheet, choose()));

/** Shows the position of the present line at the ply that choose makes of the present one. @param {(ply: number) => number} choose */
export const step = (choose) => goTo(() => state.line[Math.max(0, Math.min(choose(state.ply), state.line.length - 1))]);

/** Reports whether a move after a node goes on with the game, and is no variation. @param {Sheet} sheet @param {number} id */
const continues = (sheet, id) => id === sheet.tip && !outcome(sheet);

/** Returns the milliseconds that the side to move has now, in a game with a clock. @param {Sheet} sheet */
export const timeLeft = (sheet) => (clockAt(sheet, sheet.tip, turnAfter(sheet, sheet.tip).color) ?? Infinity) - spent();

/**
 * Adds a legal move after a node. The cursor follows if it is there, and is not held.
 * @param {Sheet} sheet
 * @param {number} from
 * @param {string} move
 * @param {boolean} held
 */
export async function addMove(sheet, from, move, held) {
  const inPlay = continues(sheet, from);
  const left = inPlay && sheet.clock ? timeLeft(sheet) : undefined;
  if (left !== undefined && left <= 0) throw new Error('That move came too late.');
  const game = gameAt(sheet, from);
  const view = await api.position({ ...game, moves: [...game.moves, move] });
  let [next, id] = withMove(sheet, from, { move, san: view.last?.san ?? move, end: view.result });
  if (inPlay) {
    const clock = left && Math.round(left + (from === 0 ? 0 : sheet.clock?.increment ?? 0));
    next = { ...withNode(withPlace(next, id, 0), id, { clock, end: view.result }), tip: id, undone: [] };
  }
  const follows = state.cursor === from && !held;
  const stillThere = view.pieces.some(({ place, color }) => place === state.selected && color === view.turn);
  const byEngine = inPlay && playerAfter(sheet, from).engine;
  const selection = follows && stillThere && byEngine ? { selected: state.selected } : {};
  await present(next, follows ? id : state.cursor, { view, played: next.nodes[id], ...selection, ...(inPlay && !byEngine && { paused: false }) });
}

/** Plays a person's move in the position shown. Anywhere but at the end of a game that goes on, it begins a variation. @param {string} text */
export function play(text) {
  const { cursor, sheet: { id } } = state;
  return inTurn(async () => {
    const { sheet } = state;
    if (sheet.id !== id || state.cursor !== cursor || state.draft) throw new Error('The position changed before that move could be played.');
    if (continues(sheet, cursor) && sheet.players[state.view.turn].engine) {
      throw new Error('It is the engine’s turn. To try moves for its side, go back to an earlier position.');
    }
    const move = await api.checkMove(gameAt(sheet, cursor), text);
    await (isPosing(sheet) && cursor === sheet.tip ? answer(sheet, move) : addMove(sheet, cursor, move, false));
  });
}

/** Reports whether a sheet is a puzzle that has yet to be solved. @param {Sheet} sheet */
export const isPosing = (sheet) => Boolean(sheet.puzzle && !sheet.solved && !outcome(sheet)) && sheet.nodes[sheet.tip].ply % 2 === 0;

/**
 * Plays a move in a puzzle if it is right, and then the best defence.
 * @param {Sheet} sheet
 * @param {string} move or '' to have a right one played
 */
export async function answer(sheet, move) {
  const { line: [right, reply] } = await api.answer({ ...sheet.puzzle, ...gameAt(sheet, sheet.tip), move });
  if (!right) {
    update({ selected: null, pending: null });
    throw new Error(move ? 'That is not the move. Try another.' : 'Conjure finds no such win here.');
  }
  await addMove({ ...sheet, solved: !reply }, sheet.tip, right, false);
  if (!reply) return tell(move ? 'Solved.' : 'That was the solution.');
  await wait(PACE);
  await addMove(state.sheet, state.sheet.tip, reply, false);
  return tell(move ? 'Right. Go on.' : 'Go on from here.');
}
