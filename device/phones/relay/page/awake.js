// Keeps the screen from locking. A page on plain HTTP has no wake lock, but a phone stays awake
// for a video that fills the screen. WebKit counts it only if it has a sound track and is unmuted.

const wantsAwake = () => kept.get("awake") !== "off";
let silence = null;

// A browser starts a video only for a tap.
function keepAwake() {
  const video = byId("keep-awake");
  if (!wantsAwake() || !box.greeting) {
    silence?.suspend();
    return video.pause();
  }
  if (!silence) {
    const canvas = make("canvas", { width: 16, height: 16 });
    const pen = canvas.getContext("2d");
    setInterval(() => video.paused || pen.fillRect(0, 0, 16, 16), 1000);
    video.srcObject = canvas.captureStream();
    pen.fillRect(0, 0, 16, 16);
    silence = new AudioContext();
    video.srcObject.addTrack(silence.createMediaStreamDestination().stream.getAudioTracks()[0]);
  }
  silence.resume();
  video.play().catch(() => {}); // The next tap tries again.
}

function setAwake(wanted) {
  kept.set("awake", wanted ? "on" : "off");
  byId("awake").checked = wanted;
  keepAwake();
}

byId("awake").checked = wantsAwake();
byId("awake").onchange = ({ target }) => setAwake(target.checked);
byId("handset").addEventListener("pointerup", () => byId("keep-awake").paused && keepAwake());
