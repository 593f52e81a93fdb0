"""MCP23017 expanders on an I2C bus, modelled down to their registers."""

import errno

from device.drivers.gpio.expander import GPIO, GPPU, IODIR, IPOL, OLAT

_ALL = 0xFFFF


class FakeChip:
    def __init__(self) -> None:
        self.answers = True
        self.grounded = 0  # the pins that a switch or a plug pulls low
        self.registers: dict[int, int] = {}
        self.reset()

    def reset(self) -> None:
        self.registers = {IODIR: _ALL, IPOL: 0, GPPU: 0, OLAT: 0}

    def ground(self, bit: int, grounded: bool) -> None:
        self.grounded = self.grounded & ~(1 << bit) | grounded << bit

    @property
    def driven_high(self) -> int:
        return self.registers[OLAT] & ~self.registers[IODIR]

    def read(self, register: int) -> int:
        if register != GPIO:
            return self.registers.get(register, 0)
        # The box has pull-ups of its own, so an open input is high even after a reset.
        inputs = (~self.grounded ^ self.registers[IPOL]) & self.registers[IODIR]
        return inputs | self.driven_high

    def write(self, register: int, value: int) -> None:
        self.registers[OLAT if register == GPIO else register] = value & _ALL


class FakeBus:
    def __init__(self, chips: dict[int, FakeChip]) -> None:
        self.chips = chips

    def read_word_data(self, address: int, register: int) -> int:
        return self._chip(address).read(register)

    def write_word_data(self, address: int, register: int, value: int) -> None:
        self._chip(address).write(register, value)

    def close(self) -> None:
        pass

    def _chip(self, address: int) -> FakeChip:
        if address not in self.chips or not self.chips[address].answers:
            raise OSError(errno.EIO, "no answer on the bus")
        return self.chips[address]
