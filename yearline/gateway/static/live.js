// Keeps a page or an embed current: a pulse says that something changed, and the page fetches its own HTML.
"use strict";
(() => {
  const RETRY_MS = 3000;
  const pulsesUrl = document.currentScript.dataset.pulses;
  const main = document.querySelector("main");
  const versionOf = (pulse) => parseInt(pulse, 10);
  let source, reconnection, newest, refreshing;
  let shown = main.dataset.pulse;
  let status = "";

  function say(state) {
    status = state;
    const label = main.querySelector(".status");
    if (!label || label.dataset.state === state) return;
    label.dataset.state = state;
    label.textContent = { live: "Live", away: "Reconnecting" }[state] ?? "";
  }

  function connect() {
    source?.close();
    clearTimeout(reconnection);
    if (document.hidden) return; // a browser gives each host only six HTTP/1.1 connections
    source = new EventSource(pulsesUrl);
    source.onmessage = ({ data }) => {
      newest = data;
      say("live");
      refresh();
    };
    // EventSource gives up for good on a proxy's 502, and its retries would bring all readers back at once.
    source.onerror = () => {
      source.close();
      say("away");
      reconnection = setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
    };
  }

  async function refresh() {
    if (refreshing) return;
    refreshing = true;
    while (newest !== shown && status === "live") {
      const pulse = newest;
      if (await show(pulse).catch(() => false)) shown = pulse;
      else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    refreshing = false;
  }

  async function show(pulse) {
    const url = new URL(location.href);
    url.searchParams.set("pulse", pulse); // gets past what a CDN holds
    const response = await fetch(url, { signal: AbortSignal.timeout(20000) });
    if (![200, 404, 410].includes(response.status)) return false;
    const page = parseHtml(await response.text());
    const next = page.querySelector("main[data-pulse]");
    // Behind a balancer, another gateway may not have come as far. Version 0 is a timeline that is gone.
    const version = versionOf(next.dataset.pulse);
    if (version < versionOf(pulse)) return false;
    if (version > 0 && version < versionOf(main.dataset.pulse)) return true;

    const known = new Map([...main.querySelectorAll(".entry")].map((entry) => [entry, wordsOf(entry)]));
    const moves = patchInPlace(main, next);
    document.title = page.title;
    say(status);
    for (const entry of main.querySelectorAll(".entry")) {
      if (known.size && known.get(entry) !== wordsOf(entry)) highlight(entry.querySelector(".what"));
    }
    dispatchEvent(new CustomEvent("yearline:update", { detail: { moves } }));
    return true;
  }

  const wordsOf = (entry) => entry.querySelector(".text").textContent;

  function highlight(element) {
    const tint = "rgb(250 200 60 / 25%)";
    element.animate({ background: [tint, "transparent"], boxShadow: [`0 0 0 6px ${tint}`, "0 0 0 6px transparent"] },
      { duration: 4000, easing: "ease-in" });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
})();
