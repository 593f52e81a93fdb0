// Which screen is shown: the form until the box seats this phone, and then the handset.

const REFUSALS = {
  code: "That is not tonight's code. Ask someone who has joined, or ask the box again.",
  busy: "There have been too many tries. Wait a moment, and try again.",
  name: "The box cannot call you that. Spell a name in up to 40 letters, and not a number or \u201cnobody\u201d.",
  taken: "That sounds like the name of someone who is playing. Add a surname or a nickname. If it is you, close your old phone, wait ten seconds, and try again.",
  dismissed: "This phone has no place now. The table did not agree, or your place has moved to another handset.",
  full: "Every seat is taken.",
  left: "You have given up your seat.",
  unknown: "The box has started afresh since you joined. Join again, with tonight's code.",
  off: "The box has been switched off. Good night.",
  done: "The game is over, and the box has finished. Thank you for playing.",
  failed: "Something went wrong in the box, and it has stopped.",
  closed: "The box has been closed to phones.",
};

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function showForm(refusal) {
  showScreen("joining");
  write("refusal", refusal);
  if (refusal) byId("refusal").scrollIntoView({ block: "nearest" });
  keepAwake();
}

function comeBack() {
  showScreen("handset");
  drawHandset();
  box.open({ type: "return", token: kept.get("token") });
}

box.on.frame = (next) => {
  const before = frame;
  frame = next;
  // The code has done its work, and would be out of date on another evening.
  if (byId("code").value) {
    byId("code").value = "";
    history.replaceState(history.state, "", "/");
  }
  if (!byId("joining").hidden) {
    kept.set("seated", "yes");
    showScreen("handset");
  }
  drawHandset();
  followGame(before?.table, frame.table);
};

box.on.lost = () => {
  frame = null;
  drawHandset();
  freezeTable();
  if (!byId("joining").hidden) write("refusal", "Looking for the box. Is this phone on its Wi-Fi?");
};

box.on.refused = (reason) => {
  if (reason === "elsewhere") showScreen("elsewhere");
  else {
    kept.set("seated", "");
    if (reason === "code") byId("code").value = "";
    const cameByANewLink = reason === "unknown" && byId("code").value;
    showForm(cameByANewLink ? "" : (REFUSALS[reason] ?? "The box did not understand. Reload this page."));
  }
  // After Leave, Back has no Table page to leave.
  if (history.state !== "table") return;
  history.back();
  document.querySelector("main:not([hidden]) button").focus();
};

byId("join-form").onsubmit = (event) => {
  event.preventDefault();
  kept.set("name", byId("name").value);
  kept.set("token", kept.get("token") || newToken());
  box.open({ type: "join", token: kept.get("token"), code: byId("code").value, name: byId("name").value });
  write("refusal", "");
  keepAwake();
};

byId("use-here").onclick = comeBack;
document.addEventListener("visibilitychange", () => document.hidden || byId("elsewhere").hidden || comeBack());

// Opening a new link in the same tab changes only the part after the #, and loads nothing.
addEventListener("hashchange", () => location.reload());
byId("code").value = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
byId("name").value = kept.get("name") ?? "";
if (kept.get("seated")) comeBack();
else showForm("");
