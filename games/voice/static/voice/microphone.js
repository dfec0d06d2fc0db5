// The microphone, and the name of what went wrong when there is none to be had.

import { Meter } from "./sound.js";

const CLEAN = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };
const TROUBLES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "no-microphone" };

export class Microphone {
  track = null;
  meter = null;
  #request = null;

  /** `ended()` runs if the device is unplugged or taken away, and `changed()` as the system mutes or unmutes it. */
  constructor(ended, changed) {
    this.ended = ended;
    this.changed = changed;
  }

  get asking() {
    return this.#request !== null;
  }

  /** Resolves to the trouble, if there is any. The track starts silent. */
  async open() {
    if (this.track || this.asking) return null;
    if (!navigator.mediaDevices) return isSecureContext ? "no-microphone" : "insecure";
    const request = (this.#request = navigator.mediaDevices.getUserMedia({ audio: CLEAN }));
    const [{ value: stream, reason }] = await Promise.allSettled([request]);
    const [track] = stream?.getTracks() ?? [];
    if (request !== this.#request) return track?.stop(); // they left while the browser was asking
    this.#request = null;
    if (!track) return TROUBLES[reason.name] ?? "busy";
    track.enabled = false;
    track.onmute = track.onunmute = () => this.changed();
    track.onended = () => {
      this.close();
      this.ended();
    };
    this.track = track;
    this.meter = new Meter(stream);
    return null;
  }

  close() {
    this.track?.stop();
    this.meter?.source.disconnect();
    this.track = this.meter = this.#request = null;
  }
}
