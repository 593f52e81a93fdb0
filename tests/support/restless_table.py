"""Players in Chromium who double, drum, tap early and late, and reload.

The box and the pages all run on simulated time, so a run of taps is quick however busy the machine.
"""

from random import Random
from time import sleep

from engine.reports import Paused, Saved
from tests.support.browser import BOX, BrowserPhone
from tests.support.waiting import until

BETWEEN_TAPS_MS, A_THOUGHT_MS, A_HOLD_MS = 150, 700, 2100
# Counts what the page sends, and says whether the click that follows a touch is still to come.
WATCH = """
window.sent = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { sent++; send.call(this, data); };
addEventListener("touchstart", (event) => (window.clickDue = !event.defaultPrevented));
addEventListener("click", () => (window.clickDue = false));
"""
READ = """() => ({
  shows: frame && [frame.table.question, frame.own.answered],
  asked: byId("asked").textContent,
  status: document.querySelector("[role=status]").textContent,
  list: [...byId("choices").children].map((button) => button.textContent),
  places: ["stop", "peek", "big", "knock", "left", "right"].map(
    (id) => JSON.stringify(byId(id).getBoundingClientRect())),
})"""
MIDDLE = """selector => {
  const element = document.querySelector(selector);
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


class RestlessTable:
    def __init__(self, table, browser, names, seed=0):
        self.table, self.chance = table, Random(seed)
        self.phones, self.meant, self._in = {}, [], set()
        for seat, name in enumerate(names, 1):
            phone = self.phones[seat] = BrowserPhone(browser)
            phone.context.add_init_script(WATCH)
            phone.page.clock.install(time=0)
            phone.page.clock.pause_at(3600)  # It runs until then, and cannot be set back.
            phone.page.goto(table.link.replace("127.0.0.1", BOX))
            assert not phone.page.evaluate("isSecureContext")
            phone.page.get_by_label("Name").fill(name)
            phone.page.get_by_label("Keep this screen awake").uncheck()  # It is slow with no GPU.
            phone.button("Join").tap()
            self._drawn(seat)
        self._places = self._drawn(1)["places"]

    view = property(lambda self: self.table.evening.view)

    def play(self):
        """To the end of the game. Each answer is checked against what was meant as it is saved."""
        table = self.table
        while not table.events("end"):
            self._tap_too_early()
            if not table.listen() or table.events("end"):
                break
            table.pass_time(0.8)
            if not self.view.question:
                continue
            self._in, number, before = set(), self.view.question_number, len(self._answers())
            self._agree(*self.phones)
            meant = self._answer(self.view)
            table.let_it_close(number)
            assert self._answers()[before].value == meant, self._answers()[before]
            # Any later one must be a timer that ran out, since nobody meant to answer it.
            assert not any(answer.value for answer in self._answers()[before + 1 :])
            self.meant.append(meant)
        assert not any(isinstance(output, Paused) for _, output in table.witness.outputs)
        assert not any(phone.errors for phone in self.phones.values())
        return table.record

    def _answers(self):
        saves = (out.save for _, out in self.table.witness.outputs if isinstance(out, Saved))
        numbered = ((s.checkpoint.number, len(s.answers), s) for s in saves if s.answers)
        return list({(scene, n): save.answers[-1] for scene, n, save in numbered}.values())

    def _answer(self, view):
        """Decides at random, taps, and returns the value that the game should be given."""
        question, chance = view.question, self.chance
        anyone = chance.choice(question.among or list(self.phones))
        if question.secret or question.kind == "vote":
            cast = {str(seat): self._vote(seat, view) for seat in question.among}
            return cast | {"whole": True} if view.choices else cast
        if view.choices:
            place = chance.randrange(len(view.choices))
            self._tap(anyone, f"#choices :nth-child({place + 1})")
            return question.offered[place]
        if question.kind == "gather":
            joining = [seat for seat in question.among if chance.random() < 0.7]
            joining = joining[: int(min(99, float(question.offered[-1].split()[1])))]
            for seat in joining:
                self._tap(seat, "#right", hold="hold" in question.gestures)
            self._tap(anyone, "#big")
            return joining
        if question.kind == "listen":
            self._tap(anyone, "#knock", taps=3)
            self._tap(anyone, "#right")
            return [0.0, BETWEEN_TAPS_MS / 1000, BETWEEN_TAPS_MS / 1000]
        if question.needed_to_end:
            for seat in sorted(view.playing.difference(view.eliminated)):
                if self.view.question_number == view.question_number:
                    self._tap(seat, "#big")
            return "big"
        if not question.gestures:
            return None
        return self._press(anyone, question)

    def _press(self, seat, question):
        gesture = self.chance.choice([g for g in question.gestures if g != "repeat"])
        control = "#right" if gesture == "hold" else f"#{gesture}"
        # Someone else has a thumb down already, and lifts it too late.
        late = self.chance.choice([other for other in self.phones if other != seat])
        self.phones[late].page.clock.run_for(A_THOUGHT_MS)
        slow = gesture != "knock" and question.kind != "volunteers"  # Both would count.
        if slow:
            self._touch(late, "touchStart", self._middle(late, control))
        self._tap(seat, control, hold=gesture == "hold")
        if slow:
            self._touch(late, "touchEnd")
        if question.kind in ("yes-no", "volunteers"):
            return gesture == "right" if question.kind == "yes-no" else [seat]
        return {"right": f"{seat}r", "left": f"{seat}l", "hold": f"{seat}hold"}.get(
            gesture, gesture
        )

    def _vote(self, seat, view):
        chance = self.chance
        if not view.choices:
            vote = chance.random() < 0.5
            self._tap(seat, "#right" if vote else "#left")
        else:
            vote = [chance.randrange(len(view.choices))]
            self._tap(seat, f"#choices :nth-child({vote[0] + 1})")
            if view.question.several:
                self._tap(seat, "#send")
        if self.view.question_number == view.question_number:
            self._in.add(seat)
            if view.choices:
                self._tap(seat, chance.choice(["#left", "#right"]), taps=1)
            if chance.random() < 0.15:
                self.phones[seat].page.reload()
            self._agree(seat)
        return vote

    def _tap_too_early(self):
        if not self.view.question and self.chance.random() < 0.5:
            seat = self.chance.choice(list(self.phones))
            self._drawn(seat)
            self._tap(seat, self.chance.choice(["#left", "#right", "#big", "#knock"]), taps=2)

    def _tap(self, seat, selector, taps=None, hold=False):
        """Once the question has closed, the box goes on to the next before each further tap."""
        page, table, number = self.phones[seat].page, self.table, self.view.question_number
        page.clock.run_for(A_THOUGHT_MS)
        point = self._middle(seat, selector)
        for tap in range(taps or self.chance.choice([1, 2, 2, 3])):
            if tap and self.view.question_number != number and not table.events("end"):
                table.listen()
                table.pass_time(0.8)
            if table.events("end"):
                return
            if tap:
                self._drawn(seat)
                page.clock.run_for(BETWEEN_TAPS_MS)
            self._touch(seat, "touchStart", point, A_HOLD_MS if hold and not tap else 0)
            self._touch(seat, "touchEnd")
            table.pass_time(BETWEEN_TAPS_MS / 1000)

    def _middle(self, seat, selector):
        return self.phones[seat].page.evaluate(MIDDLE, selector)

    def _touch(self, seat, kind, point=None, stays_ms=0):
        """The box takes whatever the page sends for it."""
        phone = self.phones[seat]
        phone.touch(kind, [point] if point else [])
        if stays_ms:
            phone.page.clock.run_for(stays_ms)
        take = "ended => ended && window.clickDue ? null : [Math.max(0, sent - 2), sent = 2]"
        count, _ = until(lambda: phone.page.evaluate(take, kind == "touchEnd"), 10)
        if count:
            sleep(0.02)  # The relay limits how fast a phone may send.
            self.table.deliver(lambda: count)

    def _drawn(self, seat):
        """Waits for the page to have the box's latest frame, and reads it."""

        def current():
            read = self.phones[seat].page.evaluate(READ)
            return read["shows"] == [self.view.question_number, seat in self.view.answered] and read

        return self.table.turn_until(current)

    def _agree(self, *seats):
        for seat in seats:
            page, view = self._drawn(seat), self.view
            assert page["places"] == self._places
            assert page["asked"] == view.asked != ""
            assert ("Your answer is in" in page["status"]) == (seat in self._in), page["status"]
            assert ("You are playing" in page["status"]) == (seat not in view.eliminated)
            listed = [text.rstrip(".") for text in view.choices if seat in view.question.among]
            assert [text for text in page["list"] if text != "None of these"] == listed
