// The embed's side of the frame. All that it posts is public, so it posts to any parent; embed.js listens.
"use strict";
(() => {
  const root = document.documentElement;
  const main = document.querySelector("main");
  const askedTheme = root.dataset.theme;
  const post = (yearline, details) => parent.postMessage({ yearline, ...details }, "*");
  const postSize = (moves = []) => post("size", { height: Math.ceil(document.body.getBoundingClientRect().height), moves });
  let sheets, posted;

  async function postCopy() {
    if (posted === main.dataset.pulse) return;
    posted = main.dataset.pulse;
    const read = async ({ href }) => (await fetch(href)).text();
    sheets ??= Promise.all([...document.styleSheets].map(read)).catch(() => null);
    const css = (await sheets)?.join("\n");
    const html = css && main.querySelector(".credit") ? main.outerHTML : null; // no credit, no timeline
    post("copy", { pulse: main.dataset.pulse, theme: askedTheme, html, css });
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.yearline !== "style") return;
    for (const [name, value] of Object.entries(data.variables)) root.style.setProperty(`--yearline-${name}`, value);
    root.dataset.theme = data.variables.theme || askedTheme;
    postSize();
    postCopy();
  });
  addEventListener("yearline:update", ({ detail }) => {
    postSize(detail.moves);
    if (posted) postCopy(); // until embed.js has spoken, nobody would keep it
  });
  // A frame that is as high as its content cannot scroll, and a link in it may not scroll another site.
  addEventListener("click", (event) => {
    const entry = document.getElementById(event.target.closest(".overview a")?.getAttribute("href").slice(1));
    if (!entry || root.scrollHeight > innerHeight + 1) return;
    event.preventDefault();
    post("reveal", { top: entry.getBoundingClientRect().top });
  });
  new ResizeObserver(() => postSize()).observe(document.body);
  post("hello");
})();
