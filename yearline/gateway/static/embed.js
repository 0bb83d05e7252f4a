// Runs on the news site's page. It sizes each Yearline iframe, hands it the page's --yearline-* variables,
// and stands the last good copy in for it while the gateway is away.
(() => {
  "use strict";
  const VARIABLES = ["theme", "background", "text", "muted", "rule", "accent", "font", "label-font", "size", "padding"];
  const PATIENCE_MS = 3000;
  const LONGEST_RETRY_MS = 60 * 1000;
  const KEPT_MS = 24 * 60 * 60 * 1000;
  const MOST_COPIES = 8;
  const embeds = new URL("embed/", document.currentScript.src);
  const loaded = Symbol.for(`yearline ${embeds}`);
  if (window[loaded]) return window[loaded](); // each pasted line brings this script again

  const frames = () => [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(embeds.href));
  const [watched, answered, standIns] = [new WeakSet(), new WeakSet(), new WeakMap()];
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  function variablesOf(frame) {
    const style = getComputedStyle(frame);
    return Object.fromEntries(VARIABLES.map((name) => [name, style.getPropertyValue(`--yearline-${name}`).trim()]));
  }

  const dress = (frame) => frame.contentWindow?.postMessage({ yearline: "style", variables: variablesOf(frame) }, "*");

  function resize(frame, { height, moves = [] }) {
    const { top, bottom } = frame.getBoundingClientRect();
    const scrolled = scrollY;
    Object.assign(frame.style, { height: `${height}px`, boxSizing: "content-box" });
    // The browser cannot keep the reader's place inside a frame, so follow the first entry in view.
    const anchor = moves.find(([was]) => top + was >= 0);
    if (anchor && top < 0 && bottom > 0) scrollTo({ top: scrolled + anchor[1] - anchor[0], behavior: "instant" });
  }

  const reveal = (frame, { top }) => scrollBy(0, frame.getBoundingClientRect().top + top - innerHeight / 4);

  // Copies live in the site's own storage, as many browsers give a third party's frame none.
  function copies() {
    try {
      return JSON.parse(localStorage.getItem("yearline") ?? "[]").filter(({ until }) => until > Date.now());
    } catch {
      return [];
    }
  }

  function keep(frame, { pulse, theme, html, css }) {
    if (frame.dataset.copy === "off") return;
    const article = frame.src.split("?")[0];
    // The same article at another length or theme may hold text that has since been hidden.
    const others = copies().filter((copy) => copy.src !== frame.src && (copy.article !== article || copy.pulse === pulse));
    const latest = html ? [{ src: frame.src, article, pulse, theme, html, css, until: Date.now() + KEPT_MS }] : [];
    try {
      localStorage.removeItem("yearline"); // first, so that a full store cannot leave an older copy behind
      localStorage.setItem("yearline", JSON.stringify([...latest, ...others].slice(0, MOST_COPIES)));
    } catch {
      // Storage is blocked or full: the embed lasts as long as its page is open.
    }
  }

  function standIn(frame) {
    const copy = copies().find(({ src }) => src === frame.src);
    if (!copy) return;
    const spare = frame.cloneNode();
    for (const name of ["src", "loading"]) spare.removeAttribute(name);
    spare.sandbox = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";
    spare.onload = () => fill(spare, copy, variablesOf(frame));
    standIns.set(frame, spare);
    frame.style.display = "none";
    frame.after(spare);
  }

  function fill(spare, copy, variables) {
    const page = spare.contentDocument;
    const root = page.documentElement;
    const sheet = new spare.contentWindow.CSSStyleSheet(); // unlike a <style>, this needs nothing of the site's CSP
    sheet.replaceSync(copy.css);
    page.adoptedStyleSheets = [sheet];
    Object.assign(root, { className: "embed", lang: "en" });
    root.dataset.theme = variables.theme || copy.theme;
    for (const [name, value] of Object.entries(variables)) root.style.setProperty(`--yearline-${name}`, value);
    page.head.append(Object.assign(page.createElement("base"), { target: "_blank" }));
    page.body.innerHTML = copy.html;
    page.querySelectorAll(".overview a").forEach((link) => link.removeAttribute("href"));
    Object.assign(page.querySelector(".status"), { textContent: "Reconnecting" }).dataset.state = "away";
    const content = page.querySelector("main");
    new ResizeObserver(() => resize(spare, { height: content.offsetHeight + 1 })).observe(content);
  }

  // A frame that failed to load shows the browser's error, says nothing, and never tries again by itself.
  async function watch(frame) {
    watched.add(frame);
    if (frame.loading === "lazy") await new Promise((resolve) => frame.addEventListener("load", resolve));
    await sleep(PATIENCE_MS);
    if (!answered.has(frame)) standIn(frame);
    for (let wait = PATIENCE_MS; !answered.has(frame); wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      await sleep(wait * (1 + Math.random()));
      if (!frame.isConnected) return;
      if (!answered.has(frame)) frame.contentWindow.location.replace(frame.src);
    }
  }

  addEventListener("message", ({ origin, source, data }) => {
    const frame = origin === embeds.origin && frames().find((frame) => frame.contentWindow === source);
    if (!frame) return;
    answered.add(frame);
    standIns.get(frame)?.remove();
    if (standIns.delete(frame)) frame.style.display = "";
    ({ hello: dress, size: resize, copy: keep, reveal })[data?.yearline]?.(frame, data);
  });

  function attend() {
    frames().forEach(dress);
    frames().filter((frame) => !watched.has(frame)).forEach(watch);
  }

  window[loaded] = attend;
  attend();
  addEventListener("load", attend);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", attend);
  const themeSwitches = new MutationObserver(attend);
  for (const element of [document.documentElement, document.body]) {
    if (element) themeSwitches.observe(element, { attributes: true });
  }
})();
