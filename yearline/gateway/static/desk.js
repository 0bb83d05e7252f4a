// The editor's desk. The page is an empty shell: all that is private is fetched with the token.
"use strict";
(() => {
  const REFRESH_MS = 2000;
  const AFTER_COMMAND_MS = 250;
  const panelUrl = document.currentScript.dataset.panel;
  const [signIn, token, panel, notice] = ["sign-in", "token", "panel", "notice"].map((id) => document.getElementById(id));
  const AWAY = "The gateway does not answer. What you see may be out of date.";
  let timer, fading, awaited;
  let turn = 0;

  function say(message, { briefly = false } = {}) {
    clearTimeout(fading);
    notice.textContent = message;
    if (briefly) fading = setTimeout(say, 3000, "");
  }

  const call = (url, details = {}) =>
    fetch(url, { ...details, headers: { authorization: `Bearer ${sessionStorage.token}` }, signal: AbortSignal.timeout(20000) });

  function signOut(message = "") {
    turn += 1;
    clearTimeout(timer);
    sessionStorage.removeItem("token");
    panel.replaceChildren();
    signIn.hidden = false;
    token.focus();
    say(message);
  }

  async function refresh() {
    const mine = ++turn;
    clearTimeout(timer);
    try {
      const response = await call(panelUrl);
      const body = await response.text();
      if (mine !== turn) return;
      if ([401, 403].includes(response.status)) return signOut(`Refused: ${JSON.parse(body).detail}.`);
      signIn.hidden = true;
      if (response.status === 404) panel.replaceChildren();
      if (response.ok) show(body);
      else say(`Sorry, ${JSON.parse(body).detail}.`, { briefly: true });
    } catch {
      if (mine !== turn) return;
      say(AWAY);
    }
    timer = setTimeout(refresh, awaited && Date.now() < awaited.until ? AFTER_COMMAND_MS : REFRESH_MS);
  }

  function show(html) {
    patchInPlace(panel, parseHtml(html).getElementById("panel"));
    if (notice.textContent === AWAY) say("");
    const outcome = awaited && document.getElementById(`command-${awaited.id}`);
    if (!outcome) return;
    awaited = null;
    const { refused } = outcome.dataset;
    say(refused ? `Refused: ${refused}.` : "Done.", { briefly: !refused });
  }

  async function give(form, button) {
    const command = { ...Object.fromEntries(new FormData(form)), action: button.value };
    if ("length" in command) command.length = command.length ? Number(command.length) : null;
    const response = await call(panel.dataset.commands, { method: "POST", body: JSON.stringify(command) });
    const answer = await response.json();
    if (!response.ok) return say(`Refused: ${answer.detail}.`);
    awaited = { id: answer.id, until: Date.now() + 10000 };
    say("Sent.");
    const box = form.closest("details");
    box?.querySelector("summary").focus();
    box?.removeAttribute("open");
    refresh();
  }

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target !== signIn) {
      give(event.target, event.submitter).catch(() => say("The command may not have arrived. Give it again."));
      return;
    }
    sessionStorage.token = token.value.split(":").at(-1).trim(); // NAME:TOKEN will do too
    signIn.reset();
    say("");
    refresh();
  });
  document.addEventListener("click", ({ target }) => target.id === "sign-out" && signOut());
  // A box that was typed in once would otherwise go on showing that, whatever the entry says by now.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector("form").reset(), true);

  if (sessionStorage.token) refresh();
  else signOut();
})();
