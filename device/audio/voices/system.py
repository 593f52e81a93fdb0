"""A child process that renders one sentence with pyttsx3 and espeak-ng.

One engine that is used again writes a bad file now and then, and a second engine crashes.
"""

import io
import time

from device.audio.children import Unplayable, serve

WORDS_A_MINUTE = {"plain": 150, "hushed": 135}


def render(text: str, manner: str, _model: str) -> bytes:
    try:
        import pyttsx3

        engine = pyttsx3.init("espeak")
    except (ImportError, OSError, RuntimeError):
        raise Unplayable("espeak-ng cannot be loaded") from None
    outcomes: list[bool] = []
    engine.connect("finished-utterance", lambda name, completed: outcomes.append(completed))
    # Without this, the first `runAndWait` returns before the sentence has been rendered.
    engine.proxy.setBusy(False)
    engine.setProperty("rate", WORDS_A_MINUTE[manner])
    time.sleep(0.05)
    # The driver hands this to `wave.open`, so no disk is needed, full or not.
    wav = io.BytesIO()
    engine.save_to_file(text, wav)
    engine.runAndWait()
    if outcomes != [True]:
        raise Unplayable("it did not finish the sentence")
    return wav.getvalue()


if __name__ == "__main__":
    serve(render)
