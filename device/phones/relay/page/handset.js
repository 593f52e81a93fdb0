// Draws the box's latest frame, and nothing else: it keeps no opinion of how the game stands.
// No press changes how bright the screen is, or shows which was made.

const READ_ALOUD_MS = 8000;
const SHORT_LABEL = 26;
const SECRET_INK = 0.055; // the share of the secret's panel that is lit, whatever it says
const LIGHTS = { steady: "Your light is steady.", blinking: "Your light is blinking.", dark: "Your light is dark." };

let frame = null; // the latest, or null while the box is out of reach
let shownList = null;
let shownWords = "";
let clock = null;
let peeking = false;
let peekTimer = 0;

// A live region is read again whenever it is written to.
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const isLive = (gesture) => Boolean(frame?.own.live.includes(gesture));
const dim = (button, dimmed) => button.setAttribute("aria-disabled", dimmed);

function drawHandset() {
  drawSecret();
  write("standing", frame ? frame.own.standing : "Reconnecting.");
  write("task", frame ? frame.own.task : "Wait. Nothing that you tap is sent.");
  for (const id of ["left", "big", "knock"]) dim(byId(id), !isLive(id));
  dim(byId("right"), !isLive("right") && !isLive("hold"));
  dim(byId("stop"), !frame);
  for (const button of byId("choices").children) dim(button, !frame);
  if (!frame) return;
  const { table, own } = frame;
  write("who", own.name);
  write("left-label", own.labels.left);
  write("right-label", own.labels.right);
  write("right-hint", own.hints.right);
  write("big-hint", own.hints.big);
  byId("stage").className = own.listed ? "listing" : table.asked ? "asking" : "";
  drawChoices(own.listed ? table.choices : []);
  drawWords(table, own.listed);
  setClock(table);
  showMore();
}

function drawWords({ earlier, caption, sound, asked, choices, company }, listed) {
  const captioned = kept.get("captions") !== "off";
  const said = [earlier, caption].filter((line) => captioned && line && line !== asked && !choices.includes(line));
  write("earlier", said.length > 1 ? said[0] : "");
  write("caption", said.at(-1) ?? "");
  write("sound", captioned && sound ? `(${sound})` : "");
  write("asked", asked);
  const whoIsIn = company && (company.length ? `In: ${company.join(", ")}` : "Nobody is in yet.");
  write("footnote", whoIsIn ?? (listed && said.includes(caption) ? caption : ""));
  // New words are brought into view, but a list stays where the thumb left it.
  const words = JSON.stringify([asked, asked ? "" : caption]);
  if (!listed && words !== shownWords) byId(asked ? "asked" : "caption").scrollIntoView({ block: "start" });
  shownWords = words;
}

function showMore() {
  const { scrollTop, clientHeight, scrollHeight } = byId("scroller");
  byId("more").hidden = scrollTop + clientHeight > scrollHeight - 12;
}
byId("scroller").onscroll = showMore;
new ResizeObserver(showMore).observe(byId("scroller"));

const ticks = () => [...byId("choices").querySelectorAll("[aria-pressed]")];
const ticked = () => ticks().flatMap((button, index) => (button.getAttribute("aria-pressed") === "true" ? [index] : []));

function drawChoices(labels) {
  const { list, several, secret } = frame.table;
  const key = JSON.stringify([list, labels]);
  if (key === shownList) return;
  shownList = key;
  const buttons = labels.map((label, index) => {
    const button = make("button", {}, label.replace(/\.$/, ""));
    if (several) button.setAttribute("aria-pressed", false);
    button.onclick = () => (several ? tick(button) : choose([index]));
    return button;
  });
  if (secret && labels.length) buttons.push(make("button", { onclick: () => choose([]) }, "None of these"));
  byId("choices").replaceChildren(...buttons);
  byId("choices").className = labels.every((label) => label.length <= SHORT_LABEL) ? "short" : "";
  byId("send").hidden = !(several && labels.length);
  dim(byId("send"), true);
  if (labels.length) byId("scroller").scrollTop = 0;
}

function tick(button) {
  const { list, again } = aimed();
  if (again || list !== frame?.table.list) return;
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  dim(byId("send"), !ticked().length);
}

// A secret choice leaves no mark for a neighbour to see.
function choose(options) {
  const { list } = aimed();
  if (!frame || list === undefined || !box.send({ type: "choose", options, list })) return;
  for (const button of ticks()) button.setAttribute("aria-pressed", false);
  dim(byId("send"), true);
}
byId("send").onclick = () => ticked().length && choose(ticked());

// The secret is in the document only while it is held open.
function drawSecret() {
  const panel = byId("secret");
  const lines = !peeking ? [] : !frame ? ["Reconnecting."] : [...frame.own.notes];
  if (peeking && frame && (frame.own.light !== "dark" || !lines.length)) lines.push(LIGHTS[frame.own.light]);
  if (panel.textContent === lines.join("")) return;
  panel.replaceChildren(...lines.map((line) => make("p", {}, line)));
  panel.style.boxShadow = "";
  if (!lines.length) return;
  // It cannot be scrolled, since a thumb is busy. Its border lights what the words leave unlit.
  const { clientWidth: width, clientHeight: height } = panel;
  let spare = 0;
  for (let size = Math.min(32, parseFloat(getComputedStyle(document.body).fontSize) + 4); size >= 9; size--) {
    panel.style.fontSize = `${size}px`;
    spare = SECRET_INK * width * height - inkOf(lines, size);
    if (spare >= 0 && panel.scrollHeight <= height) break;
  }
  panel.style.boxShadow = `inset 0 0 0 ${Math.max(0, spare) / (2 * (width + height) - 50)}px`;
}

// How many pixels these lines light.
function inkOf(lines, size) {
  const scale = devicePixelRatio;
  const canvas = make("canvas", { width: 2 * size * scale, height: 2 * size * scale });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.font = `${size * scale}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = getComputedStyle(document.body).color;
  const inks = {};
  function measure(letter) {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillText(letter, canvas.width / 4, canvas.height * 0.7);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((sum, value, index) => (index % 4 === 3 ? sum + value : sum), 0) / 255 / scale ** 2;
  }
  return [...lines.join("")].reduce((sum, letter) => sum + (inks[letter] ??= measure(letter)), 0);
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
  // In a secret question, no press becomes a hold, since that would tell left from right.
  mayHold: (held) => !frame?.table.secret || held === "repeat",
  gesture(gesture, { question, again, slow }) {
    const isDimmed = ["left", "right", "big", "knock"].includes(gesture) && !isLive(gesture);
    if (frame && question !== undefined && !isDimmed) box.send({ type: "press", gesture, question, again, slow });
  },
});
