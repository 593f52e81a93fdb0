"""Takes the Markdown and HTML out of a text, and leaves the words that a reader would see."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_BLOCKS = "blockquote|br|center|d[dlt]|div|h[1-6r]|li|[ou]l|p|pre|section|t(able|body|head|[dhr])"
_INLINE = "[abisu]|big|code|del|em|font|iframe|img|ins|mark|small|span|strike|strong|su[bp]"
_UNSEEN = "script|style"
# What only looks like markup: <your name>, and the stars of 2*3*4.
_PLAIN = re.compile(
    rf"<(?!!--|/?({_BLOCKS}|{_INLINE}|{_UNSEEN})(\s*/?>|\s[^<>]*=))|(?<=\d)\*(?=\d)", re.IGNORECASE
)
# With these rules on, "1914. War." would lose its number, and "[Ann]: Hello" would vanish.
_MARKDOWN = MarkdownIt().enable("strikethrough").disable(["list", "reference", "code"])


class _Words(HTMLParser):
    text = ""
    _unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._unseen = bool(re.fullmatch(_UNSEEN, tag))

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self.text += "\n" if re.fullmatch(_BLOCKS, tag) else ""

    def handle_data(self, data: str) -> None:
        self.text += "" if self._unseen else data


def without_markup(text: str) -> str:
    text = _PLAIN.sub(lambda found: f"&#{ord(found[0])};", re.sub(r"(?m)^\s*[-*+] ", "", text))
    words = _Words()
    words.feed(_MARKDOWN.render(text))
    words.close()
    return words.text
