// The embed's side of the frame: it tells its height, takes the site's variables and keeps a last good copy.
"use strict";
(() => {
  const root = document.documentElement;
  const askedTheme = root.dataset.theme;
  const report = (moves = []) =>
    parent.postMessage({ yearline: "size", height: Math.ceil(document.body.getBoundingClientRect().height), moves }, "*");

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.yearline !== "style") return;
    for (const [name, value] of Object.entries(data.variables)) root.style.setProperty(`--yearline-${name}`, value);
    root.dataset.theme = data.variables.theme || askedTheme;
    report();
  });
  new ResizeObserver(() => report()).observe(document.body);
  parent.postMessage({ yearline: "hello" }, "*");

  // offline.js serves these copies when the gateway does not answer.
  const KEPT_MS = 24 * 60 * 60 * 1000;
  const here = location.href.split("#")[0];
  let saving = Promise.resolve();

  async function save(html) {
    const cache = await caches.open("yearline");
    const pulse = html && parseHtml(html).querySelector("main").dataset.pulse;
    for (const request of await cache.keys()) {
      const { headers } = await cache.match(request);
      // The same article at another length or theme may hold text that has since been hidden.
      const outdated = new URL(request.url).pathname === location.pathname && headers.get("pulse") !== pulse;
      if (outdated || Number(headers.get("kept-until")) < Date.now()) await cache.delete(request);
    }
    if (!html) return;
    const keep = (url, body, headers) =>
      cache.put(url, new Response(body, { headers: { ...headers, "kept-until": Date.now() + KEPT_MS } }));
    await keep(here, html, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy, pulse });
    for (const { href, src } of document.querySelectorAll("link[rel=stylesheet], script[src]")) {
      const asset = await fetch(href ?? src);
      if (asset.ok) await keep(href ?? src, await asset.blob(), { "content-type": asset.headers.get("content-type") });
    }
  }

  // Storage may be blocked, and is absent without HTTPS. The embed then lasts as long as its page is open.
  const inTurn = (step) => (saving = saving.then(step).catch(() => {}));
  let policy = "default-src 'self'";
  inTurn(async () => {
    await navigator.serviceWorker.register("../offline.js");
    const response = await fetch(here);
    policy = response.headers.get("content-security-policy") ?? policy;
    if (response.status < 500) await save(response.ok ? await response.text() : null);
  });
  addEventListener("yearline:update", ({ detail }) => {
    report(detail.moves);
    inTurn(() => save(detail.html));
  });
})();
