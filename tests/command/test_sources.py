"""scripts/unpack-source, against a mirror of the test's own."""
import hashlib
import io
import random
import tarfile
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from workspace import ROOT, Result, Workspace

FILES = {"a.txt": b"one\n", "b.txt": b"two\n", "filler": random.Random(1).randbytes(100_000)}
PATCH = "Why.\n\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+uno\n"


def make_archive() -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in FILES.items():
            entry = tarfile.TarInfo(f"pet-1/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


ARCHIVE = make_archive()


class Sources(Workspace):
    def setUp(self) -> None:
        super().setUp()
        if not Path("/usr/lib/apt/apt-helper").exists():
            self.skipTest("needs apt")
        self.served: bytes | None = ARCHIVE
        self.offsets: list[int] = []
        test = self

        class Mirror(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if test.served is None:
                    self.send_error(HTTPStatus.NOT_FOUND)
                    return
                offset = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
                test.offsets.append(offset)
                size = len(test.served)
                self.send_response(HTTPStatus.PARTIAL_CONTENT if offset else HTTPStatus.OK)
                if offset:
                    self.send_header("Content-Range", f"bytes {offset}-{size - 1}/{size}")
                self.send_header("Content-Length", str(size - offset))
                self.end_headers()
                self.wfile.write(test.served[offset:])

            def log_message(self, *arguments: object) -> None:
                pass

        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), Mirror))
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.shutdown)
        self.write("sources", f"pet p/pet/pet_1.orig.tar.gz {hashlib.sha256(ARCHIVE).hexdigest()} pet-1\n")
        self.write("apt.conf", 'Acquire::http::Proxy::127.0.0.1 "DIRECT";\n')

    def unpack(self, status: int = 0) -> Result:
        return self.execute(ROOT / "scripts/unpack-source", "pet", "my source", "sources", status=status,
                            HOLDFAST_DOWNLOADS=str(self.folder / "my downloads"), APT_CONFIG="apt.conf",
                            DEBIAN_MIRROR=f"http://127.0.0.1:{self.server.server_port}/debian")

    def test_only_patched_files_are_rewritten_and_the_download_is_kept(self) -> None:
        self.unpack()
        patched, other = self.folder / "my source/a.txt", self.folder / "my source/b.txt"
        before = other.stat()
        patch = self.write("patches/pet/spanish.patch", PATCH)
        self.unpack()
        self.assertEqual(patched.read_text(), "uno\n")
        patch.write_text(PATCH.replace("-one", "-zero"))
        self.assertIn("spanish.patch does not apply", self.unpack(status=1).stderr)
        patch.unlink()
        self.unpack()
        self.assertEqual(patched.read_text(), "one\n")
        self.assertEqual(other.stat().st_ctime_ns, before.st_ctime_ns)
        self.assertEqual(self.offsets, [0])

    def test_an_interrupted_download_is_resumed(self) -> None:
        self.write("my downloads/pet_1.orig.tar.gz.partial", ARCHIVE[:60_000])
        self.served = None
        self.assertIn("could not download", self.unpack(status=1).stderr)
        self.served = ARCHIVE
        self.unpack()
        self.assertEqual(self.offsets, [60_000])

    def test_corrupt_data_is_never_used(self) -> None:
        self.served = ARCHIVE[:-1] + b"?"
        self.write("my downloads/pet_1.orig.tar.gz", self.served)
        result = self.unpack(status=1)
        self.assertIn("is corrupt", result.stdout)
        self.assertIn("Hash Sum mismatch", result.stdout + result.stderr)
        self.assertFalse((self.folder / "my source").exists())
        self.served = ARCHIVE
        self.unpack()
        self.assertEqual((self.folder / "my source/b.txt").read_text(), "two\n")
