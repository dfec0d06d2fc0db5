// The service worker keeps the offline page, and any page that puts itself in the cache. A table never does.

const CACHE = "{% get_static_prefix %}";
const OFFLINE = "{% url 'offline' %}";
const FILES = ["css/tokens.css", "css/base.css", "css/offline.css", "js/offline.js", "img/logo.svg"].map(
  (file) => CACHE + file,
);

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...FILES])));
});

self.addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const fallback = request.mode === "navigate" ? OFFLINE : FILES.find((file) => file === path);
  if (!fallback) return;
  const stored = async () => (await caches.match(path, { ignoreVary: true })) ?? caches.match(fallback, { ignoreVary: true });
  // The site's own 503 says when to try again. The others are a proxy's, for a site that is down.
  const isDown = ({ status, headers }) => status >= 502 && !headers.has("Retry-After");
  event.respondWith(fetch(request).then(async (answer) => (isDown(answer) && (await stored())) || answer, stored));
});

{% slot "worker" %}
