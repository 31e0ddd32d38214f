// The record of the game: players, moves and result, with the ways to step through it and to type a move.

import { byId, html, onClick, onSubmit, show } from './dom.js';
import { canUndo, play, step, undo } from './game.js';
import { atEnd, complain, isHuman, state, watch } from './state.js';

export const tagValue = ({ tags = [] }, name) => tags.find((tag) => tag.name === name)?.value;

export const playerName = (color) => (isHuman(color) ? 'Player' : `Conjure, level ${state.level}`);

export function init() {
  onClick('first', () => step(() => 0));
  onClick('back', () => step((ply) => ply - 1));
  onClick('forward', () => step((ply) => ply + 1));
  onClick('last', () => step(() => Infinity));
  onClick('undo', undo);
  onSubmit('move-form', playTyped);
  watch(['record'], drawMoves);
  watch(['record', 'mode', 'level'], drawNames);
  watch(['view', 'mode'], drawCursor);
  new ResizeObserver(scrollToCursor).observe(byId('moves'));
}

async function playTyped() {
  const input = byId('move-text');
  const text = input.value;
  if (!text.trim()) return;
  if (!state.view.result && !isHuman(state.view.turn)) complain(new Error('The engine plays this side.'));
  else if ((await play(text)) && input.value === text) input.value = '';
}

function drawNames() {
  show('white-name', tagValue(state.record, 'White') ?? playerName('white'));
  show('black-name', tagValue(state.record, 'Black') ?? playerName('black'));
}

function drawMoves() {
  show('moves', state.view.history.map(({ number, color, san }, i) => [
    (color === 'white' || i === 0) && html('span', {}, String(number)),
    html('button', { class: color, tabindex: -1, click: () => step(() => i + 1) }, san),
  ]));
}

function drawCursor() {
  const { ply, record, view } = state;
  const list = byId('moves');
  const current = list.querySelectorAll('button')[ply - 1];
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'step');
  show('comment', record.comments?.[ply]);
  show('result', atEnd() && outcome());
  scrollToCursor();
  byId('first').disabled = byId('back').disabled = ply === 0;
  byId('last').disabled = byId('forward').disabled = atEnd();
  byId('undo').disabled = !canUndo();
  byId('move-text').placeholder = view.moves.length ? `Type a move: ${view.moves[0].san}` : 'Type a move';
}

function scrollToCursor() {
  const list = byId('moves');
  const current = list.querySelector('[aria-current]');
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

/** A game from a file may have ended off the board: on time, or by agreement. */
function outcome() {
  const { view, record } = state;
  if (view.result) return `${view.result.score} · ${view.result.reason}`;
  return record.result && [record.result, tagValue(record, 'Reason') ?? tagValue(record, 'Termination')].filter(Boolean).join(' · ');
}
