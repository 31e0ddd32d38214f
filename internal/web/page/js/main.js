// Starts the page. Each module watches the part of the state that it shows or acts on.

import * as analysis from './analysis.js';
import * as api from './api.js';
import * as board from './board.js';
import { show } from './dom.js';
import * as files from './files.js';
import * as findings from './findings.js';
import { newGame, open } from './game.js';
import * as keyboard from './keyboard.js';
import * as movelist from './movelist.js';
import * as opponent from './opponent.js';
import { loadSprites } from './pieces.js';
import * as pointer from './pointer.js';
import * as prompt from './prompt.js';
import * as settings from './settings.js';
import { announce, state, update } from './state.js';
import * as storage from './storage.js';
import * as theme from './theme.js';

async function start() {
  theme.init();
  const [{ games, variant, maxLevel }] = await Promise.all([api.setup(), loadSprites()]);
  update({ games });

  // The game comes first, since everything that watches the state expects one.
  const kept = storage.recall();
  const restored = kept?.record && (await open(kept.record, kept));
  if (!restored && !(await newGame(variant))) throw new Error(state.message.text);

  settings.init(maxLevel);
  for (const part of [board, pointer, keyboard, prompt, movelist, findings, files, storage, opponent, analysis]) part.init();
  announce();
}

start().catch((error) => show('headline', error.message));
