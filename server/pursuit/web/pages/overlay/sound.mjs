// A heartbeat that follows the danger, and a sting for each kind of banner. All of it is made by oscillators.

/**
 * @typedef {object} Note
 * @property {number} hertz
 * @property {number} seconds
 * @property {number} [to] The pitch that it slides to.
 * @property {number} [at] Seconds from now.
 * @property {number} [gain]
 * @property {OscillatorType} [wave]
 */

const VOLUME = 0.6;
const CALM_BPM = 48;
const FRANTIC_BPM = 150;
const ATTACK_SECONDS = 0.012;
const SILENT = 0.0001;

const arpeggio = (/** @type {number[]} */ pitches, /** @type {number} */ seconds) =>
  pitches.map((hertz, index) => /** @type {Note} */ ({ hertz, seconds, at: index * 0.09, wave: "triangle" }));
const cluster = (/** @type {number[]} */ pitches, /** @type {number} */ seconds, /** @type {number} */ slide) =>
  pitches.map((hertz) => /** @type {Note} */ ({ hertz, seconds, to: hertz * slide, wave: "sawtooth", gain: 0.08 }));
/** @type {Note} */
const THUD = { hertz: 150, to: 40, seconds: 0.35, gain: 0.7 };

/** @type {Record<string, Note[]>} By a banner's look. */
const STINGS = {
  run: cluster([110, 116.5, 165], 0.9, 2),
  hazard: [{ ...THUD, gain: 0.4 }],
  wound: [THUD, ...cluster([311, 330], 0.3, 0.6)],
  slip: arpeggio([440, 659], 0.3),
  stunt: arpeggio([587, 740, 880, 1175], 0.5),
  fumble: [...arpeggio([587, 523, 415], 0.3), { hertz: 311, to: 196, seconds: 0.7, at: 0.27, wave: "triangle" }],
  dawn: arpeggio([262, 330, 392, 523, 659], 1.6),
  grab: [THUD, ...cluster([880, 932, 1245], 0.7, 1.12)],
  doom: [THUD, ...cluster([55, 78, 110], 2.2, 0.8)],
};

/** @type {AudioContext | undefined} It exists only while the sound is on. */
let context;
let danger = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {boolean} on
 * @param {number} level The danger, from 0 to 1. At 0 the heart is not heard.
 */
export function setSound(on, level) {
  danger = level;
  if (on) context ??= new AudioContext();
  else {
    context?.close();
    context = undefined;
  }
  if (timer === undefined) beat();
}

/** @param {string} look */
export function sting(look) {
  for (const note of STINGS[look] ?? []) play(note);
}

/** Plays one double beat, and sets the next by the danger as it is now. */
function beat() {
  timer = undefined;
  if (!context || !danger) return;
  const seconds = 60 / (CALM_BPM + (FRANTIC_BPM - CALM_BPM) * danger ** 2);
  const gain = 0.2 + 0.6 * danger;
  play({ hertz: 85, to: 42, seconds: 0.18, gain, wave: "triangle" });
  play({ hertz: 70, to: 38, seconds: 0.16, gain: gain * 0.7, wave: "triangle", at: Math.min(0.26, seconds * 0.36) });
  timer = setTimeout(beat, seconds * 1000);
}

/** @param {Note} note */
function play({ hertz, seconds, to = hertz, at = 0, gain = 0.2, wave = "sine" }) {
  // A browser that is waiting for a click would save notes up, and then play them all at once.
  if (context?.state !== "running") return;
  const start = context.currentTime + at;
  const oscillator = new OscillatorNode(context, { type: wave });
  oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(to, start + seconds);
  const envelope = new GainNode(context);
  envelope.gain
    .setValueAtTime(SILENT, start)
    .linearRampToValueAtTime(gain * VOLUME, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENT, start + seconds);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

// OBS plays sound unasked, but an ordinary browser waits for a click.
addEventListener("click", () => context?.resume());
