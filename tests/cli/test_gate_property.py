"""The gate never passes once a known error is added to a passing input. The cases are seeded."""
import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

from gating import GateCase, dmesg
from support import FIXTURES, run

CASES = 250
ERRORS = ["rpcrdma: connection to 192.168.9.9:20049 closed (-111)",
          "nvme nvme7: Connect rejected: status 8 (invalid service ID).",
          "INFO: task acme:77 blocked for more than 120 seconds.",
          "cma event RDMA_CM_EVENT_REJECTED, error 8",
          "cq completion failed status 12",
          "g7:71:90 [2] net_ib.cc:900 NCCL WARN NET/IB : Got completion from peer 10.7.0.2<51234> with error 12,"
          " opcode 1, len 9, vendor err 129"]
PREFIXES = ["", "[   60.000000] ", "<3>[ 9000.000000] ", "Mar  9 11:00:00 node7 kernel: ",
            "2026-03-09T11:00:00+00:00 node7 job[12]: ", "2026-03-09T11:00:00.1234567Z ", "> "]
NAMES = ["dmesg", "node1.log", "var/log/messages", "var/log/kern.log.1", "slurm-12.err", "job/stderr", "console.txt"]
OTHER = dmesg("loop3: detected capacity change from 0 to 4096").encode()
# Unrelated faults, more of them than a rule keeps apart, and what excuses them.
EXCUSED = dmesg(*(f"rpcrdma: connection to 10.0.{i // 250}.{i % 250 + 1}:20049 closed (-113)" for i in range(1100)),
                start=1, step=0.001)


def tar(*members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in members:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


def zipped(*members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return out.getvalue()


def in_halves(pack):
    return lambda name, data: pack(data[:len(data) // 2]) + pack(data[len(data) // 2:])


CONTAINERS = {
    "plain": lambda name, data: data,
    "crlf": lambda name, data: data.replace(b"\n", b"\r\n") if b"\0" not in data else data,
    "gzip members": in_halves(gzip.compress),
    "xz members": in_halves(lambda data: lzma.compress(data, preset=0)),
    "bzip2 members": in_halves(bz2.compress),
    "tar": lambda name, data: tar(("a.log", OTHER), (name, data)),
    "zip": lambda name, data: zipped((name, data), ("z.log", OTHER)),
    "joined tgz": lambda name, data: gzip.compress(tar((name, OTHER))) + gzip.compress(tar((name, data))),
    "joined zip": lambda name, data: zipped(("a.log", OTHER)) + zipped((name, data)),
    "nested": lambda name, data: zipped(("in.tar.gz", gzip.compress(tar((name + ".gz", gzip.compress(data)))))),
}


class Property(GateCase):
    def place(self, rng, number, name, data):
        """The operands and the standard input that hand the data over."""
        way = rng.choice(["file", "pipe", "folder", "linked folder", "among files"])
        if way == "pipe":
            return ["-"], data
        path = self.write(f"{number}/real/{name}", data)
        other = self.write(f"{number}/logs/other.log", OTHER)
        if way == "linked folder":
            (other.parent / "node").symlink_to(self.folder / f"{number}/real")
        return {"file": [path], "folder": [self.folder / str(number)], "linked folder": [other.parent],
                "among files": [other, path]}[way], b""

    def test_a_known_error_anywhere_keeps_the_gate_from_passing(self):
        forms = {path.name: lzma.decompress(path.read_bytes()).splitlines(True)
                 for path in sorted((FIXTURES / "forms/healthy").glob("*.xz"))}
        excused = self.write("excused.log", EXCUSED)
        baseline = self.write("baseline.json", run("scan", "--format", "json", excused).stdout)
        policies = [(b"", []), (b"", ["--strict"]), (EXCUSED.encode(), self.waivers('subject: "10.0.*"')),
                    (EXCUSED.encode(), ["--baseline", baseline])]
        for number in range(CASES):
            rng = random.Random(number)
            form, container, name = rng.choice(list(forms)), rng.choice(list(CONTAINERS)), rng.choice(NAMES)
            before, options = rng.choice(policies)
            lines = forms[form]
            at = rng.choice([0, len(lines), rng.randrange(len(lines)), rng.randrange(len(lines))])
            error = (rng.choice(PREFIXES) + rng.choice(ERRORS) + "\n").encode()
            for added, passes in ((b"", True), (error, False)):
                data = before + b"".join(lines[:at]) + added + b"".join(lines[at:])
                operands, stdin = self.place(random.Random(number), f"{number}-{passes}", name,
                                             CONTAINERS[container](name, data))
                done = run("gate", *options, *operands, stdin=stdin)
                with self.subTest(seed=number, form=form, container=container, name=name, at=at, added=added):
                    self.assertIn(done.returncode, [0] if passes else [1], done.stdout[-300:] + done.stderr)
