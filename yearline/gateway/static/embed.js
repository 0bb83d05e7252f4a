// Runs on the news site's page: sizes each Yearline iframe and hands it the page's --yearline-* variables.
(() => {
  "use strict";
  const VARIABLES = ["theme", "background", "text", "muted", "rule", "accent", "font", "label-font", "size", "padding"];
  const embeds = new URL("embed/", document.currentScript.src);
  const loaded = Symbol.for(`yearline ${embeds}`);
  if (window[loaded]) return; // each pasted line brings this script again
  window[loaded] = true;

  const frames = () => [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(embeds.href));

  function dress(frame) {
    const style = getComputedStyle(frame);
    const variables = Object.fromEntries(VARIABLES.map((name) => [name, style.getPropertyValue(`--yearline-${name}`).trim()]));
    frame.contentWindow?.postMessage({ yearline: "style", variables }, "*");
  }

  function resize(frame, { height, moves }) {
    const { top, bottom } = frame.getBoundingClientRect();
    const scrolled = scrollY;
    frame.style.height = `${height}px`;
    frame.style.boxSizing = "content-box";
    // The browser cannot keep the reader's place inside a frame, so follow the first entry in view.
    const anchor = moves.find(([was]) => top + was >= 0);
    if (anchor && top < 0 && bottom > 0) scrollTo({ top: scrolled + anchor[1] - anchor[0], behavior: "instant" });
  }

  addEventListener("message", ({ origin, source, data }) => {
    const frame = origin === embeds.origin && frames().find((frame) => frame.contentWindow === source);
    if (frame && data?.yearline === "hello") dress(frame);
    if (frame && data?.yearline === "size") resize(frame, data);
  });

  const dressAll = () => frames().forEach(dress);
  dressAll();
  addEventListener("load", dressAll);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", dressAll);
  const themeSwitches = new MutationObserver(dressAll);
  for (const element of [document.documentElement, document.body]) {
    if (element) themeSwitches.observe(element, { attributes: true });
  }
})();
