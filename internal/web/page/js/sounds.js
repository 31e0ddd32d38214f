// A sound for each move, made on the spot.

import { byId, onClick } from './dom.js';
import { recall, remember } from './preferences.js';
import { state, watch } from './state.js';

/** Pitches in hertz, one after the other. */
const TUNES = { move: [330], capture: [247, 196], check: [440, 554], end: [392, 494, 587] };

let muted = recall('muted', false);
/** @type {AudioContext | null} */
let audio = null;

export function init() {
  const draw = () => {
    byId('mute').setAttribute('aria-pressed', String(muted));
    byId('mute').querySelector('use')?.setAttribute('href', muted ? '#icon-muted' : '#icon-sound');
  };
  onClick('mute', () => {
    muted = !muted;
    remember('muted', muted);
    draw();
  });
  draw();
  watch(['played'], () => {
    // Browsers keep a page silent until it has been touched.
    if (state.played && !muted && navigator.userActivation.hasBeenActive) sound(tuneOf(state.played));
  });
}

/** @param {SheetNode} node */
function tuneOf({ san, end }) {
  if (end) return TUNES.end;
  if (san.endsWith('+')) return TUNES.check;
  return san.includes('x') ? TUNES.capture : TUNES.move;
}

/** @param {number[]} pitches */
function sound(pitches) {
  const [gap, length] = [0.08, 0.12]; // seconds
  audio ??= new AudioContext();
  for (const [i, frequency] of pitches.entries()) {
    const start = audio.currentTime + i * gap;
    const [tone, volume] = [new OscillatorNode(audio, { type: 'triangle', frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
