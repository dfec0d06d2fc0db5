// The scheme's one primitive. See docs/fair.md.

const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

// A browser keeps its own SHA-256 from pages on plain HTTP, as on a home network.
const library = crypto.subtle ? null : import("../vendor/hashes/sha2.js");
const sha256 = async (bytes) => (library ? (await library).sha256(bytes) : crypto.subtle.digest("SHA-256", bytes));

export const digest = async (...words) => hex(await sha256(new TextEncoder().encode(["baloot-fair/1", ...words].join(" "))));

export const commitTo = (randomness) => digest("randomness", randomness);

export const newRandomness = () => hex(crypto.getRandomValues(new Uint8Array(32)));
