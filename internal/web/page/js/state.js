// What the page knows. Values are replaced through update, never changed in place.

export const state = {
  games: [], // the variants, as the server describes them
  game: null, // the variant on the board
  record: null, // { variant, fen, moves, tags, comments, result }
  replaced: null, // the record that a new game pushed aside, for Undo
  ply: 0, // how many of the record's moves the board shows
  view: null, // the server's account of that position

  mode: 'white', // the sides that people play: white, black, both or neither
  level: 3,
  paused: false, // the engine has been told to wait
  flipped: false,
  analysing: false,

  selected: null, // the name of a square, or of a slot beside the board
  pending: null, // { moves, kind }: a move that still lacks its summon or promotion
  message: null, // { text, alarm }: the answer to the user's last action
  hint: null, // a move
  lines: [], // the best lines in the position shown
  scores: [], // by ply, with gaps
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

export const tell = (text) => update({ message: { text } });

/** Shows an error, unless it only says that the page gave up a request. */
export function complain(error) {
  if (error.name !== 'AbortError') update({ message: { text: error.message, alarm: true } });
}

export const isHuman = (color) => state.mode === color || state.mode === 'both';

export const atEnd = () => state.ply === state.record.moves.length;

export const humanToMove = () => !state.view.result && isHuman(state.view.turn);

export const engineToMove = () => !state.view.result && !isHuman(state.view.turn) && atEnd();

export const pieceAt = (place) => state.view.pieces.find((piece) => piece.place === place);

/** Returns the game up to a ply, as the server takes it. */
export function gameUpTo(ply) {
  const { variant, fen, moves } = state.record;
  return { variant, fen, moves: moves.slice(0, ply) };
}
