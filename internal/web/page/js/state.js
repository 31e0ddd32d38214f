// What the page knows. Values are replaced through update, never changed in place.

import { outcome } from './sheet.js';

export const state = {
  games: [], // the variants, as the server describes them
  game: null, // the variant on the board
  maxLevel: 0,
  sheet: null, // the game, as the library keeps it
  cursor: 0, // the node that the board shows
  line: [], // the nodes from the start, through the cursor, to the end of its variation
  record: null, // { variant, fen, moves } of that line
  ply: 0, // how many of the record's moves the board shows
  view: null, // the server's account of that position

  paused: false, // the engine and the clocks have been told to wait
  covered: false, // a dialog is open
  offline: false, // the server did not answer the last request
  flipped: false,
  analysing: false,

  selected: null, // the name of a square, or of a slot beside the board
  pending: null, // { moves, kind }: a move that still lacks its summon or promotion
  premove: null, // { from, to } or { text }: chosen while the engine thinks
  played: null, // the node of the last move that was made
  message: null, // { text, alarm }: the answer to the user's last action
  notice: null, // { text, offers, question }: said beside the board
  storageFault: '',
  hint: null, // a move
  lines: [], // the best lines in the position shown
  proof: null, // the line by which it is proved to be won
  scores: [], // by ply, with gaps

  draft: null, // the position in the editor, while that is open
  tool: 'move', // or erase, turn, or a colour and a kind
  passed: [], // the squares that could be the draft's en-passant square
  problem: '', // why the draft is impossible
};

const watchers = [];

/** Calls react after every update that changes one of the keys. */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** Makes every watcher react, as if everything had changed. */
export const announce = () => watchers.forEach(({ react }) => react());

// Requests are numbered as the user makes them.
let lastAsked = 0;
let lastAnswered = 0;

/** Returns what answers a request that takes time, or clears its answer. It leaves the answer to a later request on the screen. */
export function answerer() {
  const request = ++lastAsked;
  return (text, alarm = false) => {
    if (state.message && request < lastAnswered) return;
    lastAnswered = request;
    update({ message: text ? { text, alarm } : null });
  };
}

export const tell = (text) => answerer()(text);

/** Shows an error, unless it only says that the page gave up a request. */
export function complain(error) {
  if (error.name !== 'AbortError') answerer()(error.message, true);
}

export const isHuman = (color) => !state.sheet.players[color].engine;

export const atEnd = () => state.cursor === state.sheet.tip;

/** Reports whether the board shows the end of a game that goes on. Anywhere else a person may move for either side. */
export const isPlaying = () => atEnd() && !outcome(state.sheet) && !state.view.result && !state.draft;

export const engineToMove = () => isPlaying() && !isHuman(state.view.turn);

export const humanToMove = () => !state.view.result && !state.draft && !engineToMove();

export const pieceAt = (place) => state.view.pieces.find((piece) => piece.place === place);

/** Returns the game up to a ply, as the server takes it. */
export function gameUpTo(ply) {
  return { ...state.record, moves: state.record.moves.slice(0, ply) };
}
