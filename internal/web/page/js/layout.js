// Where squares and slots lie, in the units of the board's SVG.

export const SQUARE = 100;
export const FRAME = 26;
const GAP = 10;

const trays = { reserve: reserveBox, lineup: lineupBox, hand: handBox };

/** Returns a box { x, y, width, height } for the name of every place, and the bounds of them all. */
export function layOut(game, flipped) {
  const size = { width: game.files * SQUARE, height: game.ranks * SQUARE };
  const boxes = new Map();
  for (const { name, file, rank } of game.squares) {
    const box = { x: file * SQUARE, y: size.height - (rank + 1) * SQUARE, width: SQUARE, height: SQUARE };
    boxes.set(name, flipped ? opposite(box, size) : box);
  }
  for (const slot of game.slots) {
    const near = (slot.color === 'white') !== flipped;
    boxes.set(slot.name, trays[game.tray](slot, size, near, flipped, game.slots.length / 2));
  }
  const all = [...boxes.values()];
  const top = Math.min(-FRAME, ...all.map(({ y }) => y));
  const bounds = { x: -FRAME, y: top, width: size.width + 2 * FRAME, height: size.height - 2 * top };
  return { boxes, bounds };
}

export const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export const grown = ({ x, y, width, height }, by) => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });

const acrossFiles = (box, size) => ({ ...box, x: size.width - box.x - box.width });
const acrossRanks = (box, size) => ({ ...box, y: size.height - box.y - box.height });
const opposite = (box, size) => acrossFiles(acrossRanks(box, size), size);

/** A reserve piece waits in line with the file of its home. */
function reserveBox({ column, row }, size, near, flipped) {
  const height = 68;
  const box = { x: column * SQUARE, y: size.height + FRAME + GAP + row * height, width: SQUARE, height };
  const filed = flipped ? acrossFiles(box, size) : box;
  return near ? filed : acrossRanks(filed, size);
}

/** A lineup reads from left to right. */
function lineupBox({ column }, size, near, flipped, length) {
  const width = (size.width + 2 * FRAME) / length;
  const box = { x: column * width - FRAME, y: size.height + FRAME + GAP, width, height: width * 1.2 };
  return near ? box : acrossRanks(box, size);
}

/** A hand fills a corner that the diamond leaves free: three slots, and two above them. */
function handBox({ column }, size, near) {
  const side = 90;
  const x = size.width + FRAME - side * (1 + (column % 3));
  const y = size.height + FRAME - side * (1 + Math.floor(column / 3));
  const box = { x, y, width: side, height: side };
  return near ? box : opposite(box, size);
}
