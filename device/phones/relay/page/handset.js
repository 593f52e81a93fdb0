// Draws the box's latest frame, and nothing else: it keeps no opinion of how the game stands.
// No press changes how bright the screen is, or shows which was made.

const READ_ALOUD_MS = 8000;
const SHORT_LABEL = 26;
const SECRET_INK = 0.055; // the share of the secret's panel that is lit, whatever it says
const HATCHING_INK = 1 / 9; // as in style.css, and about as dense as text
const LIGHTS = { steady: "Your light is steady.", blinking: "Your light is blinking.", dark: "Your light is dark. There is no secret to show just now." };

let frame = null; // the latest, or null while the box is out of reach
let shownList = null;
let clock = null;
let peeking = false;
let peekTimer = 0;

const isLive = (gesture) => Boolean(frame?.own.live.includes(gesture));
const dim = (button, dimmed) => button.setAttribute("aria-disabled", dimmed);

function drawHandset() {
  drawSecret();
  write("standing", frame ? frame.own.standing : "Reconnecting.");
  write("task", frame ? frame.own.task : "Wait. Nothing that you tap is sent.");
  for (const id of ["left", "knock"]) dim(byId(id), !isLive(id));
  dim(byId("big"), !isLive("big") && !isLive("repeat"));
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

function drawWords({ captions, asked, choices, company }, listed) {
  const said = kept.get("captions") === "off" ? [] : captions.filter((line) => line !== asked && !choices.includes(line));
  write("earlier", said.slice(0, -1).join("\n"));
  const isNewCaption = write("caption", said.at(-1) ?? "");
  const isNewQuestion = write("asked", asked) && asked;
  const whoIsIn = company && (company.length ? `In: ${company.join(", ")}` : "Nobody is in yet.");
  write("footnote", whoIsIn ?? (listed && said.includes(captions.at(-1)) ? said.at(-1) : ""));
  // New words are brought into view, but a list stays where the thumb left it.
  if (!listed && (isNewQuestion || isNewCaption)) byId(isNewQuestion ? "asked" : "caption").scrollIntoView();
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
  if (!lines.length) return;
  // It cannot be scrolled, since a thumb is busy. Hatching below the words fills out a short
  // secret, so that from the side every secret is a patch of about one size and brightness.
  const { clientWidth: width, clientHeight: height } = panel;
  for (let size = Math.min(32, parseFloat(getComputedStyle(document.body).fontSize) + 4); size >= 9; size--) {
    const spare = SECRET_INK * width * height - inkOf(lines, size);
    panel.style.fontSize = `${size}px`;
    panel.style.setProperty("--hatching", `${Math.max(0, spare) / HATCHING_INK / panel.firstChild.clientWidth}px`);
    if (spare >= 0 && panel.scrollHeight <= height) break;
  }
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
