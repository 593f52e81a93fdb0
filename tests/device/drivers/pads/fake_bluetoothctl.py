"""Answers as bluetoothctl does, for a set of devices held in memory."""

from types import SimpleNamespace


class FakeBluetoothctl:
    def __init__(self, **devices):
        """Each device is its facts, by the last byte of its address. `Stale` keys never connect."""
        usual = {"Icon": "input-gaming", "Paired": "no", "Connected": "no", "RSSI": "-60"}
        self.devices = {f"00:00:00:00:00:{end}": usual | facts for end, facts in devices.items()}
        self.powered, self.pairable, self.asked = True, False, []

    def run(self, command, **_):
        self.asked.append(" ".join(command[1:]).replace("00:", ""))
        return SimpleNamespace(stdout=self._answer(*command[1:]) or "")

    def _answer(self, verb, which=None):
        facts = self.devices.get(which, {})
        match verb:
            case "power":
                return "Changing power on succeeded" if self.powered else "No default controller"
            case "pairable":
                self.pairable = which == "on"
            case "devices":
                return "".join(f"Device {address} Name\n" for address in self.devices)
            case "info":
                return "".join(f"\t{name}: {value}\n" for name, value in facts.items() if value)
            case "pair" if self.pairable and not facts.get("Refuses"):
                facts["Paired"] = "yes"
            case "trust":
                facts["Trusted"] = "yes"
            case "connect" if facts["Paired"] == "yes" and not facts.get("Stale"):
                facts["Connected"] = "yes"
            case "remove":
                facts.update(Paired="no", Trusted="", Stale="")
        return None
