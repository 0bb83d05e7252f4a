// A service worker that shows an embed's last good copy, and only when the gateway does not answer.
"use strict";

const PATIENCE_MS = 5000;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  // Pulses and refreshes must fail when the gateway is away, so that the embed can say so.
  if (["document", "iframe", "script", "style"].includes(event.request.destination)) {
    event.respondWith(answer(event.request));
  }
});

async function answer(request) {
  const fresh = fetch(request);
  const copy = await caches.match(request.url).catch(() => null);
  if (!copy || Number(copy.headers.get("kept-until")) < Date.now()) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : copy), () => copy), late]);
}
