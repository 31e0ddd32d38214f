// The variants that the page knows. A derived one goes by its definition, so that a stored game
// keeps its rules when the variants file changes or is left out.

import * as api from './api.js';
import { html } from './dom.js';
import { state, update } from './state.js';

/** @param {Variant} variant */
export const byDefinition = (variant) => ({ ...variant, name: variant.definition });

/** Returns the name that a definition begins with. @param {string} definition */
export const shortName = (definition) => definition.split(':')[0];

/** @param {string} name */
const find = (name) => state.games.find((game) => game.name === name) ?? state.games.find((game) => shortName(game.name) === name);

/** @param {string} name */
export function variantNamed(name) {
  const variant = find(name);
  if (!variant) throw new Error(`That is a game of “${shortName(name)}”, which this Conjure does not know.`);
  return variant;
}

/** Makes a variant known, if its definition allows, and resolves to it. @param {string} name */
export async function acquaint(name) {
  if (find(name) || !name.includes(':')) return variantNamed(name);
  const variant = byDefinition(await api.variant(name));
  if (find(shortName(name))) variant.title += ', with other rules';
  if (!find(variant.name)) update({ games: [...state.games, variant] });
  return variantNamed(variant.name);
}

export const variantOptions = () => state.games.map(({ name, title }) => html('option', { value: name }, title));
