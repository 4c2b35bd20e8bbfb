"""A captured log gives the same findings in every encoding and structured form."""
import json
import random
import re
import struct
import textwrap
import zlib

from support import FIXTURES, Case, findings, query, run, scan

PLAIN = (FIXTURES / "lab" / "nvme-hung-io-p-6.1.log").read_text()
LINES = PLAIN.splitlines()
BOOT = "5d1c0a7e3b9f4c62a8e41f07b6d2c953"
EPOCH_US = 1772525647000000


def records():
    """(microseconds, message) for each line of the capture."""
    time_us = 0
    for line in LINES:
        stamp = re.match(r"\[ *(\d+)\.(\d{6})\] ?", line)
        time_us = int(stamp[1] + stamp[2]) if stamp else time_us
        yield time_us, line[stamp.end():] if stamp else line


def journal():
    for number, (time_us, message) in enumerate(records()):
        yield {"__CURSOR": f"s=1;i={number:x};b={BOOT};m={time_us:x};t={EPOCH_US + time_us:x};x=1",
               "__REALTIME_TIMESTAMP": str(EPOCH_US + time_us),
               "__MONOTONIC_TIMESTAMP": str(time_us + 90000000), "_BOOT_ID": BOOT,
               "MESSAGE": message, "_SOURCE_MONOTONIC_TIMESTAMP": str(time_us),
               "_TRANSPORT": "kernel", "_HOSTNAME": "node7"}


def export(binary):
    def field(name, value):
        if binary and name == "MESSAGE":
            return b"MESSAGE\n" + struct.pack("<Q", len(value)) + value + b"\n"
        return name.encode() + b"=" + value + b"\n"
    return b"".join(b"".join(field(k, v.encode()) for k, v in entry.items()) + b"\n"
                    for entry in journal())


def verbose():
    return "".join(f"Tue 2026-03-03 09:14:07.104233 CET [{entry['__CURSOR']}]\n" +
                   "".join(f"    {k}={v}\n" for k, v in entry.items() if not k.startswith("__"))
                   for entry in journal())


def netconsole():
    packets = []
    for number, (time_us, message) in enumerate(records()):
        body = message + "\n"
        packets += [f"6.1.0-9,4,{number},{time_us},-,ncfrag={at}/{len(body)};"
                    f"{body[at:at + 40].rstrip(chr(10))}\n" for at in range(0, len(message), 40)]
    for at in range(3, len(packets) - 1, 5):
        packets[at], packets[at + 1] = packets[at + 1], packets[at]
    return "".join(packets)


def pstore(heading, lines):
    parts = [lines[at:at + 15] for at in range(0, len(lines), 15)]
    return "".join(f"{heading} Part{number}\n" + "".join(f"<4>{line}\n" for line in part)
                   for number, part in enumerate(reversed(parts), 1))


def wrapped(width, margin=""):
    return "".join(f"{margin}{piece}\n" for line in LINES for piece in
                   textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False))


def each_line(pattern):
    return "".join(pattern.format(line) for line in LINES)


SAME_LINES = {
    "crlf": each_line("{}\r\n"),
    "serial": each_line("{}\r\r\n"),
    "cr": each_line("{}\r"),
    "marks": each_line("\ufeff{}\n"),
    "utf-16": each_line("{}\r\n").encode("utf-16"),
    "utf-16-le": PLAIN.encode("utf-16-le"),
    "utf-16-be": PLAIN.encode("utf-16-be"),
    "utf-16-be marked": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "utf-32": PLAIN.encode("utf-32"),
    "colour": each_line("\033[8mha:////4Nx+AAA=\033[0m\033[1;31m{}\033[m\033[K\n"),
    "word processor": PLAIN.translate(str.maketrans(' "-', "\xa0\u201c\u2013")),
    "leading nuls": bytes(100000) + PLAIN.encode(),
    "kmsg": "".join(f"4,{n},{t},-;{m}\n" for n, (t, m) in enumerate(records())),
    "json": "".join(json.dumps(entry) + "\n" for entry in journal()),
    "json-seq": "".join(f"\x1e{json.dumps(entry)}\n" for entry in journal()),
    "json bytes": "".join(json.dumps({**entry, "MESSAGE": list(entry["MESSAGE"].encode())}) + "\n"
                          for entry in journal()),
}
OTHER_LINES = {
    "json-pretty": "".join(json.dumps(entry, indent="\t", separators=(",", " : ")) + "\n"
                           for entry in journal()),
    "json-sse": "".join(f"data: {json.dumps(entry)}\n\n" for entry in journal()),
    "dmesg -J": json.dumps({"dmesg": [{"pri": 4, "time": t / 1e6, "msg": m}
                                      for t, m in records()]}, indent=3),
    "export": export(binary=False),
    "export binary": export(binary=True),
    "verbose": verbose(),
    "netconsole": netconsole(),
    "pstore": pstore("Panic#2", LINES[20:]) + pstore("Oops#1", LINES[:-20]),
    "clush": "---------------\nnode7\n---------------\n" + PLAIN,
    "wrapped at 72": wrapped(72),
    "wrapped at 78": wrapped(78),
    "wrapped and quoted": wrapped(76, "> > "),
    **{f"wrapped json {name}": "".join(
        textwrap.fill(json.dumps(entry, separators=separators), 72, break_long_words=False,
                      break_on_hyphens=False) + "\n" for entry in journal())
       for name, separators in [("tight", (",", ":")), ("spaced", (", ", " : "))]},
    "in a ticket": "It hangs:\n```\n" + textwrap.indent(SAME_LINES["json"], "    ") + "```\n",
}


def summary(log, *keys):
    return sorted(tuple(f[key] for key in ("fingerprint", "count", *keys))
                  for f in findings(scan(log)))


class Forms(Case):
    def test_findings_stay_on_their_lines(self):
        expected = summary(PLAIN, "line")
        self.assertGreater(len(expected), 1)
        for name, log in SAME_LINES.items():
            with self.subTest(name):
                self.assertEqual(summary(log, "line"), expected)

    def test_findings_are_the_same(self):
        expected = summary(PLAIN)
        for name, log in OTHER_LINES.items():
            with self.subTest(name):
                self.assertEqual(summary(log), expected)

    def test_a_json_message_that_cannot_be_parsed_fails_the_gate(self):
        start = b'{"_TRANSPORT":"kernel","MESSAGE":"rpcrdma: connection to 10.0.0.1:20049 closed (-111)'
        for rest, why in ((b"", "cut short"), (b' \xff"}', "not UTF-8")):
            self.assert_refused(run("gate", "-", stdin=start + rest + b"\n"), why)

    def test_a_block_stands_for_each_of_its_hosts(self):
        report = scan("----------------\nnode[09-10]\n----------------\n" + PLAIN)
        self.assertEqual({f["host"] for f in findings(report)}, {"node09", "node10"})
        self.assertEqual(len(findings(report)), 2 * len(summary(PLAIN)))

    def test_a_block_stands_for_thousands_of_hosts(self):
        names = ",".join(map(str, range(1, 4000, 2)))
        log = (f"---------------\nn[{names}] (2000)\n---------------\n[ 1.000000] acme: up\n"
               "[ 2.000000] infiniband rxe0: set down\n")
        self.assertEqual(query(log, "SELECT count(DISTINCT host), count(*) FROM events"),
                         [(2000, 2000)])

    def test_a_big_block_shows_what_no_rule_knows(self):
        report = scan("---------------\nn[1-200]\n---------------\n[ 1.000000] acme: slot 3 failed to power up\n")
        self.assertEqual([row["count"] for row in report["unexplained"]], [200])

    def test_a_line_that_names_its_host_counts_once_in_a_block(self):
        line = "Mar  3 09:14:07 {} kernel: infiniband rxe0: set down\n"
        log = "---------------\nn[1-2]\n---------------\n" + line.format("head") + line.format("localhost")
        self.assertEqual(query(log, "SELECT host FROM events ORDER BY 1"),
                         [("head",), ("n1",), ("n2",)])

    def test_text_after_garbage_and_nuls_is_read(self):
        log = random.Random(1).randbytes(2000) + bytes(200000) + PLAIN.encode()
        self.assertEqual(summary(log), summary(PLAIN))
        self.assertIn("NUL bytes", " ".join(scan(log)["notes"]))


class Binary(Case):
    def test_a_log_after_any_amount_of_noise_is_read(self):
        line = b"rpcrdma: connection to 10.0.0.1:20049 closed (-111)"
        for noise in (bytes(range(1, 256)) * 36, random.Random(3).randbytes(300000),
                      b"\xff\xfe" + random.Random(4).randbytes(9000)):
            for text in (b"\n[ 9.000000] " + line + b"\n", b"[ 9.000000] " + line, b"\n" + line):
                self.assertEqual(summary(noise + text), summary(line))
        self.assertEqual(summary(line + b"\n" + random.Random(5).randbytes(20000)), summary(line))

    def test_endless_noise_is_refused(self):
        self.assert_refused(run("scan", "-", stdin=bytes(range(1, 256)) * 70000 + PLAIN.encode()),
                            "binary")

    def test_a_refusal_names_the_way_to_read_the_file(self):
        noise = random.Random(2).randbytes(20000)
        for name, content, words in [
            ("system.journal", b"LPKSHHRH" + bytes(300), "journalctl --file"),
            ("trace.dat", b"\x17\x08Dtracing6\0\0\x08" + noise, "trace-cmd report"),
            ("run.db", b"SQLite format 3\0" + noise, "--db"),
            ("vmcore", b"\x7fELF\2\1\1" + bytes(9) + b"\4\0" + noise, "vmcore-dmesg"),
            ("dump", b"KDUMP   \6\0\0\0" + noise, "makedumpfile"),
            ("dmesg-efi-1.enc.z", zlib.compress(PLAIN.encode())[2:-4], "zlib.decompress"),
            ("noise", noise, "binary"),
            ("zeros", bytes(5000), "NUL"),
        ]:
            with self.subTest(name):
                self.assert_refused(run("scan", self.write(name, content)), name, words)
