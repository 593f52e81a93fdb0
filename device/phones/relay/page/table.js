// The table's page. The box sends it whole, and it is drawn whole, with the same sections open.

const HOW_TO_HOLD = [
  "Keep a thumb just above each half. Right is yes, or take this one. Left is no, or the next one.",
  "Go on is the box's big button. Hold it to hear the question again.",
  "When the box says to look at your light or your phone, hold Secret, and shield it.",
  "For something grave, hold Right for two seconds. To stop the game, hold both halves.",
  "Your phone may sleep. It keeps its seat.",
];
const ASK_AGAIN_MS = 1000;

let tablePage = null;
let doctorTimer = 0;

const paragraphs = (lines) => lines.map((line) => make("p", {}, line));
const row = (...children) => make("div", { className: "row" }, ...children);
const labelled = (text, control) => make("label", { className: "row" }, text, control);
const section = (title, ...children) => make("details", { id: `section ${title}` }, make("summary", { id: `summary ${title}` }, title), ...children);

function asking(text, label, request) {
  const button = make("button", { id: label, onclick: () => box.send(request) }, text);
  button.setAttribute("aria-label", label);
  return button;
}

function menu(id, choices, chosen, change) {
  const options = choices.map(([value, text]) => make("option", { selected: value === chosen }, text));
  return make("select", { id, onchange: ({ target }) => change(choices[target.selectedIndex][0]) }, ...options);
}

function invitation({ address, code, qr }) {
  const canvas = make("canvas", { width: qr.length, height: qr.length });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "A QR code of the address and the code");
  const pen = canvas.getContext("2d");
  qr.forEach((line, y) => [...line].forEach((module, x) => {
    pen.fillStyle = module === "1" ? "#000" : "#d9a08c";
    pen.fillRect(x, y, 1, 1);
  }));
  return section("Invite a guest", canvas, make("p", {}, `Or open ${address} on the same Wi-Fi, and give the code ${code}.`));
}

function optionRow(game, { name, label, value, least, most }) {
  const id = `${game} ${name}`;
  const change = (value) => box.send({ type: "option", game, name, value });
  if (most === null) return labelled(label, menu(id, [[null, "The box asks"], [true, "Yes"], [false, "No"]], value, change));
  const onchange = ({ target }) => target.reportValidity() && change(target.value ? Number(target.value) : null);
  return labelled(`${label} (${least} to ${most})`, make("input", { id, type: "number", min: least, max: most, value, onchange }));
}

function household(names) {
  const input = make("input", { id: "newcomer", maxLength: 40, required: true, autocomplete: "off" });
  input.setAttribute("aria-label", "Someone new");
  const onsubmit = (event) => {
    event.preventDefault();
    box.send({ type: "household", name: input.value, forget: false });
  };
  return section("Household",
    make("p", { className: "aside" }, "The box calls these people when a game begins. Confirm a change at the box."),
    ...names.map((name) => row(name, asking("Forget", `Forget ${name}`, { type: "household", name, forget: true }))),
    make("form", { className: "row", onsubmit }, input, make("button", { id: "add" }, "Add")));
}

function betweenGames({ games, volume, ceiling, phones, household: names, history, doctor, examining }) {
  const steps = Array.from({ length: ceiling }, (_, index) => [index + 1, String(index + 1)]);
  const freeing = ({ seat, name, awake }) => seat === frame?.own.seat ? asking("Leave", "Leave the table", { type: "unseat", seat })
    : awake ? "" : asking("Free the seat", `Free the seat of ${name}`, { type: "unseat", seat });
  return [
    section("Games", ...games.map((game) => section(game.title, ...paragraphs(game.text),
      game.options.length ? make("p", { className: "aside" }, "For tonight:") : "",
      ...game.options.map((option) => optionRow(game.id, option))))),
    section("Volume", labelled("For tonight", menu("volume", steps, volume, (step) => box.send({ type: "volume", step })))),
    section("Phones", ...phones.map((phone) => row(`${phone.seat} \u00b7 ${phone.name}${phone.awake ? "" : " (asleep or gone)"}`, freeing(phone)))),
    household(names),
    section("History", ...paragraphs(history.length ? history : ["No games have been played yet."])),
    section("Doctor", ...paragraphs(examining ? ["Checking. This takes a few seconds."] : doctor),
      row(asking("Check the box", "Check the box", { type: "doctor" }))),
  ];
}

function drawTable() {
  const open = [...document.querySelectorAll("details[open]")].map((each) => each.id);
  const [focused, typed] = [document.activeElement.id, byId("newcomer")?.value ?? ""];
  const captions = menu("captions", [["on", "Shown"], ["off", "Hidden"]], kept.get("captions") ?? "on", (value) => {
    kept.set("captions", value);
    drawHandset();
  });
  byId("sections").replaceChildren(
    tablePage?.invitation ? invitation(tablePage.invitation) : "",
    section("This phone", labelled("Captions", captions), ...paragraphs(HOW_TO_HOLD)),
    ...(tablePage?.between_games ? betweenGames(tablePage.between_games) : []));
  for (const id of open) if (byId(id)) byId(id).open = true;
  if (byId("newcomer") && !tablePage.between_games.household.includes(typed.trim())) byId("newcomer").value = typed;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

box.on.table = (page) => {
  if (byId("table").hidden) return;
  tablePage = page;
  write("notice", page.notice);
  drawTable();
  clearTimeout(doctorTimer);
  if (page.between_games?.examining) doctorTimer = setTimeout(() => box.send({ type: "look" }), ASK_AGAIN_MS);
};

function closeTable() {
  showScreen("handset");
  byId("sections").replaceChildren();
}

byId("open-table").onclick = () => {
  tablePage = null;
  write("notice", "");
  showScreen("table");
  drawTable();
  byId("table-title").focus();
  box.send({ type: "look" });
};
byId("close-table").onclick = () => {
  closeTable();
  byId("open-table").focus();
};
