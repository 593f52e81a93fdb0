// The Table page. While it is open, the box sends it whole whenever it changes.

const HOW_TO_HOLD = [
  "Keep a thumb just above each half. Right is yes, or take this one. Left is no, or the next one.",
  "Go on is the box's big button. Hold it to hear the question again.",
  "When the box says to look at your light or your phone, hold Secret, and shield it.",
  "For something grave, hold Right for two seconds. To stop the game, hold both halves.",
  "If your phone sleeps, it keeps its seat.",
];
const PACES = [["usual", "Usual"], ["relaxed", "Relaxed"]];
const ANSWER_WITHIN_MS = 3000;
const SECOND_TAP_MS = 700;

let tablePage = null;
let tableFrame = null; // the public part of the latest frame, or null while the box is out of reach
let tableIsLive = false;
let ownNotice = ""; // It stands in place of the box's notice until the next request.
let answerTimer = 0;
let isUnanswered = false;
let removedAt = -Infinity;
let focusBeforeLoss = null;

const paragraphs = (lines) => lines.map((line) => make("p", {}, line));
const aside = (text) => make("p", { className: "aside" }, text);
const row = (id, ...children) => make("div", { id: `row ${id}`, className: "row" }, ...children);
const labelled = (text, control) => row(control.id, make("label", { htmlFor: control.id }, text), control);
const section = (title, ...children) => make("details", { id: `section ${title}` }, make("summary", {}, title), ...children);

function withAttribute(element, name, value) {
  element.setAttribute(name, value);
  return element;
}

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
  byId("notice").textContent = "";
}

// When a row goes, the next slides under the finger, and a second tap must not remove that too.
function removing(text, label, request) {
  const onclick = () => {
    if (performance.now() - removedAt < SECOND_TAP_MS) return;
    removedAt = performance.now();
    changeAtBox(request);
  };
  return withAttribute(make("button", { id: label, disabled: !tableIsLive, onclick }, text), "aria-label", label);
}

function menu(id, choices, chosen, change, disabled = !tableIsLive) {
  const options = choices.map(([value, text]) => make("option", { value: String(value), selected: value === chosen }, text));
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  return make("select", { id, disabled, onchange }, ...options);
}

function invitation({ address, code, qr }) {
  const canvas = make("canvas", { id: `qr ${address} ${code}`, width: qr.length, height: qr.length });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "A QR code of the address and the code");
  const pen = canvas.getContext("2d");
  qr.forEach((line, y) => [...line].forEach((module, x) => {
    pen.fillStyle = module === "1" ? "#000" : "#d9a08c";
    pen.fillRect(x, y, 1, 1);
  }));
  return section("Invite a guest", canvas,
    make("p", {}, `Or open ${address} on the same Wi-Fi, and give the code ${code}.`),
    aside("If the page will not open, turn off mobile data."));
}

function thisPhone() {
  const captions = menu("captions", [["on", "Shown"], ["off", "Hidden"]], kept.get("captions") ?? "on", (value) => {
    kept.set("captions", value);
    drawHandset();
  }, false);
  const awake = menu("stays-awake", [[true, "Yes"], [false, "No"]], wantsAwake(), setAwake, false);
  return section("This phone", labelled("Captions", captions), labelled("Keep the screen awake", awake), ...paragraphs(HOW_TO_HOLD));
}

function numberField(id, { least, most, value }, change) {
  const input = make("input", { id, type: "number", inputMode: "numeric", min: least, max: most, value, disabled: !tableIsLive });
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

function optionRow(game, option) {
  const { name, label, value, choices, note } = option;
  const id = `${game} ${name}`;
  const change = (value) => changeAtBox({ type: "option", game, name, value });
  const control = choices ? menu(id, choices, value, change) : numberField(id, option, change);
  control.setAttribute("aria-describedby", `note-${game}-${name}`);
  return [labelled(label, control), Object.assign(aside(note), { id: `note-${game}-${name}` })];
}

function gameSection({ id, title, text, options }) {
  return section(title, ...options.flatMap((option) => optionRow(id, option)), ...paragraphs(text));
}

function phoneRow({ name, awake, own }) {
  const request = { type: "unseat", name };
  if (own) return row(`phone ${name}`, make("span", {}, `${name} (you)`), removing("Leave", "Leave the table", request));
  const freeing = awake ? "" : removing("Free the seat", `Free the seat of ${name}`, request);
  return row(`phone ${name}`, make("span", {}, awake ? name : `${name} (asleep or gone)`), freeing);
}

function household(names) {
  const disabled = !tableIsLive;
  const input = make("input", { id: "newcomer", maxLength: 40, required: true, autocomplete: "off", beingTyped: true, disabled });
  const onsubmit = (event) => {
    event.preventDefault();
    changeAtBox({ type: "household", name: input.value, forget: false });
  };
  const nameRow = (name) => row(`name ${name}`, make("span", {}, name), removing("Forget", `Forget ${name}`, { type: "household", name, forget: true }));
  return section("Household",
    aside("The box calls these people when a game begins. Confirm a change at the box."),
    make("form", { id: "adding", className: "row", onsubmit },
      make("label", { htmlFor: "newcomer" }, "Someone new"), input, make("button", { id: "add", disabled }, "Add")),
    ...names.map(nameRow));
}

// The time is this phone's, since a box with no internet may have the wrong one.
function health({ report, checking }, checkedAt) {
  const time = checkedAt.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const lines = checking ? ["Checking. This takes a few seconds."] : report.length ? [`Checked at ${time}.`, ...report] : [];
  const onclick = () => changeAtBox({ type: "doctor" });
  return section("Health", row("check", make("button", { id: "check", disabled: !tableIsLive, onclick }, "Check the box")), ...paragraphs(lines));
}

function betweenGames(page) {
  const steps = Array.from({ length: page.ceiling }, (_, index) => [index + 1, String(index + 1)]);
  return [
    section("Games", aside("Options that you set here hold for tonight only."), ...page.games.map(gameSection)),
    section("Volume and pace",
      labelled("Volume", menu("volume", steps, page.volume, (step) => changeAtBox({ type: "volume", step }))),
      labelled("Pace", menu("pace", PACES, page.pace, (pace) => changeAtBox({ type: "pace", pace }))),
      aside("Relaxed gives twice as long to press, and to read a light. Both hold for tonight only.")),
    section("Phones", ...page.phones.map(phoneRow)),
    household(page.household),
    section("History", ...paragraphs(page.history.length ? page.history : ["No games have been played yet."])),
    health(page.doctor, tablePage.checkedAt),
  ];
}

// Changes only what differs, so that the focus, the caret and any open list are undisturbed.
function patchChildren(parent, wanted) {
  const keyed = (nodes) => {
    let unnamed = 0;
    return new Map(nodes.map((node) => [node.id || `${node.nodeName} ${unnamed++}`, node]));
  };
  const [shown, next] = [keyed([...parent.childNodes]), keyed(wanted)];
  for (const [key, node] of shown) {
    if (next.has(key)) continue;
    node.remove();
    if (node.className === "row") removedAt = performance.now();
  }
  [...next].forEach(([key, node], index) => {
    const old = shown.get(key);
    if (old) patchNode(old, node);
    if (parent.childNodes[index] !== (old ?? node)) parent.insertBefore(old ?? node, parent.childNodes[index] ?? null);
  });
}

function patchNode(old, next) {
  if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  if (old.disabled !== next.disabled) old.disabled = next.disabled;
  const value = next.value;
  patchChildren(old, [...next.childNodes]);
  if (old.onchange && !old.beingTyped && old.value !== value) old.value = value;
}

function drawTable() {
  const focused = document.activeElement;
  const summary = focused.closest("details")?.firstChild;
  patchChildren(byId("sections"), [
    ...(tablePage?.invitation ? [invitation(tablePage.invitation)] : []),
    thisPhone(),
    ...(tablePage?.between_games ? betweenGames(tablePage.between_games) : []),
  ]);
  if (!focused.isConnected) (summary?.isConnected ? summary : byId("table-title")).focus({ preventScroll: true });
  const notice = tableFrame ? ownNotice || (tablePage?.notice ?? "") : "Reconnecting. Nothing can be changed until the box is back.";
  if (byId("notice").textContent !== notice) byId("notice").textContent = notice;
}

function showTable() {
  tablePage = null;
  byId("sections").replaceChildren();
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
  const isBack = !tableIsLive;
  tablePage = { ...page, checkedAt: new Date(Date.now() - 1000 * page.checked_ago) };
  tableIsLive = true;
  if (page.is_answer) {
    clearTimeout(answerTimer);
    isUnanswered = false;
  }
  drawTable();
  const typed = byId("newcomer")?.value.trim().toLowerCase();
  const added = page.between_games?.household.filter((name) => !had.includes(name));
  if (added?.some((name) => name.toLowerCase() === typed)) byId("newcomer").value = "";
  if (isBack && document.activeElement === document.body) focusBeforeLoss?.focus({ preventScroll: true });
};

// A game that begins, or a secret question, needs this player's thumbs.
box.events.addEventListener("frame", ({ detail: { table } }) => {
  const was = tableFrame;
  tableFrame = table;
  if (byId("table").hidden) return;
  const began = was ? !was.in_game : tablePage?.between_games;
  if (table.in_game && (began || (table.secret && was?.question !== table.question))) closeTable();
  else if (!was) box.send({ type: "look" });
});

box.events.addEventListener("lost", () => {
  clearTimeout(answerTimer);
  if (isUnanswered) ownNotice = "The box did not answer. See whether your change was made.";
  if (tableIsLive) focusBeforeLoss = document.activeElement;
  tableFrame = null;
  tableIsLive = false;
  if (!byId("table").hidden) drawTable();
});

// After Leave, the form is shown, and Back has no Table page to leave.
box.events.addEventListener("refused", () => {
  if (history.state !== "table") return;
  history.back();
  document.querySelector("main:not([hidden]) button").focus();
});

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
