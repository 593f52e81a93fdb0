// The screen that is played on. No press changes how bright it is, or shows which was made.

const READ_ALOUD_MS = 8000;
const SHORT_LABEL = 18;
const LIGHTS = { steady: "Your light is steady.", blinking: "Your light is blinking.", dark: "Your light is dark." };

let frame = null; // the latest, or null while the box is out of reach
let shownList = null;
let answered = null; // the secret question that this tab has answered
let clock = null;
let peeking = false;
let peekTimer = 0;

// A live region is read again whenever it is written to.
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function drawHandset() {
  drawSecret();
  write("status", status());
  byId("choices").inert = !frame;
  if (!frame) return;
  const { table, own } = frame;
  write("who", `${own.player} \u00b7 ${own.name}`);
  byId("knock").hidden = !own.open.includes("knock");
  drawChoices(own.open.includes("right") || own.open.includes("left") ? table.choices : []);
  drawCaptions(table);
  setClock(table);
}

function drawCaptions({ earlier, caption, sound }) {
  const shown = byId("captions-shown");
  const isNew = byId("caption").textContent !== caption;
  shown.style.visibility = kept.get("captions") === "off" ? "hidden" : "";
  write("earlier", earlier);
  write("caption", caption);
  write("sound", sound && `(${sound})`);
  if (isNew) byId("caption").scrollIntoView({ block: "nearest" });
}

function status() {
  if (!frame) return "Reconnecting. Your seat is kept.";
  const { table, own } = frame;
  const open = (gesture) => own.open.includes(gesture);
  if (table.confirming) return "Waiting for a press at the box.";
  if (table.paused) return "Stopped.";
  if (table.in_game && !own.playing) return "You are in the next game.";
  if (table.secret && answered === table.question) return "Your answer is in.";
  if (table.secret && open("left")) return "Answer in secret.";
  if (open("left") || open("right")) return "You may answer.";
  return open("big") ? "The box is waiting." : "";
}

function drawChoices(labels) {
  const { list, several, secret } = frame.table;
  const key = JSON.stringify([list, labels]);
  if (key === shownList) return;
  shownList = key;
  const ticked = (button) => button.getAttribute("aria-pressed") === "true";
  const choose = (options) => {
    if (frame && box.send({ type: "choose", options, list })) noteAnswer(frame.table.question);
    if (several) buttons.forEach((button) => button.setAttribute("aria-pressed", false));
  };
  const buttons = labels.map((label, index) => {
    const button = make("button", {}, label.replace(/\.$/, ""));
    if (several) button.setAttribute("aria-pressed", false);
    button.onclick = () => (several ? button.setAttribute("aria-pressed", !ticked(button)) : choose([index]));
    return button;
  });
  const send = () => choose(buttons.flatMap((button, index) => (ticked(button) ? [index] : [])));
  const last = several ? make("button", { className: "send", onclick: send }, "Send")
    : secret ? make("button", { onclick: () => choose([]) }, "None of these") : "";
  byId("choices").replaceChildren(...buttons, labels.length ? last : "");
  byId("choices").className = labels.every((label) => label.length <= SHORT_LABEL) ? "short" : "";
  byId("choices").scrollTop = 0;
  byId("stage").className = labels.length ? "listing" : "";
  fitChoices();
}

function fitChoices() {
  const list = byId("choices");
  byId("handset").className = "";
  if (frame?.table.secret && list.scrollHeight > list.clientHeight) byId("handset").className = "picking";
}

function noteAnswer(question) {
  answered = question;
  write("status", status());
}

// The secret is in the document only while it is held open.
function drawSecret() {
  const panel = byId("secret");
  const lines = !peeking ? [] : !frame ? ["Reconnecting."] : [...frame.own.notes];
  if (peeking && frame && (frame.own.light !== "dark" || !lines.length)) lines.push(LIGHTS[frame.own.light]);
  if (panel.textContent === lines.join("")) return;
  panel.replaceChildren(...lines.map((line) => make("p", {}, line)));
  // It cannot be scrolled, since a thumb is busy.
  for (let size = 20; size >= 9; size--) {
    panel.style.fontSize = `${size}px`;
    if (panel.scrollHeight <= panel.clientHeight) break;
  }
}

function peek(open, forMs) {
  peeking = open;
  clearTimeout(peekTimer);
  if (forMs) peekTimer = setTimeout(() => peek(false), forMs);
  drawSecret();
}

function secondsLeft() {
  return Math.max(0, clock.seconds - ((performance.now() - clock.at) / 1000) * clock.rate);
}

function setClock({ seconds, clock_rate: rate }) {
  if (seconds === null) clock = null;
  else if (!clock || clock.rate !== rate || Math.abs(secondsLeft() - seconds) > 1) {
    clock = { seconds, rate, at: performance.now() };
  }
  drawClock();
}

function drawClock() {
  const left = clock && Math.ceil(secondsLeft());
  write("clock", clock ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "");
}
setInterval(drawClock, 250);

watch("peek", { down: () => peek(true), up: () => peek(false), activate: () => peek(!peeking, READ_ALOUD_MS) });
releases.push(() => peek(false));
watchThumbs({
  question: () => frame?.table.question,
  // In a secret question, no press becomes a hold, since that would tell left from right.
  mayHold: (held) => !frame?.table.secret || held === "repeat",
  gesture(gesture, question, slow) {
    // Right means "take it", so it must not throw away what has been ticked.
    const ticked = gesture === "right" && byId("choices").querySelector("[aria-pressed=true]");
    if (ticked) return byId("choices").querySelector(".send").click();
    const press = { type: "press", gesture, question, ...(slow && { slow }) };
    if (!frame || question === undefined || !box.send(press)) return;
    if (frame.own.open.includes(gesture) && ["left", "right"].includes(gesture)) noteAnswer(question);
  },
});
