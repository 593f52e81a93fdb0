"""The process that serves the phones' page, and the box's link to it. See docs/phones.md."""
