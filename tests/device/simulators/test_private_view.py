import json

from device.cli import main


def test_demo_shows_what_each_seat_was_told_only_when_asked(tmp_path, capsys):
    def demo(*flags):
        transcript = tmp_path / "transcript"
        assert main(["demo", "werewolf", "--seed=1", f"--transcript={transcript}", *flags]) == 0
        return capsys.readouterr().out.splitlines(), transcript.read_text()

    (plain, public), (shown, also_public) = demo(), demo("--secrets")
    assert ([row for row in shown if " * " not in row], also_public) == (plain, public)
    wolf = json.loads(public.splitlines()[-1])["record"]["roles"].index("wolf") + 1
    others = " ".join(str(seat) for seat in range(1, 6) if seat != wolf)
    told = [row.partition("  ")[2].partition("  ")[2].strip() for row in shown]
    assert f"* screen of {wolf}: You are a wolf. At night, choose who dies." in told
    reading = told.index("You are a wolf. At night, choose who dies.")
    assert told[reading - 1] == f"* lights: steady {wolf}; blinking {others}"
