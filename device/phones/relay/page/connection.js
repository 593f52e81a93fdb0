"use strict";
// The socket to the box, which comes back by itself after a sleep, a lost network or a power cut.

const REFUSED = 4000;
const MESSAGE_SIZE = 320; // so that a left and a right look alike on the air
const SILENCE_MS = 10000; // the box sends a frame at least every four seconds
const RETRY_MS = 700;

const byId = (id) => document.getElementById(id);

// All text goes in through here or through textContent, and so is never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

// With cookies blocked, localStorage throws, and a seat lasts only as long as the tab.
const kept = {
  get(key) { try { return localStorage.getItem(key); } catch { return this[`_${key}`]; } },
  set(key, value) { try { localStorage.setItem(key, value); } catch { this[`_${key}`] = value; } },
};

const box = {
  socket: null,
  greeting: null, // while there is one, the page keeps trying
  timer: 0,
  on: {}, // a handler for each type of message, and for "lost" and "refused"

  open(greeting) {
    this.drop();
    this.greeting = greeting;
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => this.send(greeting);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.greeting = { type: "return", token: greeting.token };
      this.retryIn(SILENCE_MS);
      this.on[message.type](message);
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

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    this.on.lost();
  },

  retryIn(ms) {
    clearTimeout(this.timer);
    // A hidden tab waits to be looked at, or it would take the seat from the one in use.
    this.timer = setTimeout(() => document.hidden || this.open(this.greeting), ms);
  },

  // Nothing is queued or sent again: a press that arrived late would be a press not meant.
  send(request) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(request).padEnd(MESSAGE_SIZE));
    return true;
  },
};

// A socket that has slept may look open and be dead.
function wake() {
  if (box.greeting && !document.hidden) box.open(box.greeting);
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
