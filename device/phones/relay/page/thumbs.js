// Turns touches into whole gestures, timed as on a wired handset.

const SQUEEZE_MS = 500;
const SHORT_HOLD_MS = 1000;
const GRAVE_HOLD_MS = 2000;
const CLICK_FOLLOWS_MS = 600;
const RUN_OF_TAPS_MS = 600;
const SAME_PLACE_PX = 50;

// A quick run of taps in one place is aimed at what was on show at the first of them. The box
// drops whatever is aimed at an earlier question, so a second tap cannot answer the next one.
let lastTap = { at: -Infinity };
const inARun = () => performance.now() - lastTap.at < RUN_OF_TAPS_MS;
const onShow = () => ({ question: frame?.table.question, list: frame?.table.list, again: false });
const aimed = () => (inARun() ? lastTap.aim : onShow());

addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const button = target.closest("button");
  const isSame = button === lastTap.button;
  const isNear = isSame || Math.hypot(x - lastTap.x, y - lastTap.y) < SAME_PLACE_PX;
  const aim = inARun() && isNear ? { ...lastTap.aim, again: isSame } : onShow();
  lastTap = { at: performance.now(), button, x, y, aim };
}, true);
addEventListener("pointerup", () => (lastTap.at = performance.now()), true);

const releases = []; // for each control: lets go of it, with no gesture

// `activate` is for a keyboard or a screen reader, which click without touching.
function watch(id, { down, up, activate }) {
  const button = byId(id);
  let pointer = null;
  let liftedAt = -Infinity;
  const lift = (cancelled) => {
    if (pointer === null) return;
    pointer = null;
    liftedAt = performance.now();
    up(cancelled);
  };
  button.onpointerdown = (event) => {
    if (pointer !== null || event.button) return;
    pointer = event.pointerId;
    down();
    if (event.isTrusted) button.setPointerCapture(pointer);
  };
  button.onpointerup = (event) => event.pointerId === pointer && lift(false);
  button.onpointercancel = (event) => event.pointerId === pointer && lift(true);
  button.onclick = (event) => {
    if (event.detail === 0 || performance.now() - liftedAt > CLICK_FOLLOWS_MS) activate();
  };
  // Android vibrates at a long press, which a neighbour would hear, unless the touch is cancelled.
  button.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  button.oncontextmenu = (event) => event.preventDefault();
  releases.push(() => lift(true));
}

function sendGesture(gesture, { question, again, slow }) {
  if (frame && question !== undefined) box.send({ type: "press", gesture, question, again, slow });
}

// A dimmed control ignores a tap, but not a hold, which may cut a line short or break in.
const sendTap = (id, aim) => isLive(id) && sendGesture(id, aim);

const thumbs = {}; // those that are down, by control

function spendHalves() {
  for (const thumb of [thumbs.left, thumbs.right].filter(Boolean)) {
    thumb.spent = true;
    clearTimeout(thumb.timer);
  }
}

// A tap is the gesture `id`, and a hold is the gesture `held`.
function watchHeld(id, held, holdMs) {
  watch(id, {
    down() {
      const thumb = (thumbs[id] = { aim: aimed(), spent: false, slow: false });
      const after = (ms, gesture) => {
        thumb.timer = setTimeout(() => {
          thumb.spent = true;
          sendGesture(gesture, { ...thumb.aim, again: false });
        }, ms);
      };
      if (id !== "big" && thumbs.left && thumbs.right) {
        spendHalves();
        after(SQUEEZE_MS, "stop");
      } else if (id !== "big" && frame?.table.secret) {
        // A hold's timing would tell left from right. The box decides what a slow tap means.
        thumb.timer = setTimeout(() => (thumb.slow = true), SHORT_HOLD_MS);
      } else {
        after(holdMs, held);
        byId(id).classList.add("holding");
      }
    },
    up(cancelled) {
      const thumb = thumbs[id];
      if (!thumb.spent && !cancelled) sendTap(id, { ...thumb.aim, slow: thumb.slow });
      if (id !== "big") spendHalves();
      clearTimeout(thumb.timer);
      byId(id).classList.remove("holding");
      delete thumbs[id];
    },
    activate: () => sendTap(id, onShow()),
  });
}

watchHeld("left", "big", SHORT_HOLD_MS);
watchHeld("right", "hold", GRAVE_HOLD_MS);
watchHeld("big", "repeat", SHORT_HOLD_MS);
// A knock is sent as the finger lands, to keep its rhythm.
watch("knock", { down: () => sendTap("knock", aimed()), up() {}, activate: () => sendTap("knock", onShow()) });
byId("stop").onclick = () => sendGesture("stop", { ...aimed(), again: false });
for (const id of ["hold", "repeat"]) byId(id).onclick = () => sendGesture(id, onShow());

const releaseAll = () => releases.forEach((release) => release());
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
