// The connection to one other player. One end always calls, and mends any fault by calling afresh, so offers
// never cross and nothing is renegotiated.

import { Speaker } from "./sound.js";

const TIMEOUTS = [10_000, 15_000, 30_000]; // ms for each attempt in a row
const WOBBLE = 2500; // ms in which a link that has gone quiet may come back by itself

export class Link {
  state = "connecting"; // or "connected", or "failed" once an attempt has come to nothing
  speaker = null;
  #connection = null;
  #sender = null;
  #track = null;
  #attempt = 0;
  #failures = 0;
  #timer;

  /** `signal(message)` reaches the other end, and `ice()` gives the configuration as it now is. */
  constructor({ calls, signal, ice, changed }) {
    Object.assign(this, { calls, signal, ice, changed });
    this.#begin();
  }

  /** What this end sends: a microphone's track, or null. */
  set track(track) {
    this.#track = track;
    if (this.#sender && this.#sender.track !== track) this.#sender.replaceTrack(track).catch(() => {});
  }

  // Whatever fails in here, be it the other end's nonsense or a connection just closed, the timer tries again.
  take({ attempt, kind, text }) {
    if (kind === "offer" && !this.calls) this.#answer(attempt, text).catch(() => {});
    if (attempt !== this.#attempt || !this.#connection) return;
    if (kind === "answer") this.#connection.setRemoteDescription({ type: kind, sdp: text }).catch(() => {});
    if (kind === "candidate") this.#connection.addIceCandidate({ candidate: text, sdpMLineIndex: 0 }).catch(() => {});
  }

  close() {
    clearTimeout(this.#timer);
    this.#hangUp();
  }

  #begin() {
    this.#wait();
    if (this.calls) this.#offer().catch(() => {});
  }

  #wait() {
    this.#after(TIMEOUTS[Math.min(this.#failures, TIMEOUTS.length - 1)], () => {
      this.#failures++;
      this.#begin();
      this.#become("failed");
    });
  }

  async #offer() {
    const connection = this.#open(this.#attempt + 1);
    this.#use(connection.addTransceiver("audio"));
    await this.#describe(connection, await connection.createOffer());
  }

  async #answer(attempt, sdp) {
    const connection = this.#open(attempt);
    if (this.state === "connected") this.#become("connecting");
    this.#wait();
    await connection.setRemoteDescription({ type: "offer", sdp });
    if (connection !== this.#connection) return;
    this.#use(connection.getTransceivers()[0]);
    await this.#describe(connection, await connection.createAnswer());
  }

  /** Sent before it is set, so that no candidate can overtake it. */
  async #describe(connection, description) {
    if (connection !== this.#connection) return;
    this.signal({ attempt: this.#attempt, kind: description.type, text: description.sdp });
    await connection.setLocalDescription(description);
  }

  #open(attempt) {
    this.#hangUp();
    this.#attempt = attempt;
    const connection = (this.#connection = new RTCPeerConnection(this.ice()));
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.signal({ attempt, kind: "candidate", text: candidate.candidate });
    };
    connection.onconnectionstatechange = () => this.#follow(connection.connectionState);
    return connection;
  }

  #use(transceiver) {
    transceiver.direction = "sendrecv"; // even to listen, so that a microphone can be added with no new offer
    this.#sender = transceiver.sender;
    this.track = this.#track;
    this.speaker = new Speaker(transceiver.receiver.track, this.changed);
  }

  #follow(state) {
    if (state === "connected") {
      clearTimeout(this.#timer);
      this.#failures = 0;
      this.#become("connected");
    } else if (this.state === "connected") {
      this.#after(WOBBLE, () => this.#begin());
      this.#become("connecting");
    }
  }

  #become(state) {
    this.state = state;
    this.changed();
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #hangUp() {
    this.#connection?.close();
    this.speaker?.close();
    this.#connection = this.speaker = this.#sender = null;
  }
}
