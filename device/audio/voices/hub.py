"""Fetches a voice's model from the Hugging Face hub, once."""

from contextlib import suppress
from pathlib import Path

from device.audio.children import AudioError
from device.files import shortened


def from_hub(repository: str, file: str) -> Path:
    """The cache is tried first, so that a slow or absent network costs nothing."""
    from huggingface_hub import hf_hub_download

    with suppress(OSError):
        return Path(hf_hub_download(repository, file, local_files_only=True))
    try:
        return Path(hf_hub_download(repository, file))
    except Exception as error:  # Its errors and those of its HTTP client share no narrower class.
        first = error.__cause__ or error
        cause = shortened(f"{type(first).__name__}: {' '.join(str(first).split())}", 120)
        remedy = f"check the network and the disk, or name a folder with a copy of {repository}"
        raise AudioError(f"{file} cannot be fetched ({cause}): {remedy}") from None
