// Says each call as it is made: in the phone's own Arabic voice, or else as a few notes of its own.
import { tune } from "./sounds.js";
import { onUpdate, scene } from "./updates.js";

// With vowel marks, or a voice would read these as other words.
const CALLS = {
  pass: ["بَسْ", 262],
  "pass:second": ["وَلا", 247, 220],
  hokm: ["حُكُمْ", 330, 440],
  "hokm:second": ["حُكُمْ ثاني", 330, 440, 440],
  sun: ["صَنْ", 440, 659],
  take: ["قَبْلَكْ", 659, 440, 659],
  ashkal: ["أَشْكالْ", 440, 554, 659],
  double: ["دَبَلْ", 196, 196],
  triple: ["ثْري", 220, 220, 220],
  four: ["فُورْ", 247, 247, 247, 247],
  gahwa: ["قَهْوَة", 147, 294, 587],
  kawesh: ["كاوِشْ", 392, 311, 233],
  sawa: ["سَوا", 523, 523, 784],
  ekka: ["إِكَّة", 880],
  sira: ["سِرا", 523, 587],
  50: ["خَمْسينْ", 523, 587, 659],
  100: ["مِيَّة", 523, 587, 659, 784],
  400: ["أَرْبَعْمِيَّة", 523, 659, 784, 1047],
  baloot: ["بَلوتْ", 587, 494, 587],
  qayd: ["قَيْدْ", 698, 349],
};
let isUnlocked = false;

/** Asked each time, since a phone loads its voices late. */
const arabicVoice = () => window.speechSynthesis?.getVoices().filter(({ lang }) => /^ar\b/i.test(lang.replace("_", "-"))).sort((a, b) => b.localService - a.localService)[0];

function unlock() {
  // An iPhone speaks later only if it first spoke in a tap.
  if (!isUnlocked && preferences.get("spokenCalls")) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  isUnlocked ||= preferences.get("spokenCalls");
}
addEventListener("click", unlock, true);
addEventListener("keydown", unlock, true);
arabicVoice();

onUpdate(({ moved, jumped }) => {
  if (!(moved && scene.said && isUnlocked && preferences.get("spokenCalls")) || jumped || document.hidden) return;
  const keys = scene.said.split(" ");
  const calls = keys.map((key) => CALLS[key] ?? CALLS[key.split(":")[0]]);
  const voice = !("voiceChat" in document.documentElement.dataset) && arabicVoice();
  if (!voice) return tune(calls.flatMap(([, ...pitches]) => pitches));
  const words = calls.map(([word]) => word).join("، ") + (scene.said.endsWith(":locked") ? " مُقْفَلْ" : "");
  if (speechSynthesis.pending) speechSynthesis.cancel(); // it never falls behind the table
  const utterance = Object.assign(new SpeechSynthesisUtterance(words), { lang: voice.lang, rate: 1.15 });
  utterance.voice = voice;
  speechSynthesis.speak(utterance);
});
