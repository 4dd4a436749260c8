"""Fetch one file, whole or not at all."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from framebridge.errors import UnavailableError

_CHUNK = 1 << 18
_TIMEOUT = (10, 180)  # seconds to connect, and to wait for more data


def download(
    url: str,
    target: Path,
    sha256: str | None,
    advance: Callable[[int], None] = lambda amount: None,
) -> Path:
    """Make `target` the file at `url`, telling `advance` each number of bytes received.

    A file already there with the right checksum is kept.
    """
    import pooch
    import requests

    def stream(source: str, temporary: str, _: object) -> None:
        with requests.get(source, stream=True, timeout=_TIMEOUT) as response:
            response.raise_for_status()
            with Path(temporary).open("wb") as file:
                for chunk in response.iter_content(_CHUNK):
                    advance(file.write(chunk))

    pooch.get_logger().setLevel("ERROR")
    host = urlsplit(url).hostname
    try:
        pooch.retrieve(url, sha256, target.name, target.parent, downloader=stream)
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise UnavailableError(f"{host} answered {status} for {target.name}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise UnavailableError(f"{host} cut off the download of {target.name}") from error
    except requests.RequestException as error:
        raise UnavailableError(f"{host} cannot be reached") from error
    except ValueError as error:
        raise UnavailableError(f"{target.name} from {host} has the wrong checksum") from error
    return target
