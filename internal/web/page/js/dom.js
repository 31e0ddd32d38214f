// Building elements. Strings become text nodes, so nothing is ever read as markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Replaces the children of the element with an id. Lists are flattened, and empty values left out. */
export const show = (id, ...children) => byId(id).replaceChildren(...present(children));

/** Calls an action, without arguments, when the element with an id is clicked. */
export const onClick = (id, action) => byId(id).addEventListener('click', () => action());

/** Calls an action in place of submitting the form with an id. */
export function onSubmit(id, action) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const present = (children) => children.flat(Infinity).filter(Boolean);

function fill(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}
