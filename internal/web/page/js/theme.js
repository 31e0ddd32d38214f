// Light or dark: the system's choice until the user makes one.

import { onClick } from './dom.js';

const KEY = 'conjure-theme';

export function init() {
  const { dataset } = document.documentElement;
  onClick('theme', () => {
    const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = dark ? 'light' : 'dark';
    ifAllowed(() => localStorage.setItem(KEY, dataset.theme));
  });
  ifAllowed(() => { dataset.theme = localStorage.getItem(KEY) ?? ''; });
}

function ifAllowed(useStorage) {
  try {
    useStorage();
  } catch {
    // Without storage the choice lasts until the next reload.
  }
}
