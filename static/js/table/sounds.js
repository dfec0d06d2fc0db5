// Sounds are made on the spot, so there is nothing to download.

const wanted = () => ["cardSounds", "turnSound", "spokenCalls"].some(preferences.get);

// Opening the device is slow, so it is done while the socket connects, not under the first tap.
let audio = null;
setTimeout(() => wanted() && (audio ??= new AudioContext()));
let noise;

// Browsers allow sound only after a tap.
function unlock() {
  if (wanted() && (audio ??= new AudioContext()).state !== "running") audio.resume();
}
addEventListener("click", unlock, true);
addEventListener("keydown", unlock, true);

const SOUNDS = {
  card: (at) => flick(at, 1900, 0.5),
  deal: (at) => [0, 1, 2, 3, 4].forEach((n) => flick(at + 0.075 * n, 2800, 0.25)),
  turn: (at) => [587, 784].forEach((pitch, n) => pluck(at + 0.11 * n, pitch, 0.16)),
  fanfare: (at) => [294, 311, 370, 392, 440, 587].forEach((pitch, n) => pluck(at + 0.1 * n, pitch, 0.18)), // in Hijaz
};

export function sound(name, delay = 0) {
  if (audio?.state !== "running" || !preferences.get(name === "turn" ? "turnSound" : "cardSounds")) return;
  setTimeout(() => SOUNDS[name](audio.currentTime + delay / 1000)); // not in the task that draws the move
}

/** A call's own few notes. */
export function tune(pitches) {
  if (audio?.state === "running") pitches.forEach((pitch, n) => pluck(audio.currentTime + 0.09 * n, pitch, 0.1));
}

function flick(at, pitch, volume) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch })).connect(fading(at, volume, 0.09));
  source.start(at);
}

function pluck(at, pitch, volume) {
  const string = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  string.connect(fading(at, volume, 0.45));
  string.start(at);
  string.stop(at + 0.45);
}

function fading(at, volume, seconds) {
  const fader = new GainNode(audio);
  fader.gain.setValueAtTime(volume, at);
  fader.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  fader.connect(audio.destination);
  return fader;
}
