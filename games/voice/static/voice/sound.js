// Playing a voice, and telling when it speaks.

const SPEECH = 0.015; // the level, as a root mean square, above which someone is speaking
const LINGER = 600; // ms for which they still count as speaking, so that the ring does not blink between words

const samples = new Float32Array(2048);
let context = null;

/** Browsers may hold sound back until a tap, so every tap calls this again. */
export function wakeSound(changed) {
  context ??= Object.assign(new AudioContext(), { onstatechange: changed });
  if (context.state !== "running") context.resume().catch(() => {});
}

export function restSound() {
  context?.close();
  context = null;
}

export class Meter {
  #analyser = new AnalyserNode(context, { fftSize: samples.length });
  #spokeAt = -Infinity;

  constructor(stream) {
    this.source = context.createMediaStreamSource(stream);
    this.source.connect(this.#analyser);
  }

  get speaking() {
    this.#analyser.getFloatTimeDomainData(samples);
    const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
    if (power > SPEECH * SPEECH) this.#spokeAt = performance.now();
    return performance.now() - this.#spokeAt < LINGER;
  }
}

/** Another player's voice. It goes through an <audio>, which is what every browser's echo canceller hears. */
export class Speaker {
  blocked = false;
  #audio = document.createElement("audio");
  #gain = null;

  constructor(track, changed) {
    this.track = track;
    this.changed = changed;
    this.#audio.srcObject = new MediaStream([track]);
    this.meter = new Meter(this.#audio.srcObject);
    this.#audio.onpause = () => this.play(); // as after a phone call
    document.body.append(this.#audio);
    this.play(); // while it is not muted, to learn whether the browser will let it be heard
    this.volume = 0;
  }

  play() {
    if (!this.#audio.paused) return;
    this.blocked = false;
    this.#audio.play().catch(({ name }) => {
      this.blocked = name === "NotAllowedError";
      this.changed();
    });
  }

  set volume(volume) {
    this.track.enabled = volume > 0;
    this.#audio.volume = volume || 1;
    // iOS keeps an element at full volume, so there a lowered voice goes through Web Audio in its place.
    const detour = volume > 0 && volume < 1 && context.state === "running" && this.#isVolumeLocked();
    this.#audio.muted = detour || volume === 0; // Chromium overlooks a track that was disabled before it began
    if (detour && !this.#gain) {
      this.#gain = new GainNode(context);
      this.meter.source.connect(this.#gain).connect(context.destination);
    }
    if (this.#gain) this.#gain.gain.value = detour ? volume : 0;
  }

  #isVolumeLocked() {
    return this.#audio.volume === 1 || (CSS.supports("selector(:volume-locked)") && this.#audio.matches(":volume-locked"));
  }

  close() {
    this.meter.source.disconnect();
    this.#gain?.disconnect();
    this.#audio.onpause = this.#audio.srcObject = null;
    this.#audio.remove();
  }
}
