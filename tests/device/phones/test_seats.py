import os
import signal
import subprocess

import pytest

from device.phones.relay import link as relay_link
from engine.startup import ResumeGame, Welcome
from tests.support.phone_client import Phone, Refused
from tests.support.phone_table import PhoneTable


def a_secret_is_dealt(table):
    phones = table.seat("Ann", "Bob")
    while not table.shown() or not phones[0].own["notes"]:
        table.deliver(lambda: phones[0].press("big"))
    return phones


def kept(phone):
    return [phone.own[field] for field in ("standing", "name", "notes")]


def test_a_phone_keeps_its_seat_through_a_sleep_a_second_tab_and_a_killed_relay(tmp_path, mocker):
    started = mocker.spy(relay_link.subprocess.Popen, "__enter__")
    with PhoneTable(tmp_path, "first-winter") as table:
        ann, bob = a_secret_is_dealt(table)
        before, heard = kept(ann), len(table.transcript)
        ann.close()
        table.turn_until(lambda: not table.evening.view.holders[1].awake)
        table.pass_time(60)
        assert kept(table.hear(ann.come_back())) == before

        tab = Phone(table.link, "Ann")
        tab.token = ann.token
        assert kept(table.hear(tab.come_back())) == before
        with pytest.raises(Refused, match="elsewhere"):
            ann.wait_until(lambda: False)

        relay, link = started.spy_return, table.link
        assert isinstance(relay, subprocess.Popen)
        table.phones.listener.invitation = None
        os.kill(relay.pid, signal.SIGKILL)
        assert table.turn_until(lambda: table.phones.listener.invitation).link == link
        assert kept(table.hear(ann.come_back())) == before
        assert table.hear(bob.come_back()).own["name"] == "Bob"
        assert table.transcript[heard:] == []


def test_after_a_power_cut_the_phones_open_by_themselves_and_show_the_same_secrets(tmp_path):
    with PhoneTable(tmp_path, "first-winter") as table:
        ann, bob = a_secret_is_dealt(table)
        before, code = kept(bob), table.phones.listener.code
        save = table.save

    opening = Welcome([save], [save])

    with PhoneTable(tmp_path, opens=False, opening=opening) as table:
        assert table.phones.listener.code != code
        table.guests = [table.hear(bob.come_back()), table.hear(ann.come_back())]
        assert table.shown() == "resume" and not bob.own["notes"]
        table.deliver(lambda: bob.press("right"))
        table.shown()
        assert kept(bob) == before
        table.let_phones_finish()

    with PhoneTable(tmp_path, opens=False) as table:
        assert table.phones.listener.link is None


def test_a_newcomer_never_gets_the_seat_of_someone_in_the_game(tmp_path):
    with PhoneTable(tmp_path / "first", "first-winter", wired=2, opens=False) as table:
        save = table.save
    with PhoneTable(tmp_path / "again", opening=ResumeGame(save)) as table:
        (late,) = table.seat("Cai")
        table.shown()
        assert table.evening.view.holders[late.own["seat"]].seat == 3 and not late.own["notes"]
        assert late.own["standing"] == "You are watching this game."


def test_a_name_is_text_and_a_bad_one_is_refused_with_its_reason(tmp_path):
    with PhoneTable(tmp_path, wired=30) as table:
        markup, _ = table.seat("<b>{Ann}</b>", "  Zoe\u0308 ")
        assert table.evening.view.names == {31: "<b>{Ann}</b>", 32: "Zo\xeb"}
        refusals = {"ZO\xcb": "taken", "Cai": "full"}
        refusals |= dict.fromkeys(["", " ", "?!", "a\x1b[2J", "x" * 41], "name")
        for name, reason in refusals.items():
            with pytest.raises(Refused, match=reason):
                table.hear(Phone(table.link, name).join())
        with pytest.raises(Refused, match="unknown"):
            table.hear(Phone(table.link, "Eve").come_back())
        assert table.hear(markup.join()).own["seat"] == 31  # Its first answer may have been lost.


def test_the_menu_opens_the_phones_says_where_and_closes_them(tmp_path):
    with PhoneTable(tmp_path, wired=1, opens=False) as table:
        table.answer("lesson.offer", "1l")
        assert table.phones.listener.link is None
        table.choose("_phones")
        code, port = (
            table.phones.listener.code,
            table.turn_until(lambda: table.phones.listener.invitation).port,
        )
        table.wait_for("phones.gathering")
        digits = [word.strip(".") for word in table.heard.split("this address.")[1].split()]
        said = "".join(word for word in digits if word.isdigit() or word in ("Dot", "Colon"))
        assert said == f"127Dot0Dot0Dot1Colon{port}{code}"
        (ann,) = table.seat("Ann")
        table.shown()
        table.deliver(lambda: ann.press("big"))

        table.choose("_phones")
        table.choose("close")
        with pytest.raises(Refused, match="closed"):
            ann.wait_until(lambda: False)
        assert table.listen() == "menu" and table.evening.view.playing == {1}
        table.choose("_phones")
        ann.link = table.turn_until(lambda: table.phones.listener.invitation).link
        assert table.phones.listener.code != code
        with pytest.raises(Refused, match="unknown"):
            table.hear(ann.come_back())
