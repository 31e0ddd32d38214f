// The bar under the board: what is going on, and the choices that it calls for.

import { placeElement } from './board.js';
import { byId, capitalised, html, onClick, show } from './dom.js';
import { play } from './game.js';
import { portrait } from './pieces.js';
import { cancel, summonsOffered } from './selection.js';
import { atEnd, engineToMove, humanToMove, pieceAt, state, update, watch } from './state.js';

export function init() {
  watch(['view', 'mode', 'paused', 'selected', 'pending', 'message'], drawText);
  watch(['view', 'mode', 'pending'], drawChoices);
  watch(['view', 'mode', 'paused'], drawPause);
  onClick('pause', () => update({ paused: !state.paused, message: null }));
}

function drawText() {
  const { view, message, pending } = state;
  show('headline', headline());
  show('detail', message?.text ?? detail());
  byId('prompt').className = message?.alarm ? 'alarm' : pending || view.result || view.notices.length ? 'notable' : '';
}

function headline() {
  const { view, pending, mode, paused } = state;
  const side = capitalised(view.turn);
  if (pending) return pending.kind ? `Place the ${pending.kind}.` : 'Promote the pawn.';
  if (view.result) return view.result.text;
  if (engineToMove()) return paused ? 'Paused.' : `Conjure is thinking for ${side}…`;
  return mode === view.turn && atEnd() ? 'Your move.' : `${side} to move.`;
}

function detail() {
  const { view, pending, selected } = state;
  if (pending) return pending.kind ? 'Choose a marked square.' : '';
  if (selected) return `${pieceAt(selected).label}.`;
  return [...view.notices, atEnd() ? '' : 'This is an earlier position.'].join(' ').trim();
}

function drawChoices() {
  const choices = byId('choices');
  const byKeyboard = document.querySelector('#places :focus-visible, #choices :focus-visible');
  const { pending, view } = state;
  choices.classList.toggle('floating', Boolean(pending && !pending.kind));
  show('choices', !pending ? passChoice() : pending.kind ? summonChoices(pending) : promotionChoices(pending));
  if (!byKeyboard) return;
  if (pending && !pending.kind) choices.firstChild.focus();
  else if (!byKeyboard.isConnected) {
    const place = pending ? summonsOffered()[0].summonSquare : view.last?.to;
    (placeElement(place) ?? byId('places').firstChild).focus();
  }
}

function drawPause() {
  byId('pause').hidden = !engineToMove() || (!state.paused && state.mode !== 'neither');
  byId('pause').textContent = state.paused ? 'Resume' : 'Pause';
}

function passChoice() {
  const pass = humanToMove() && state.view.moves.find(({ from }) => !from);
  return pass && button('pass', 'Pass', () => play(pass.text), 'primary');
}

function summonChoices({ moves, kind: chosen }) {
  const kinds = [...new Set(moves.map(({ summon }) => summon).filter(Boolean))];
  const declined = moves.find(({ summon }) => !summon);
  return [
    kinds.length > 1 && kinds.map((kind) => kindButton(kind, () => update({ pending: { moves, kind } }), kind === chosen)),
    declined && button('decline', 'No summon', () => play(declined.text)),
    button('cancel', 'Cancel', cancel, 'quiet'),
  ];
}

function promotionChoices({ moves }) {
  return [moves.map(({ promotion, text }) => kindButton(promotion, () => play(text))), button('cancel', 'Cancel', cancel, 'quiet')];
}

const button = (id, text, click, classes = '') => html('button', { id, class: classes, click }, text);

function kindButton(kind, click, pressed = false) {
  const attributes = { class: 'kind', 'data-kind': kind, 'aria-label': kind, title: kind, 'aria-pressed': pressed, click };
  return html('button', attributes, portrait(state.view.turn, kind));
}
