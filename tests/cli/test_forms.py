"""One log gives one diagnosis, however it was saved. Lines written out here are made up."""
import lzma
import random
import re
import unittest
from datetime import datetime, timedelta

from support import FIXTURES, Case, findings, query, run, scan, stamped

# A minute before New Year, so that dates without a year must roll over.
BOOTED = datetime(2025, 12, 31, 23, 59, 0)
GERMAN = {1: "Jan", 12: "Dez"}
POLISH = {1: "sty", 12: "gru"}

# Each takes the host, the date, the kernel's stamp and the message.
FORMS = {
    "raw": lambda h, d, s, m: f"<6>{s} {m}",
    "caller": lambda h, d, s, m: f"{s}[  T77] {m}",
    "decoded": lambda h, d, s, m: f"kern  :notice: {s} {m}",
    "ctime": lambda h, d, s, m: f"[{d:%a %b %e %T %Y}] {m}",
    "german": lambda h, d, s, m: f"[Mi, {d:%e}. {GERMAN[d.month]} {d:%Y, %T}] {m}",
    "korean": lambda h, d, s, m: f"[수 {d.month:2}월 {d:%e %T}] {m}",
    "unreadable": lambda h, d, s, m: f"[พ. ธ.ค. {d:%e %T %Y}] {m}",
    "delta": lambda h, d, s, m: f"{s[:-1]} <    0.500000>] {m}",
    "iso": lambda h, d, s, m: f"{d:%FT%T,%f}+01:00 {m}",
    "milliseconds": lambda h, d, s, m: f"{s[:-4]}] {m}",
    "no-hostname": lambda h, d, s, m: f"{d:%b %d %T} kernel: {m}",
    "tag": lambda h, d, s, m: f"   kernel: {m}",
    "github": lambda h, d, s, m: f"2026-03-03T08:14:09.1234567Z {s} {m}",
    "gh": lambda h, d, s, m: f"test (rxe)\tShow dmesg\t2026-03-03T08:14:09.1234567Z {s} {m}",
    "jenkins": lambda h, d, s, m: f"[2026-03-03T08:14:09.123Z] {s} {m}",
    "browser": lambda h, d, s, m: f"08:14:09  [rxe] {s} {m}",
    "quoted": lambda h, d, s, m: f"> >   {s} {m}",
    "diff": lambda h, d, s, m: f"+{s} {m}",
    "grep": lambda h, d, s, m: f"logs/run-1.txt:17:{s} {m}",
    "backticks": lambda h, d, s, m: f"`{s} {m}`",
}
HOST_FORMS = {
    "short": lambda h, d, s, m: f"{d:%b %d %T} {h} kernel: {m}",
    "polish": lambda h, d, s, m: f"{POLISH[d.month]} {d:%d %T.%f} {h} kernel: {m}",
    "short-iso": lambda h, d, s, m: f"{d:%FT%T}+0100 {h} kernel: {m}",
    "short-full": lambda h, d, s, m: f"{d:%a %F %T} CET {h} kernel: {m}",
    "short-monotonic": lambda h, d, s, m: f"{s} {h} kernel: {m}",
    "ctime-tag": lambda h, d, s, m: f"[{d:%a %b %e %T %Y}] {h} kernel: {m}",
    "short-delta": lambda h, d, s, m: f"{s[:-1]} <    0.500000*>] {h} kernel: {m}",
    "short-unix": lambda h, d, s, m:
        f"{1767225540 + (d - BOOTED).seconds}.{d:%f} {h} kernel: {m}",
    "traditional": lambda h, d, s, m: f"{d:%b %e %T} {h} kernel: {s} " + m.replace("\t", "#011"),
    "rsyslog": lambda h, d, s, m: f"{d:%FT%T.%f}-05:00 {h} kernel: {s} {m}",
    "forwarded": lambda h, d, s, m: f"<3>{d:%b %e %T} {h} kernel: {m}",
    "rfc5424": lambda h, d, s, m: f'99 <3>1 {d:%FT%T}Z {h} kernel - - [a b="c ]"] {m}',
    "busybox": lambda h, d, s, m: f"{d:%b %e %T} {h} kern.err kernel: {s} {m}",
    "pdsh": lambda h, d, s, m: f"{h}: {s} {m}",
    "pdsh-ctime": lambda h, d, s, m: f"{h}: kern  :err   : [{d:%a %b %e %T %Y}] {m}",
    "talos": lambda h, d, s, m: f"{h}: kern: warning: [{d:%FT%T.%f}812Z]: {m}",
    "stacked": lambda h, d, s, m:
        f"> 2026-03-03T08:14:09.1234567Z {h}: {d:%b %e %T} localhost kernel: {s} {m}",
}


def kernel_lines(text):
    return re.findall(r"^(\[ *(\d+\.\d{6})\]) ?(.*)$", text, re.MULTILINE)


def written(lines, form, host="node7"):
    return [form(host, BOOTED + timedelta(seconds=float(seconds)), stamp, message) + "\n"
            for stamp, seconds, message in lines]


def interleaved(rng, *logs):
    turns = [i for i, log in enumerate(logs) for _ in log]
    rng.shuffle(turns)
    rests = [iter(log) for log in logs]
    return "".join(next(rests[i]) for i in turns)


def fingerprints(report, host=None):
    return {(f["rule"], f["fingerprint"]) for f in findings(report) if host in (None, f["host"])}


def diagnosis(report):
    return report["verdict"], fingerprints(report)


class Captured(Case):
    """One run of a machine, as the real tools printed it."""

    def check(self, run_name, verdict, endpoints, stacks):
        paths = sorted((FIXTURES / "forms" / run_name).glob("*.log.xz"))
        self.assertEqual(len(paths), 28)
        expected = None
        database = self.folder / "model.db"
        for path in paths:
            with self.subTest(path.name):
                log = self.write("saved.log", lzma.decompress(path.read_bytes()))
                report = scan(log, "--db", database)
                expected = expected or (verdict, fingerprints(report))
                self.assertEqual(diagnosis(report), expected)
                counts = run("query", "--format", "csv", "--db", database,
                             "SELECT count(DISTINCT endpoint_id), (SELECT count(*) FROM stacks "
                             "WHERE kind = 'hung-task') FROM cm_events WHERE event = 9")
                self.assertEqual(counts.stdout.split()[-1], f"{endpoints},{stacks}")

    def test_healthy(self):
        self.check("healthy", "clean", 6, 0)

    def test_hung_io(self):
        self.check("hung-io", "fault", 12, 3)


class Rewritten(Case):
    @classmethod
    def setUpClass(cls):
        names = ["nvme-clean-p-6.1", "nvme-hung-io-p-6.1", "nvme-lost-disconnect-p-6.12",
                 "nvme-no-listener-p-6.12", "nvme-link-down-recovers-p-6.12",
                 "smbd-ksmbd-oops-console-p-6.1", "iser-drop-recovers-6.12", "srp-clean-p-6.12"]
        cls.logs = []
        for name in names:
            lines = kernel_lines((FIXTURES / "lab" / f"{name}.log").read_text())
            plain = "".join(f"{stamp} {message}\n" for stamp, _, message in lines)
            cls.logs.append((name, lines, diagnosis(scan(plain))))

    def test_every_form_gives_the_same_diagnosis(self):
        rng = random.Random(3)
        for form_name, form in {**FORMS, **HOST_FORMS}.items():
            # With no time, a timeout cannot be seen.
            timeless = form_name in ("unreadable", "tag")
            logs = [log for log in self.logs if not (timeless and "lost" in log[0])]
            for name, lines, expected in rng.sample(logs, 2):
                with self.subTest(form=form_name, log=name):
                    self.assertEqual(diagnosis(scan("".join(written(lines, form)))), expected)

    def test_interleaved_hosts_stay_apart(self):
        rng = random.Random(4)
        for form_name, form in HOST_FORMS.items():
            left, right = rng.sample(self.logs, 2)
            with self.subTest(form=form_name, logs=(left[0], right[0])):
                report = scan(interleaved(rng, written(left[1], form, "n1"),
                                          written(right[1], form, "n2")))
                self.assertEqual(fingerprints(report, "n1"), left[2][1])
                self.assertEqual(fingerprints(report, "n2"), right[2][1])


class Tagged(Case):
    def test_a_host_and_tag_with_no_syslog_date(self):
        message = "mlx5_core 0000:d2:00.0: poll_health:825:(pid 0): device's health compromised - reached miss count"
        for head in ("[Sun Dec  1 14:54:40 2024] ", ""):
            for host in ("node1", "head"):
                report = scan(f"{head}{host} kernel: {message}\n")
                self.assertEqual(fingerprints(report, host), fingerprints(scan(message)))
                self.assertEqual(report["verdict"], "fault")


def reconnect(number):
    return f"nvme nvme{number}: Reconnecting in 10 seconds..."


SYSLOG = "".join(f"{head} {reconnect(number)}\n" for number, head in enumerate([
    "Dec 31 23:59:50 n1 kernel: [  100.000000]",
    "Dec 31 23:59:55 m2 kernel: [   20.000000]",
    "Jan  1 00:00:10 n1 kernel: [  120.000000]",
    "Jan  1 00:05:00 n1 kernel: [    9.000000]",
]))


class Selecting(Case):
    def lines(self, *args, log=SYSLOG):
        return [line for line, in query(log, "SELECT DISTINCT line FROM events ORDER BY 1", *args)]

    def test_by_host_and_boot(self):
        self.assertEqual(self.lines("--host", "n*"), [1, 3, 4])
        self.assertEqual(self.lines("--boot", "1"), [1, 2, 3])
        self.assertEqual(query(SYSLOG, "SELECT DISTINCT host, boot FROM events", "--boot", "2"),
                         [("n1", 2)])

    def test_by_seconds_since_boot(self):
        self.assertEqual(self.lines("--since", "20", "--until", "119.5"), [1, 2])

    def test_by_date_across_new_year(self):
        self.assertEqual(self.lines("--year", "2025", "--since", "2026-01-01"), [3, 4])
        self.assertEqual(self.lines("--until", "2025-12-31"), [1, 2])
        self.assertEqual(self.lines("--year", "2025", "--until", "2026-01-01T00:00"), [1, 2, 3])

    def test_zones_count_only_when_both_sides_name_one(self):
        log = f"2026-03-03T09:00:00+02:00 n1 kernel: {reconnect(0)}\n"
        self.assertEqual(self.lines("--since", "2026-03-03T08:00", log=log), [1])
        self.assertEqual(self.lines("--since", "2026-03-03T08:00Z", log=log), [])

    def test_an_assumed_year_is_announced(self):
        self.assertIn("--year", " ".join(scan(SYSLOG, "--since", "2025-12-31")["notes"]))

    def test_an_empty_selection_gets_a_note(self):
        self.assertIn("leaves none", " ".join(scan(SYSLOG, "--host", "x")["notes"]))

    def test_cutting_a_healthy_log_anywhere_raises_nothing(self):
        text = (FIXTURES / "lab" / "nvme-clean-p-6.1.log").read_text()
        for _, seconds, _ in random.Random(5).sample(kernel_lines(text)[-80:], 6):
            for option in ("--since", "--until"):
                self.assertEqual(scan(text, option, seconds)["verdict"], "clean", (option, seconds))

    def test_refusals(self):
        dmesg = stamped((1, reconnect(0)))
        for args, words in [(["--since", "2026-03-03"], "no dates"),
                            (["--since", "yesterday"], "seconds since boot"),
                            (["--until", "2026-02-30"], "2026-02-30"),
                            (["--since", "9", "--until", "8"], "later than"),
                            (["--boot", "last"], "count from 1"),
                            (["--year", "26"], "four digits"),
                            (["--input-form", "syslgo"], "syslog")]:
            with self.subTest(args):
                self.assert_refused(run("scan", *args, "-", stdin=dmesg), words)

    def test_a_forced_form(self):
        log = f"n1: {reconnect(0)}\n"
        hosts = "SELECT DISTINCT host FROM events"
        self.assertNotIn(("n1",), query(log, hosts))
        self.assertEqual(query(log, hosts, "--input-form", "pdsh"), [("n1",)])
        self.assertEqual(self.lines("--input-form", "bare"), [])


class Notes(Case):
    def test_order_stands_in_only_for_a_log_with_no_time(self):
        for log, noted in [(reconnect(0), True), ("prose", False),
                           (stamped((1, reconnect(0))) + "a program's line", False)]:
            notes = " ".join(scan(log)["notes"])
            self.assertEqual("order of lines" in notes, noted, notes)


if __name__ == "__main__":
    unittest.main()
