import sys
from pathlib import Path

import pytest

from device.audio.children import AudioError
from device.audio.voices.hub import from_hub


class RemoteProtocolError(Exception):
    """As the HTTP client's, it is no OSError."""


@pytest.fixture
def download(mocker):
    hub = mocker.Mock()
    mocker.patch.dict(sys.modules, huggingface_hub=hub)
    return hub.hf_hub_download


def test_a_cached_file_needs_no_network(download):
    download.return_value = "cached"
    assert from_hub("a/b", "model") == Path("cached")
    download.assert_called_once_with("a/b", "model", local_files_only=True)


@pytest.mark.parametrize("error", [RemoteProtocolError("peer closed"), OSError("No space left")])
def test_a_failed_download_names_its_cause(download, error):
    download.side_effect = [FileNotFoundError(), error]
    with pytest.raises(AudioError, match=str(error)):
        from_hub("a/b", "model")
