// Turns touches into whole gestures, timed as on a wired handset.

const SQUEEZE_MS = 500;
const SHORT_HOLD_MS = 1000;
const GRAVE_HOLD_MS = 2000;
const CLICK_FOLLOWS_MS = 600;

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
    // TalkBack's pointer has no size, and is followed by a click.
    if (pointer !== null || event.button || (event.width === 0 && event.height === 0)) return;
    pointer = event.pointerId;
    down();
    if (event.isTrusted) button.setPointerCapture(pointer);
  };
  button.onpointerup = (event) => event.pointerId === pointer && lift(false);
  button.onpointercancel = (event) => event.pointerId === pointer && lift(true);
  button.onclick = (event) => {
    if (event.detail === 0 || performance.now() - liftedAt > CLICK_FOLLOWS_MS) activate();
  };
  button.oncontextmenu = (event) => event.preventDefault();
  releases.push(() => lift(true));
}

// `question` gives the number of the open question, and `mayHold` whether a hold means anything.
function watchThumbs({ question, mayHold, gesture }) {
  const thumbs = {};

  function button(id, held, holdMs) {
    watch(id, {
      down() {
        const thumb = (thumbs[id] = { question: question(), spent: false, slow: false });
        const after = (ms, made) => {
          thumb.timer = setTimeout(() => {
            thumb.spent = true;
            gesture(made, thumb.question);
          }, ms);
        };
        if (id !== "big" && thumbs.left && thumbs.right) {
          spendHalves();
          after(SQUEEZE_MS, "stop");
        } else if (mayHold(held)) {
          after(holdMs, held);
        } else {
          // The box decides whether it is a vote, or a wish to go on without someone.
          thumb.timer = setTimeout(() => (thumb.slow = true), SHORT_HOLD_MS);
        }
      },
      up(cancelled) {
        const thumb = thumbs[id];
        if (!thumb.spent && !cancelled) gesture(id, thumb.question, thumb.slow);
        if (id !== "big") spendHalves();
        clearTimeout(thumb.timer);
        delete thumbs[id];
      },
      activate: () => gesture(id, question()),
    });
  }

  function spendHalves() {
    for (const thumb of [thumbs.left, thumbs.right].filter(Boolean)) {
      thumb.spent = true;
      clearTimeout(thumb.timer);
    }
  }

  button("left", "big", SHORT_HOLD_MS);
  button("right", "hold", GRAVE_HOLD_MS);
  button("big", "repeat", SHORT_HOLD_MS);
  for (const id of ["stop", "hold", "repeat", "knock"]) {
    byId(id).onclick = () => gesture(id, question());
  }
}

const releaseAll = () => releases.forEach((release) => release());
addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
