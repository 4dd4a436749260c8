"""The catalogue, and downloads from a server on loopback that misbehaves."""

import hashlib
import io
import shutil
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from framebridge.errors import UnavailableError
from framebridge.etl import archives, catalogue, sources
from framebridge.etl.catalogue import FileSet, Package, Publisher
from framebridge.etl.formats import FORMATS
from framebridge.progress import SILENT

CONTENT = b"<frames/>\n" * 500
FAULTS = {  # the status, and what is sent in place of the file and of its length
    "cut": lambda data: (200, data[: len(data) // 2], len(data)),
    "short": lambda data: (200, data[: len(data) // 2], len(data) // 2),
    "corrupt": lambda data: (200, data[::-1], len(data)),
    "missing": lambda data: (404, b"", 0),
    "": lambda data: (200, data, len(data)),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        status, body, length = FAULTS[self.server.fault](self.server.files[self.path])
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, write, tmp_path):
    """It offers one file alone, in a repository's zip and in a package, as the catalogue says."""
    folder = write(CONTENT, "upstream/lexicon-abc/data/a.xml").parent
    repository = shutil.make_archive(tmp_path / "abc", "zip", tmp_path / "upstream")
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w:gz") as bundle:
        bundle.add(folder, "data")
    package = Package("pypi", "p", "1", "p.tar.gz", 1, hashlib.sha256(tar.getvalue()).hexdigest())
    files = FileSet("", ["*.xml"], archives.digest(folder, ["*.xml"]), inside="data")
    origins = {
        "single": {"publisher": Publisher("owner/lexicon", "abc", ["data/a.xml"])},
        "zipped": {"publisher": Publisher("owner/lexicon", "abc", inside="data")},
        "packaged": {"package": package},
    }
    origins["both"] = origins["single"] | {"package": replace(package, name="q")}
    sets = {name: replace(files, name=name, **origin) for name, origin in origins.items()}

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests = "", 0
        server.files = {
            "/data/a.xml": CONTENT,
            "/abc.zip": Path(repository).read_bytes(),
            "/p.tar.gz": tar.getvalue(),
        }
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(catalogue, "file_sets", lambda: sets)
        monkeypatch.setattr(sources, "FILE_URL", address + "/{path}")
        monkeypatch.setattr(sources, "ARCHIVE_URL", address + "/{commit}.zip")
        monkeypatch.setattr(sources, "_package_url", lambda each: f"{address}/{each.filename}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def locate(settings, tmp_path):
    def locate(name, order=("folder", "publisher", "packages")):
        return sources.locate(name, replace(settings, data=tmp_path, sources=order), SILENT)

    return locate


@pytest.mark.parametrize("name", ["single", "zipped", "packaged"])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "cut off the download"),
        ("short", "checksum|cannot be unpacked"),
        ("corrupt", "checksum|cannot be unpacked"),
        ("missing", "answered 404"),
    ],
)
def test_a_bad_download_leaves_nothing_and_the_next_works(
    name, fault, cause, server, locate, settings
):
    server.fault = fault
    with pytest.raises(UnavailableError, match=cause) as caught:
        locate(name)
    assert "FRAMEBRIDGE_DATA" in str(caught.value) and "\n" not in str(caught.value)
    assert {path.name for path in settings.cache.rglob("*")} <= {"resources", "lock"}
    server.fault = ""
    assert (locate(name) / "a.xml").read_bytes() == CONTENT
    assert locate(name) and server.requests == 2


def test_sources_are_tried_in_order(server, locate, write):
    server.files["/data/a.xml"] = b"changed by its publisher"
    assert (locate("both") / "a.xml").read_bytes() == CONTENT
    own = write("own", "both/a.xml")
    assert locate("both") == own.parent and server.requests == 2


def test_a_source_that_is_left_out_is_never_asked(server, locate):
    with pytest.raises(UnavailableError, match="FRAMEBRIDGE_SOURCES leaves out publisher"):
        locate("single", ("folder", "packages"))
    assert server.requests == 0


def test_what_a_killed_download_left_is_not_used(server, locate, write):
    write("half", "cache/resources/staging/packaged/b.xml")
    write("half", "cache/resources/p.tar.gz")
    assert [path.read_bytes() for path in locate("packaged").iterdir()] == [CONTENT]


def test_every_entry_has_a_reader_a_source_and_its_credit():
    entries, sets = catalogue.entries(), catalogue.file_sets()
    for entry in entries.values():
        assert entry.format in FORMATS and entry.resource.licence and entry.resource.citation
        assert sets[entry.files].publisher or sets[entry.files].package
        assert {*entry.align_with, entry.fallback} - {""} <= entries.keys()
