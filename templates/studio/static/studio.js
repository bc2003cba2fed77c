// The server draws every page. This script only sends forms in the background and swaps in what changed.
//
//   form[data-live]   is sent whenever a field changes, and by its buttons
//   form[data-quiet]  is sent in the same way, but only by its buttons
//   form[data-save]   is saved at that address as the user types; its buttons send it the usual way
//   input[name=shown] holds what its form was showing, so that the server saves only what was changed
//   [data-refused]    names the fields that were not saved, in an answer that saved the others
//   [data-region]     is made like the element with the same id in the answer
//   [data-say]        is read out by screen readers after a swap
//   [data-waiting]    asks for the page, or the address that it names, again until the work is done
//
// It runs before the page is drawn, so that no early click is lost.
"use strict";

const POLL_MS = 400;
const DOUBLE_CLICK_MS = 700;
const LOST = "The studio is not answering. Start it again with: kitgen studio";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const savedAt = (form) => form.dataset.save || form.getAttribute("action") || location.pathname;
const problemsIn = (page) => page.getElementById("problems")?.textContent.trim() || LOST;

function warn(message) {
  document.getElementById("alert").textContent = message;
}

async function load(address, options) {
  const response = await fetch(address, options);
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

// Pictures are fetched first, so that a card never blinks.
function preload(page) {
  return Promise.allSettled(
    all("[data-region] img:not([loading])", page).map((picture) =>
      Object.assign(new Image(), { src: picture.getAttribute("src") }).decode(),
    ),
  );
}

// What a form's fields show, as the server reads its "shown" field.
function showing(form) {
  const own = new Set(all("input:not([type=hidden], [type=file]), select, textarea", form).map((field) => field.name));
  return String(new URLSearchParams([...new FormData(form)].filter(([name]) => own.has(name))));
}

// A form stays while it holds changes that are not yet sent. One that is saved as the user types also stays
// if the answer shows the same values. Only their inner regions change.
function stays(old, fresh, sent) {
  if (!old.matches("form")) return queue.some((each) => each.form.contains(old) && old.querySelector("input, option"));
  if (old === unsent && old.contains(document.activeElement)) return true;
  if (queue.some((each) => each.form === old && !each.button?.id)) return true;
  return old === sent && old.matches("[data-save]") && showing(old) === showing(fresh);
}

// Change only what differs, so that the field in use keeps its caret and selection.
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE || old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
    if (!old.isEqualNode(fresh)) old.replaceWith(document.importNode(fresh, true));
    return;
  }
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const children = [...old.childNodes];
  fresh.childNodes.forEach((child, at) => (children[at] ? patch(children[at], child) : old.append(document.importNode(child, true))));
  for (const extra of children.slice(fresh.childNodes.length)) extra.remove();
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = fresh.checked;
  else if (old.matches("input:not([type=file]), select, textarea") && old.value !== fresh.value) old.value = fresh.value;
}

function swap(page, sent) {
  const { id } = document.activeElement;
  for (const fresh of all("[data-region]", page)) {
    const old = document.getElementById(fresh.id);
    if (old && !stays(old, fresh, sent)) patch(old, fresh);
  }
  if (document.activeElement === document.body) document.getElementById(id)?.focus({ preventScroll: true });
  const said = all("[data-say]").map((each) => each.textContent).join(". ");
  const status = document.getElementById("status");
  if (status.textContent !== said) status.textContent = said;
  keepWaiting();
}

// Requests go one at a time, in order. Changes that pile up in one form are sent as one.
const queue = [];
let sending = null;
let unsent = null; // the form that was last typed in, until it is sent
let refusal = ""; // the requests that are queued behind a refused one must not wipe its message
const pressed = new Set(); // a second click must not make a second trade

function enqueue(form, button) {
  if (pressed.has(button)) return;
  if (button && form.method === "post" && !button.ariaKeyShortcuts) pressed.add(button);
  if (button || !queue.some((each) => each.form === form)) queue.push({ form, button });
  sending ??= sendAll();
}

async function sendAll() {
  document.body.setAttribute("aria-busy", "true");
  while (queue.length) await send(queue.shift()).catch(() => warn(LOST));
  document.body.removeAttribute("aria-busy");
  pressed.clear();
  refusal = "";
  sending = null;
}

async function send({ form, button }) {
  if (button?.id) {
    // A swap may have replaced it, and "next" then means the turn after that one.
    button = document.getElementById(button.id);
    if (!button || button.ariaDisabled) return;
    form = button.form;
  }
  if (form === unsent) unsent = null;
  const [fields, sent] = [new FormData(form, button), new URLSearchParams(showing(form))];
  const action = (button && form.getAttribute("action")) || savedAt(form);
  const [response, page] = await (form.method === "post"
    ? load(action, { method: "POST", body: fields })
    : load(`${action}?${new URLSearchParams(fields)}`));
  for (const input of all("[type=file]", form)) if (fields.getAll(input.name).includes(input.files[0])) input.value = "";
  const refused = page.querySelector("[data-refused]")?.dataset.refused.split(" ");
  if (!response.ok && !refused) return warn(problemsIn(page));
  if (refused) putBack(form, refused, sent);
  if (form.elements.shown) form.elements.shown.value = sent;
  await preload(page);
  if (refused) refusal = problemsIn(page);
  warn(refusal);
  swap(page, form);
  if (response.ok) history.replaceState(null, "", response.url);
}

// Refused fields show again what is saved, unless the user is already correcting them.
function putBack(form, refused, sent) {
  for (const [name, saved] of new URLSearchParams(form.elements.shown.value)) {
    if (!refused.includes(name)) continue;
    if (form.elements[name].value === sent.get(name)) form.elements[name].value = saved;
    sent.set(name, saved);
  }
}

let nextLook = null;

function keepWaiting() {
  const waiting = document.querySelector("main [data-waiting]") ?? document.querySelector("[data-waiting]");
  clearTimeout(nextLook);
  if (waiting) nextLook = setTimeout(() => lookAgain(waiting.dataset.waiting).catch(() => warn(LOST)), POLL_MS);
}

async function lookAgain(address) {
  const [response, page] = await load(address || location.href);
  if (response.redirected || !response.ok) return location.replace(response.url);
  swap(page);
}

function tooLarge(form) {
  const limit = Number(document.body.dataset.uploadMb);
  const bytes = all("input[type=file]", form).flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
  if (bytes <= limit * 1e6) return false;
  warn(`That is more than ${limit} MB, which is the limit. Choose fewer or smaller files.`);
  for (const input of all("input[type=file]", form)) input.value = "";
  return true;
}

document.addEventListener("change", ({ target }) => {
  target.closest("[popover]")?.hidePopover();
  const form = target.form;
  if (form?.matches("[data-drop]")) form.requestSubmit();
  else if (form?.matches("[data-live]") && form.reportValidity() && !tooLarge(form)) enqueue(form);
});

document.addEventListener("input", ({ target }) => {
  unsent = target.form;
  if (target.type === "range") target.nextElementSibling.value = target.value;
  if (target.matches("[data-find]")) {
    for (const label of all(".list label", target.closest("fieldset"))) {
      label.hidden = !label.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
    }
  } else if (target.form?.matches("[data-save]") && !tooLarge(target.form)) enqueue(target.form);
});

let lastSent = -Infinity;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  submitter?.closest("[popover]")?.hidePopover();
  if (form.matches("[data-live], [data-quiet]")) {
    event.preventDefault();
    enqueue(form, submitter);
  } else if (sending) {
    event.preventDefault();
    sending.then(() => (document.getElementById(submitter.id) ?? submitter).click());
  } else if (form.querySelector("[name=teams]") && !form.querySelector("[name=teams]:checked")) {
    event.preventDefault();
    warn("No team is ticked. Tick at least one.");
  } else if (tooLarge(form) || event.timeStamp - lastSent < DOUBLE_CLICK_MS) {
    event.preventDefault();
  } else {
    lastSent = event.timeStamp;
    document.body.setAttribute("aria-busy", "true");
  }
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href]");
  if (link && sending && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault(); // until what was typed has been saved
    sending.then(() => location.assign((document.getElementById(link.id) ?? link).href));
  }
  if (target.id === "alert") warn("");
  if (!target.dataset.tick) return;
  for (const box of all("label:not([hidden]) [type=checkbox]", target.closest("fieldset"))) {
    box.checked = target.dataset.tick === "all";
  }
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

// A browser forgets the letters typed in a menu after a pause or a swap, and "Points" ends on "Opponent".
let typed = { menu: "", letters: "" };

function typeAhead(event) {
  const menu = event.target;
  const letter = event.key.toLowerCase();
  const letters = (typed.menu === menu.id ? typed.letters : "") + letter;
  const found = [...menu.options].find((each) => each.text.toLowerCase().startsWith(letters));
  typed = { menu: menu.id, letters: found ? letters : letter };
  if (!found) return;
  event.preventDefault();
  if (found.selected) return;
  found.selected = true;
  for (const name of ["input", "change"]) menu.dispatchEvent(new Event(name, { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=range]), .scroll");
  const plain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (event.target.matches("select") && event.key.length === 1 && plain) typeAhead(event);
  else if (event.key !== "Shift") typed = {};
  if (event.key === "Escape") warn("");
  if (event.key === "Enter" && event.target.matches("[data-find]")) event.preventDefault();
  if (typing || event.altKey || event.shiftKey) return;
  const keys = plain ? event.key : `Control+${event.key.toUpperCase()}`;
  const button = all("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts") === keys);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// Files may be dropped anywhere on a page that has a place for them.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    const input = document.querySelector("[data-dropped]");
    if (!input || !event.dataTransfer.types.includes("Files") || event.target.matches("[type=file]")) return;
    event.preventDefault();
    input.form.classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// Keys that a reload or Back overtook are saved by the next page.
window.addEventListener("beforeunload", () => {
  const waits = (form) => form === unsent || queue.some((each) => each.form === form);
  const forms = all("[data-live][method=post]").filter((form) => waits(form) && form.checkValidity());
  if (sending) forms.push(...all("[data-save]"));
  if (forms.length) sessionStorage.unsaved = JSON.stringify(forms.map((form) => [savedAt(form), [...new FormData(form)]]));
});

async function saveOvertaken() {
  const forms = JSON.parse(sessionStorage.unsaved);
  delete sessionStorage.unsaved;
  for (const [address, fields] of forms) {
    const [response, page] = await load(address, { method: "POST", body: new URLSearchParams(fields) });
    if (!response.ok) warn(problemsIn(page));
    if (all("form").some((form) => savedAt(form) === address)) swap(page);
  }
}

// A page that Back brings out of the browser's memory may show what has since been changed or undone.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
  document.querySelector("[data-drop]")?.reset();
});

document.addEventListener("DOMContentLoaded", () => {
  keepWaiting();
  if (sessionStorage.unsaved) sending = saveOvertaken().finally(sendAll);
});
