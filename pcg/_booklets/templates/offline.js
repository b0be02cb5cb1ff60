// Keeps a copy of the site, for use when the network is down or slow. It changes with the site: {{ digest }}.
"use strict";

const FILES = {{ files|tojson }};
const PATIENCE_MS = 3000;

const copies = () => caches.open(`pcg-${registration.scope}`);

async function fetchAndKeep(request) {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.ok) await (await copies()).put(request, response.clone());
  return response;
}

async function answer(request) {
  const copy = await (await copies()).match(request, { ignoreSearch: true });
  if (!copy) return fetchAndKeep(request);
  return Promise.race([fetchAndKeep(request).catch(() => copy), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy))]);
}

async function keepAll() {
  const waiting = [...FILES];
  const work = async () => {
    while (waiting.length) await fetchAndKeep(waiting.shift());
  };
  await Promise.all([work(), work(), work(), work()]);
}

addEventListener("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  // The site may share its folder with other pages, which are left alone.
  const file = event.request.url.slice(registration.scope.length).replace(/[?#].*/, "") || "./";
  if (event.request.method === "GET" && (FILES.includes(file) || /^puzzle-\w+\.js$/.test(file))) event.respondWith(answer(file));
});
