"""Adds one command to cloud-init's user-data, and keeps all that the owner chose."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from device.errors import UserError
from device.files import read_text

HEADER = "#cloud-config"
LARGEST = 1_000_000
SCRIPT = "/boot/firmware/emberbox/program/first-boot.sh"
# Under bootcmd, which runs at every boot. runcmd runs once, even if the power is cut.
COMMAND = f"test ! -f {SCRIPT} || bash {SCRIPT}"
OTHER_WAYS = "flash the card again, or use `sudo make install` on the Pi"


def with_our_command(file: Path) -> bytes:
    """As UTF-8 with plain newlines, whatever it was saved as, since cloud-init reads no other."""
    text = read_text(file, LARGEST)
    first = text.lstrip().partition("\n")[0].strip().lower()
    if first.startswith(("#!", "#include", "#cloud-boothook", "#cloud-config-", "content-type:")):
        raise UserError(f"{file} is not a {HEADER} file: {OTHER_WAYS}")
    if first.startswith("## template:"):
        raise UserError(f"{file} is a template: {OTHER_WAYS}")
    config = _load(text, file)
    if not first.startswith(HEADER):
        text = f"{HEADER}\n{text}"
    commands = config.get("bootcmd") or []
    if not isinstance(commands, list):
        raise UserError(f"{file}: bootcmd is not a list: start each command's line with '- '")
    if COMMAND in commands:
        return text.encode()
    wanted = config | {"bootcmd": [*commands, COMMAND]}
    edited = _with_a_line_added(text)
    with suppress(yaml.YAMLError):
        if yaml.safe_load(edited) == wanted:
            return edited.encode()
    # A layout such as `bootcmd: [a, b]` has no place for a line. This loses only the comments.
    dumped = yaml.safe_dump(wanted, sort_keys=False, allow_unicode=True, width=LARGEST)
    return f"{HEADER}\n{dumped}".encode()


def _load(text: str, file: Path) -> dict[str, Any]:
    try:
        config = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        # The error's own text quotes the line, which may hold a password.
        mark = getattr(error, "problem_mark", None)
        place = f"{file}:{mark.line + 1}" if mark else file
        problem = getattr(error, "problem", None) or "a value cannot be read"
        raise UserError(f"{place}: it is not YAML ({problem}): mend it, using no tabs") from None
    if config is not None and not isinstance(config, dict):
        raise UserError(f"{file}: it is not lines of `key: value`: {OTHER_WAYS}")
    return config or {}


def _with_a_line_added(text: str) -> str:
    lines = text.removesuffix("\n").split("\n")
    root = yaml.compose(text, yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    for key, commands in pairs:
        if key.value != "bootcmd":
            continue
        if isinstance(commands, yaml.SequenceNode) and commands.value:
            end = commands.value[-1].end_mark
            line, indent = end.line + bool(end.column), commands.start_mark.column
        else:
            line, indent = key.start_mark.line + 1, key.start_mark.column
        lines.insert(line, f"{' ' * indent}- {COMMAND}")
        break
    else:
        lines += [
            "# Installs Emberbox, and later any newer copy of it.",
            "bootcmd:",
            f"- {COMMAND}",
        ]
    return "\n".join(lines) + "\n"
