// The socket to the box, which comes back by itself after a sleep, a lost network or a power cut.

const REFUSED = 4000;
const MESSAGE_SIZE = 320; // so that a left and a right look alike on the air
const SILENCE_MS = 10000; // the box sends a frame at least every four seconds
const RETRY_MS = 700;
const TRIES_BEFORE_ADVICE = 3;
const [TO_BOX, TO_PHONE] = [0, 1];

const byId = (id) => document.getElementById(id);

// All text goes in through `make` or `write`, and so is never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Says whether the text is new. A live region is read again whenever it is written to.
function write(id, text) {
  const isNew = byId(id).textContent !== text;
  if (isNew) byId(id).textContent = text;
  return isNew;
}

function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

// With cookies blocked, localStorage throws, and a seat lasts only as long as the tab.
const kept = {
  get(key) { try { return localStorage.getItem(key); } catch { return this[`_${key}`]; } },
  set(key, value) { try { localStorage.setItem(key, value); } catch { this[`_${key}`] = value; } },
};

// The other end of encryption.py. `decrypt` gives null for a message that is altered or out of turn.
function cipherFor(boxKey, secretKey) {
  const key = nacl.box.before(boxKey, secretKey);
  const counts = [0, 0];
  function nextNonce(direction) {
    const nonce = new Uint8Array(nacl.box.nonceLength);
    nonce[0] = direction;
    new DataView(nonce.buffer).setUint32(nonce.length - 4, counts[direction]++);
    return nonce;
  }
  return {
    encrypt(message) {
      const bytes = new TextEncoder().encode(JSON.stringify(message));
      const padded = new Uint8Array(Math.ceil(bytes.length / MESSAGE_SIZE) * MESSAGE_SIZE).fill(32);
      padded.set(bytes);
      return nacl.box.after(padded, nextNonce(TO_BOX), key);
    },
    decrypt(bytes) {
      const opened = nacl.box.open.after(bytes, nextNonce(TO_PHONE), key);
      return opened && parseBytes(opened);
    },
  };
}

const parseBytes = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

// Notes that are too long for one frame come a piece at a time: see padding.py.
let longNotes = {};
function notesFrom({ of, index, count, bytes }) {
  if (longNotes.of !== of) longNotes = { of, pieces: Array(count).fill("") };
  longNotes.pieces[index] = atob(bytes);
  if (longNotes.pieces.includes("")) return ["Your secret is long, and is still on its way."];
  return parseBytes(Uint8Array.from(longNotes.pieces.join(""), (byte) => byte.charCodeAt(0)));
}

// Some Safaris open no socket to a numeric address, and iCloud Private Relay stalls others.
function advise(hasEverOpened) {
  const advice = byId("advice");
  const other = `${BOX_NAME}:${location.port || 80}`;
  const link = make("a", { href: `http://${other}/${location.hash}` }, other);
  advice.append("This phone cannot reach the box. See that the box is on, stay on its Wi-Fi, and turn off mobile data.");
  if (hasEverOpened) return;
  advice.append(" Turn off any VPN or iCloud Private Relay, or try another browser.");
  if (location.hostname !== BOX_NAME) advice.append(" On an iPhone, try ", link, ".");
}

const box = {
  socket: null,
  cipher: null, // once the keys have been exchanged
  greeting: null, // while there is one, the page keeps trying
  timer: 0,
  tries: 0, // since a socket last opened
  hasEverOpened: false,
  on: {}, // a handler for each type of message, and for "lost" and "refused"

  open(greeting) {
    this.drop();
    this.greeting = greeting;
    if (this.tries++ === TRIES_BEFORE_ADVICE) advise(this.hasEverOpened);
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const { publicKey, secretKey } = nacl.box.keyPair();
      socket.send(publicKey);
      socket.onmessage = ({ data }) => {
        this.cipher = cipherFor(new Uint8Array(data), secretKey);
        this.tries = 0;
        this.hasEverOpened = true;
        write("advice", "");
        socket.onmessage = (event) => this.receive(new Uint8Array(event.data));
        this.send(greeting);
      };
    };
    socket.onclose = ({ code, reason }) => {
      this.drop();
      const passing = this.greeting.type === "return" && ["busy", "idle", "malformed"].includes(reason);
      if (code !== REFUSED || passing) return this.retryIn(RETRY_MS);
      this.greeting = null;
      this.on.refused(reason);
    };
    this.retryIn(SILENCE_MS);
  },

  receive(bytes) {
    const message = this.cipher.decrypt(bytes);
    if (!message) {
      this.drop();
      return this.retryIn(RETRY_MS);
    }
    if (message.own?.piece) message.own.notes = notesFrom(message.own.piece);
    this.greeting = { type: "return", token: this.greeting.token };
    this.retryIn(SILENCE_MS);
    this.on[message.type](message);
  },

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = this.cipher = null;
    this.on.lost();
  },

  retryIn(ms) {
    clearTimeout(this.timer);
    // A hidden tab waits to be looked at, or it would take the seat from the one in use.
    this.timer = setTimeout(() => document.hidden || this.open(this.greeting), ms);
  },

  // Nothing is queued or sent again: a press that arrived late would be a press not meant.
  send(request) {
    if (!this.cipher || this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(this.cipher.encrypt(request));
    return true;
  },
};

// A socket that has slept may look open and be dead.
function wake() {
  if (box.greeting && !document.hidden) box.open(box.greeting);
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
