// The Table page. While it is open, the box sends it whole whenever it changes.

const ANSWER_WITHIN_MS = 3000;
const SECOND_TAP_MS = 700;

let tablePage = null;
let ownNotice = ""; // It stands in place of the box's notice until the next request.
let answerTimer = 0;
let isUnanswered = false;
let removedAt = -Infinity;
let focusBeforeLoss = null;

const paragraph = (text) => make("p", {}, text);
const row = (...children) => make("div", { className: "row" }, ...children);

// A socket may be dead and look open, so a request that gets no answer makes the page reconnect.
function askBox(request) {
  ownNotice = "";
  box.send(request);
  clearTimeout(answerTimer);
  answerTimer = setTimeout(wake, ANSWER_WITHIN_MS);
}

function changeAtBox(request) {
  askBox(request);
  isUnanswered = true;
  write("notice", "");
}

// Draws a list again only if it has changed, so that the focus, the caret and any open menu are
// undisturbed. A control's `value` does not count, since `setValue` changes that in place.
function drawList(id, items, drawItem) {
  const key = JSON.stringify(items, (name, each) => (name === "value" ? undefined : each));
  const list = byId(id);
  if (list.drawnFrom === key) return;
  list.drawnFrom = key;
  if (list.querySelector("button") && items.length < list.children.length) removedAt = performance.now();
  list.replaceChildren(...items.map(drawItem));
}

function setValue(id, value) {
  const control = byId(id);
  if (!control.beingTyped && control.value !== String(value)) control.value = String(value);
}

// When a row goes, the next slides under the finger, and a second tap must not remove that too.
function removing(text, label, request) {
  const onclick = () => {
    if (performance.now() - removedAt < SECOND_TAP_MS) return;
    removedAt = performance.now();
    changeAtBox(request);
  };
  return make("button", { id: label, ariaLabel: label, onclick }, text);
}

function numberField({ least, most }, change) {
  const input = make("input", { type: "number", inputMode: "numeric", min: least, max: most });
  input.oninput = () => (input.beingTyped = true);
  input.onblur = () => (input.beingTyped = false);
  input.onchange = () => {
    input.beingTyped = false;
    if (input.validity.valid) return change(input.value ? Number(input.value) : null);
    ownNotice = `Nothing was changed. Give a whole number from ${least} to ${most}.`;
    drawTable();
  };
  return input;
}

function switchMenu({ choices }, change) {
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  return make("select", { onchange }, ...choices.map(([value, text]) => new Option(text, String(value))));
}

function gameSection({ id: game, title, text, options }) {
  const rows = options.flatMap((option) => {
    const { name, label, note, choices } = option;
    const control = (choices ? switchMenu : numberField)(option, (value) => changeAtBox({ type: "option", game, name, value }));
    control.id = `${game}/${name}`;
    control.setAttribute("aria-describedby", `${control.id}/note`);
    const aside = make("p", { id: `${control.id}/note`, className: "aside" }, note);
    return [row(make("label", { htmlFor: control.id }, label), control), aside];
  });
  return make("details", {}, make("summary", {}, title), ...rows, ...text.map(paragraph));
}

function phoneRow({ name, awake, own }) {
  const request = { type: "unseat", name };
  if (own) return row(make("span", {}, `${name} (you)`), removing("Leave", "Leave the table", request));
  if (awake) return row(make("span", {}, name));
  return row(make("span", {}, `${name} (asleep or gone)`), removing("Free the seat", `Free the seat of ${name}`, request));
}

function nameRow(name) {
  return row(make("span", {}, name), removing("Forget", `Forget ${name}`, { type: "household", name, forget: true }));
}

// The time is this phone's, since a box with no internet may have the wrong one.
function healthLines({ report, checking }) {
  if (checking) return ["Checking. This takes a few seconds."];
  const time = tablePage.checkedAt.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  return report.length ? [`Checked at ${time}.`, ...report] : [];
}

function drawInvitation({ address, code, qr }) {
  const words = `Or open ${address} on the same Wi-Fi, and give the code ${code}. If the page will not open, turn off mobile data.`;
  if (!write("address", words)) return;
  const pen = Object.assign(byId("qr"), { width: qr.length, height: qr.length }).getContext("2d");
  qr.forEach((line, y) => [...line].forEach((module, x) => {
    pen.fillStyle = module === "1" ? "#000" : "#d9a08c";
    pen.fillRect(x, y, 1, 1);
  }));
}

function drawBetweenGames({ games, ceiling, volume, pace, phones, household, history, doctor }) {
  drawList("games", games, gameSection);
  for (const { id, options } of games) options.forEach(({ name, value }) => setValue(`${id}/${name}`, value));
  drawList("volume", Array.from({ length: ceiling }, (_, index) => index + 1), (step) => new Option(step));
  setValue("volume", volume);
  setValue("pace", pace);
  drawList("phones", phones, phoneRow);
  drawList("household", household, nameRow);
  drawList("past-games", history.length ? history : ["No games have been played yet."], paragraph);
  drawList("health", healthLines(doctor), paragraph);
}

function drawTable() {
  const focused = document.activeElement;
  const summary = focused.closest("details")?.firstElementChild;
  byId("invitation").hidden = !tablePage?.invitation;
  byId("between-games").hidden = !tablePage?.between_games;
  if (tablePage?.invitation) drawInvitation(tablePage.invitation);
  if (tablePage?.between_games) drawBetweenGames(tablePage.between_games);
  if (!focused.isConnected) (byId(focused.id) ?? summary).focus({ preventScroll: true });
  write("notice", frame ? ownNotice || (tablePage?.notice ?? "") : "Reconnecting. Nothing can be changed until the box is back.");
}

function showTable() {
  tablePage = null;
  removedAt = -Infinity;
  for (const section of document.querySelectorAll("details")) section.open = false;
  setValue("captions", kept.get("captions") ?? "on");
  setValue("stays-awake", wantsAwake());
  showScreen("table");
  askBox({ type: "look" });
  drawTable();
  byId("table-title").focus();
}

function closeTable() {
  if (byId("table").hidden) return;
  clearTimeout(answerTimer);
  box.send({ type: "look", open: false });
  showScreen("handset");
  drawHandset();
  byId("open-table").focus();
  if (history.state === "table") history.back();
}

box.on.table = (page) => {
  if (byId("table").hidden) return;
  const had = tablePage?.between_games?.household ?? [];
  const isBack = byId("between-games").disabled;
  byId("between-games").disabled = false;
  tablePage = { ...page, checkedAt: new Date(Date.now() - 1000 * page.checked_ago) };
  if (page.is_answer) {
    clearTimeout(answerTimer);
    isUnanswered = false;
  }
  drawTable();
  const typed = byId("newcomer").value.trim().toLowerCase();
  const added = page.between_games?.household.filter((name) => !had.includes(name));
  if (added?.some((name) => name.toLowerCase() === typed)) byId("newcomer").value = "";
  if (isBack && document.activeElement === document.body) focusBeforeLoss?.focus({ preventScroll: true });
};

// A game that begins, or a secret question, needs this player's thumbs. `before` and `now` are the
// public parts of two frames, and there is no `before` if the box has been out of reach.
function followGame(before, now) {
  if (byId("table").hidden) return;
  const began = before ? !before.in_game : tablePage?.between_games;
  if (now.in_game && (began || (now.secret && before?.question !== now.question))) closeTable();
  else if (!before) box.send({ type: "look" });
}

function freezeTable() {
  clearTimeout(answerTimer);
  if (isUnanswered) ownNotice = "The box did not answer. See whether your change was made.";
  if (!byId("between-games").disabled) focusBeforeLoss = document.activeElement;
  byId("between-games").disabled = true;
  drawTable();
}

byId("captions").onchange = ({ target }) => kept.set("captions", target.value);
byId("stays-awake").onchange = ({ target }) => setAwake(target.value === "true");
byId("volume").onchange = ({ target }) => changeAtBox({ type: "volume", step: Number(target.value) });
byId("pace").onchange = ({ target }) => changeAtBox({ type: "pace", pace: target.value });
byId("check").onclick = () => changeAtBox({ type: "doctor" });
byId("adding").onsubmit = (event) => {
  event.preventDefault();
  changeAtBox({ type: "household", name: byId("newcomer").value, forget: false });
};

byId("open-table").onclick = () => {
  history.pushState("table", "");
  showTable();
};
byId("close-table").onclick = closeTable;
addEventListener("popstate", ({ state }) => {
  if (state !== "table") closeTable();
  else if (!byId("handset").hidden) showTable();
});
history.replaceState(null, ""); // A reload shows the handset.
