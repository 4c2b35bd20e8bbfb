"""What the tests of folders and archives share: made-up logs, and ways to pack them."""
import bz2
import gzip
import io
import json
import lzma
import os
import struct
import tarfile
import zipfile

from support import Case, run, stamped

RULES = """format: 1
rules:
  - id: acme.stall
    severity: error
    match: '^acme: ring (?<ring>\\d+) stalled'
    title: 'ring {ring} stalled'
    subject: '{ring}'
"""


def stalls(*rings):
    return stamped(*((ring, f"acme: ring {ring} stalled") for ring in rings)).encode()


def journal(*rings):
    return "".join(f"Mar  3 10:00:{at:02} n1 kernel: acme: ring {ring} stalled\n"
                   for at, ring in enumerate(rings)).encode()


def zstd(data):
    """A frame of one stored block."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + struct.pack("<I", len(data) << 3 | 1)[:3] + data


def lz4(data):
    """A frame of one stored block."""
    block = struct.pack("<I", len(data) | 1 << 31) + data if data else b""
    return b"\x04\x22\x4d\x18\x60\x70\x73" + block + bytes(4)


def legacy_lz4(data):
    """As `lz4 -l` writes it, with one block of nothing but literals."""
    more = len(data) - 15
    block = (bytes([len(data) << 4]) if more < 0 else b"\xf0" + b"\xff" * (more // 255) + bytes([more % 255])) + data
    return b"\x02\x21\x4c\x18" + struct.pack("<I", len(block)) + block


COMPRESSIONS = (gzip.compress, lzma.compress, bz2.compress, zstd, lz4, legacy_lz4)


def tar(members):
    """A member whose content is a str is a link to that."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname, data = tarfile.SYMTYPE, data, b""
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


def tgz(members):
    return gzip.compress(tar(members))


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


class Packed(Case):
    def report(self, *paths, status=0, stdin=b""):
        """The rings that stalled, each as often as it did."""
        rules = self.write("acme.yaml", RULES)
        # With no PATH, nothing can be left to another program.
        done = run("scan", "-f", "json", "-r", rules, *paths, stdin=stdin, cwd=self.folder,
                   env={**os.environ, "PATH": ""})
        self.assertEqual(done.returncode, status, done.stderr)
        report = json.loads(done.stdout)
        self.stderr, self.notes = done.stderr, "\n".join(report["notes"])
        self.sources = [source["path"] for source in report["sources"]]
        self.hosts = {finding["host"] for finding in report["findings"]}
        fleet = report.get("fleet") or {}
        self.fleet, self.missing = fleet.get("hosts"), fleet.get("missing")
        return sorted(int(f["subject"]) for f in report["findings"] for _ in range(f["count"]))

    def gate(self, *args, stdin=b""):
        return run("gate", "-r", self.write("acme.yaml", RULES), *args, stdin=stdin, cwd=self.folder).returncode

    def layouts(self, name, files):
        """Writes the files, and gives the operands for them as a folder, as archives and one by one."""
        paths = [f"{name}/{path}" for path in files]
        for path, data in zip(paths, files.values()):
            self.write(path, data)
        self.write(f"{name}.tgz", tgz(dict(zip(paths, files.values()))))
        self.write(f"{name}.zip", zipped(dict(reversed(files.items()))))
        return [name], [f"{name}.tgz"], [f"{name}.zip"], paths
