// The actions that change the game or the position shown. They run one at a
// time, in order, and each resolves to whether it worked.

import * as api from './api.js';
import { complain, gameUpTo, isHuman, state, update } from './state.js';

let queue = Promise.resolve();

function inTurn(action) {
  queue = queue.then(action).then(() => true, (error) => {
    complain(error);
    return false;
  });
  return queue;
}

/** Puts a record on the board, together with any other changes to the state. */
async function present(record, ply, changes = {}) {
  const { variant, fen, moves } = record;
  const view = await api.position({ variant, fen, moves }, ply);
  const game = state.games.find(({ name }) => name === view.variant);
  update({ game, record, ply, view, selected: null, pending: null, message: null, hint: null, lines: [], ...changes });
}

/** Replaces the game, and shows it at its end or at a given ply. */
export function open(record, changes = {}) {
  return inTurn(() => {
    const replaced = state.record?.moves.length ? state.record : state.replaced;
    return present(record, changes.ply ?? record.moves.length, { replaced, scores: [], paused: false, ...changes });
  });
}

export const newGame = (variant, fen = '') => open({ variant, fen, moves: [] });

/** Plays a move in the position shown, in place of any moves that followed it. */
export function play(text) {
  const { view } = state;
  return inTurn(async () => {
    if (state.view !== view) return; // the move was meant for a position that has gone
    const { ply } = state;
    const move = await api.checkMove(gameUpTo(ply), text);
    if (state.mode === 'both' && move === state.record.moves[ply]) return present(state.record, ply + 1);
    const kept = shortened(ply);
    await present({ ...kept, moves: [...kept.moves, move] }, ply + 1, { scores: state.scores.slice(0, ply + 1) });
  });
}

/** Shows the position at the ply that choose makes of the present one. */
export function step(choose) {
  return inTurn(async () => {
    const ply = Math.max(0, Math.min(choose(state.ply), state.record.moves.length));
    if (ply !== state.ply) await present(state.record, ply);
  });
}

/** Takes back the last move that a person made; before the first, it brings back the game that was replaced. */
export function undo() {
  return inTurn(async () => {
    const { replaced, mode, scores } = state;
    const ply = undoPly();
    const paused = mode === 'neither';
    if (ply >= 0) await present(shortened(ply), ply, { paused, scores: scores.slice(0, ply + 1) });
    else if (replaced) await present(replaced, replaced.moves.length, { paused, replaced: null, scores: [] });
  });
}

export const canUndo = () => undoPly() >= 0 || Boolean(state.replaced);

const undoPly = () => state.view.history.findLastIndex(({ color }) => state.mode === 'neither' || isHuman(color));

/** Returns the record cut at a ply, without what its file said of the ending. */
function shortened(ply) {
  const { tags = [], comments = [] } = state.record;
  const stillTrue = tags.filter(({ name }) => !['Termination', 'Reason', 'PlyCount'].includes(name));
  return { ...gameUpTo(ply), comments: comments.slice(0, ply + 1), tags: stillTrue };
}
