// Live analysis: one search at a time, for the position shown and for the gaps in the graph.

import * as api from './api.js';
import { complain, gameUpTo, state, update, watch } from './state.js';

export const LINES = 3;

// Search times, in milliseconds.
const GLANCE = 300;
const GRAPH_POINT = 50;
const STUDY = 10_000;

let running = new AbortController();

export function init() {
  watch(['view', 'record', 'analysing'], restart);
  document.addEventListener('visibilitychange', restart);
}

function restart() {
  running.abort();
  running = new AbortController();
  if (state.analysing && !state.draft && !document.hidden) analyse(running.signal).catch(complain);
  else update({ lines: [], proof: null });
}

async function analyse(signal) {
  const onProof = (line) => line.proved && update({ proof: line });
  if (state.game.book) await api.search({ ...gameUpTo(state.ply), book: true, milliseconds: 1 }, signal, onProof);
  await findLines(GLANCE, signal);
  for (let ply = state.record.moves.length; ply >= 0; ply--) {
    if (state.scores[ply]) continue;
    let score;
    await api.search({ ...gameUpTo(ply), milliseconds: GRAPH_POINT }, signal, (line) => { score = line.score; });
    update({ scores: withItem(state.scores, ply, score) });
  }
  await findLines(STUDY, signal);
}

function findLines(milliseconds, signal) {
  const { ply } = state;
  return api.search({ ...gameUpTo(ply), lines: LINES, milliseconds }, signal, (line) => {
    const index = line.rank - 1;
    if (line.depth < state.lines[index]?.depth) return; // the longer search has not caught up yet
    const scores = index === 0 ? withItem(state.scores, ply, line.score) : state.scores;
    update({ lines: withItem(state.lines, index, line), scores });
  });
}

const withItem = (list, index, item) => Object.assign(list.slice(), { [index]: item });
