// Brings a page level with new HTML while keeping its nodes, and with them focus, selection and open boxes.
"use strict";

const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");

function patch(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep") || node.isEqualNode(next)) return;
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }

  const unused = new Set(node.childNodes);
  const pairs = [...next.childNodes].map((wanted) => {
    const match = [...unused].find((old) => old.nodeName === wanted.nodeName && roleOf(old) === roleOf(wanted));
    unused.delete(match);
    return [match, wanted];
  });
  unused.forEach((old) => old.remove());
  let place = node.firstChild;
  for (const [match, wanted] of pairs) {
    // Moving an element takes its focus away, so blank text is moved out of its way instead.
    while (match?.nodeType === Node.ELEMENT_NODE && place !== match && place?.nodeType === Node.TEXT_NODE) {
      place = place.nextSibling;
    }
    if (match && match === place) place = place.nextSibling;
    else node.insertBefore(match ?? wanted, place);
    if (match) patch(match, wanted);
  }
}

// A button is known by its place alone, so that Pin keeps the focus when it turns into Unpin.
const roleOf = (node) => node.id || (node.nodeName === "BUTTON" ? "" : (node.classList?.[0] ?? ""));

// Returns where each list item that survived was, and is, on the page.
function patchInPlace(node, next) {
  const top = (item) => item.getBoundingClientRect().top + scrollY;
  const tops = [...node.querySelectorAll("li[id]")].map((item) => [item, top(item)]);
  const [focused, scrolled] = [document.activeElement, scrollY];
  patch(node, next);
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });

  const moves = tops.filter(([item]) => item.isConnected).map(([item, was]) => [was, top(item)]);
  const anchor = moves.find(([was]) => was >= scrolled) ?? moves.at(-1);
  if (anchor && scrolled > 0) scrollTo(scrollX, scrolled + anchor[1] - anchor[0]);
  return moves;
}
