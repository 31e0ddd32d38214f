// A picture of the board as it is shown.

import { byId } from './dom.js';

/** An image knows no style sheets, so these become attributes. */
const PAINT = [
  'fill', 'stroke', 'stroke-width', 'stroke-linecap', 'stroke-linejoin', 'stroke-dasharray', 'color', 'opacity', 'shape-rendering',
  'font-family', 'font-size', 'font-weight', 'letter-spacing', 'text-anchor', 'dominant-baseline',
];

/** In the board's units, each of which becomes a pixel. */
const MARGIN = 16;

function standaloneBoard() {
  const board = byId('board');
  const copy = /** @type {SVGSVGElement} */ (board.cloneNode(true));
  const originals = board.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, i) => {
    const style = getComputedStyle(originals[i]);
    for (const name of PAINT) element.setAttribute(name, style.getPropertyValue(name).replace(/url\("[^#]*#/, 'url("#'));
  });
  for (const layer of copy.querySelectorAll('#places, #targets, .mark.selected')) layer.remove();
  copy.prepend(document.querySelector('.sprites defs')?.cloneNode(true) ?? '');
  const { width, height } = copy.viewBox.baseVal;
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
}

/** Resolves to a PNG. */
export async function picture() {
  const image = new Image();
  image.src = URL.createObjectURL(standaloneBoard());
  await image.decode();
  const canvas = new OffscreenCanvas(image.width + 2 * MARGIN, image.height + 2 * MARGIN);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.fillStyle = getComputedStyle(document.body).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, MARGIN, MARGIN);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
