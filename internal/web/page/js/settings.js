// The choice of game, players and level, and the rules that go with the game.

import { byId, html, onClick, show } from './dom.js';
import { newGame } from './game.js';
import { state, update, watch } from './state.js';

export function init(maxLevel) {
  const [variant, mode, level] = ['variant', 'mode', 'level'].map(byId);
  show('variant', state.games.map(({ name, title }) => html('option', { value: name }, title)));
  level.max = maxLevel;
  variant.addEventListener('change', () => newGame(variant.value).then(drawGame));
  mode.addEventListener('change', () => setMode(mode.value));
  level.addEventListener('input', () => update({ level: level.valueAsNumber }));
  onClick('new-game', () => newGame(state.game.name));
  onClick('flip', () => update({ flipped: !state.flipped }));
  watch(['game'], drawGame);
  watch(['game', 'mode', 'level'], () => {
    mode.value = state.mode;
    level.value = byId('level-number').value = state.level;
  });
}

/** Someone who plays one side sits behind it. */
function setMode(mode) {
  const flipped = { white: false, black: true }[mode] ?? state.flipped;
  update({ mode, flipped, paused: false, selected: null, pending: null });
}

function drawGame() {
  const { name, title, rules } = state.game;
  byId('variant').value = name;
  document.title = `${title} · Conjure`;
  show('rules-title', `How to play ${title}`);
  show('rules-list', rules.map((rule) => html('li', {}, rule)));
}
