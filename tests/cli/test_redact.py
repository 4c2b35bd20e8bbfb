"""--redact: what independent patterns find in the input is in no output."""
import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing

from support import FIXTURES, Case, query, run, scan, stamped

PATTERNS = [re.compile(pattern, re.M) for pattern in (
    r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?![\d.]*\d)",
    r"\b(?:[0-9a-f]{4}:){3,7}[0-9a-f]{4}\b",
    r"\b(?:fe80|fd\w\w)::[0-9a-f:]*[0-9a-f]",
    r"\b(?:[0-9a-f]{2}:){5,}[0-9a-f]{2}\b",
    r"\b[ni]qn\.[\w.:-]*\w",
    r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
    r"guid[ =](?:0x)?([0-9a-f]{16})",
    r"^\w{3} +\d+ [\d:]{8} (\S+) ",
    r"(\S+):\d+:\d+ \[\d+\] NCCL",
    r"/home/(\w+)",
    r"server (\S+) not responding",
)]
OWN = "".join(f"Mar  3 10:00:{second:02} {host} {text}\n" for second, (host, text) in enumerate([
    ("quartz7", "kernel: run blktests quartz7/001 at 2025-03-03 10:00:00"),
    ("quartz7", 'kernel: nvme nvme0: new ctrl: NQN "nqn.2021-06.net.gneiss:vault", addr 172.22.5.9:4420'),
    ("basalt", "kernel: nvmet: ctrl 1 keep-alive timer (5 seconds) expired!"),
    ("quartz7", "kernel: nfs: server pumice.gneiss.net not responding, still trying"),
    ("quartz7", "kernel: ib0: PathRec status -22 for GID fe80:0000:0000:0000:0002:c903:00a1:b2c3"),
    ("quartz7", "python[71]: shale-3:71:90 [2] NCCL WARN NET/IB : Got completion from peer "
                "172.22.5.10<4711> with error 12, opcode 0, len 0, vendor err 129 (Recv) "
                "localGid fd12::9:1 guid 0x0002c90300a1b2c4 b8:59:9f:01:02:03 /home/odile/job "
                "iqn.2021-06.net.gneiss:lun on basalt"),
]))


def originals(text):
    return {found for pattern in PATTERNS for found in pattern.findall(text)}


def formats(command):
    """The choices of --format, so that a new one is tested too."""
    refusal = run(command, "--format", "?").stderr
    return re.split(r", | or ", re.search(r"takes (.*), not", refusal).group(1))


class Redact(Case):
    def setUp(self):
        super().setUp()
        self.own = self.write("home/odile/quartz7/kern.log", OWN)
        logs = sorted([*FIXTURES.glob("lab/*.log"), *FIXTURES.glob("made-up/*.log")])
        self.logs = [self.own, *logs]
        self.secrets = originals("".join(log.read_text(errors="replace") for log in self.logs))
        self.db = self.folder / "saved.db"

    def assert_clean(self, output, secrets=None):
        self.assertTrue(output)
        for text in (output, re.sub(r"\n\s*", "", output)):
            self.assertEqual([secret for secret in secrets or self.secrets if secret in text], [])

    def output(self, *args):
        done = run(*args)
        self.assertLess(done.returncode, 2, done.stderr)
        return done.stdout + done.stderr

    def dump(self):
        with closing(sqlite3.connect(self.db)) as db:
            views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall()
            return {view: db.execute(f"SELECT * FROM {view}").fetchall() for view, in views}

    def test_without_it_the_originals_show(self):
        shown = self.output("scan", "--format", "json", "--db", self.db, self.own) + str(self.dump())
        self.assertGreater(len(originals(OWN)), 12)
        self.assertEqual([secret for secret in originals(OWN) if secret not in shown], [])

    def test_every_report_and_the_database(self):
        for command in ("scan", "gate"):
            names = formats(command)
            reports = [f"--report={name}={self.folder / name}" for name in names]
            self.assert_clean(self.output(command, "--redact", "-v", "--db", self.db, *reports, *self.logs))
            for name in names:
                with self.subTest(command=command, format=name):
                    self.assert_clean((self.folder / name).read_text())
            self.assert_clean(self.db.read_bytes().decode("latin-1"))
            self.assert_clean(str(self.dump()))

    def test_the_database_loses_no_row_and_no_number(self):
        def numbers():
            return {view: [[cell for cell in row if not isinstance(cell, str)] for row in rows]
                    for view, rows in self.dump().items()}
        self.output("scan", "--db", self.db, *self.logs)
        before = numbers()
        self.output("scan", "--redact", "--db", self.db, *self.logs)
        self.assertEqual([view for view, rows in numbers().items() if rows != before[view]], [])

    def test_queries_see_only_stand_ins_and_change_no_file(self):
        self.output("scan", "--db", self.db, *self.logs)
        before = self.db.read_bytes()
        sql = "SELECT hex(text), hex(fields), hex(host) FROM events"
        for source in (["--db", self.db], self.logs):
            rows = json.loads(run("query", "--redact", "--format", "json", sql, *source).stdout)
            self.assert_clean(" ".join(bytes.fromhex(cell).decode() for row in rows for cell in row.values()))
        self.assertEqual(self.db.read_bytes(), before)

    def test_show_on_logs_and_on_a_saved_database(self):
        self.output("scan", "--db", self.db, *self.logs)
        for what in ("connections", "stacks", "registers", "timeline"):
            self.assert_clean(self.output("show", what, "--redact", "--db", self.db))
        self.assert_clean(self.output("show", "timeline", "--redact", "-f", "json", self.own))

    def test_diff_has_one_mapping_for_both_runs(self):
        good = self.write("flint.log", "Mar  2 09:00:00 chert kernel: hello\n")
        bad = self.write("bad.log", OWN + "Mar  3 10:00:09 quartz7 kernel: no rule knows of chert\n")
        self.output("scan", "--db", self.db, bad)
        for name in formats("diff"):
            for run_two in (bad, self.db):
                self.assert_clean(self.output("diff", "--redact", "-f", name, good, run_two),
                                  [*originals(OWN), "flint", "chert", "gneiss", "quartz", "shale"])
        self.assertIn("no rule knows of host-", self.output("diff", "--redact", good, bad))
        self.assertEqual(run("diff", "--redact", good, bad).returncode, 1)
        self.assertEqual(run("diff", "--redact", self.db, bad).returncode, 0)

    def test_the_stream_of_tail(self):
        for name in formats("tail"):
            self.assert_clean(self.output("tail", "--redact", "-v", "--no-follow", "-f", name, self.own))

    def test_fingerprints_verdict_and_advice_stay(self):
        def gist(report):
            return report["verdict"], [[f[key] for key in ("rule", "fingerprint", "line", "count")]
                                       for f in report["findings"]]

        def advice(report):
            return [text for f in report["findings"] for text in (f["explanation"] or "", *f["next"])]
        plain, hidden = (json.loads(run("scan", "--format", "json", *more, *self.logs[1:]).stdout)
                         for more in ([], ["--redact"]))
        self.assertEqual(gist(hidden), gist(plain))
        for before, after in zip(advice(plain), advice(hidden)):
            if not originals(before):
                self.assertEqual(after, before)

    def test_a_host_that_is_a_word_leaves_the_prose_alone(self):
        log = FIXTURES / "lab" / "nvme-lost-disconnect-p-6.12.log"
        for host in ("host", "target", "n1"):
            plain, hidden = (scan(log, "--as-host", host, *more)["findings"] for more in ([], ["--redact"]))
            self.assertEqual({f["host"] for f in hidden}, {"host-1"})
            self.assertEqual([(f["title"], f["explanation"]) for f in hidden],
                             [(f["title"], f["explanation"]) for f in plain])

    def test_paths_and_notes(self):
        logs = [self.write("flint/dmesg.log", ""), self.write("chert.log", "")]
        for given in (logs, logs[:1], logs[1:]):
            shown = self.output("scan", "--redact", *given)
            self.assertIn("is empty", shown)
            self.assert_clean(shown, ["flint", "chert"])

    def test_no_stand_in_is_an_original(self):
        log = "".join(f"Mar  3 10:00:00 {host} kernel: hello\n" for host in ("basalt", "host-1"))
        self.assertEqual(query(log, "SELECT host FROM boots", "--redact"), [("host-2",), ("host-3",)])

    def test_waivers_match_the_originals(self):
        waivers = self.write("known.yaml", "format: 1\nwaivers:\n  - reason: basalt is at 172.22.5.9\n"
                                           "    rule: '*'\n    subject: 'pumice.*'\n")
        plain, hidden = (run("gate", "-f", "json", "--waivers", waivers, *more, self.own)
                         for more in ([], ["--redact"]))
        self.assertIn('"waived"', plain.stdout)
        self.assertEqual(hidden.stdout.count('"waived"'), plain.stdout.count('"waived"'))
        self.assertEqual(hidden.returncode, plain.returncode)
        self.assert_clean(hidden.stdout)

    def test_a_wrapped_commands_output(self):
        quiet = self.write("quiet.log", "")
        done = run("gate", "--redact", "-f", "json", "--log", quiet, "--", "cat", self.own)
        self.assertEqual(done.stderr.count("Mar  3 10:00:0"), OWN.count("\n"))
        self.assertTrue(json.loads(done.stdout)["findings"])
        self.assert_clean(done.stdout + done.stderr)
        self.assertIn("at ip-1\n", run("gate", "--redact", "--log", quiet, "--", "printf", "at 172.22.5.9").stdout)

    def test_files_that_were_skipped(self):
        for name, content in (("kern.log", OWN), ("chert7", b"\x7fELF" + bytes(99)), ("flint.bin", bytes(range(256)))):
            self.write(f"racks/{name}", content)
        archive = shutil.make_archive(self.folder / "racks", "tar", self.folder / "racks")
        for given in (self.folder / "racks", archive):
            self.assertIn("chert7", self.output("scan", given))
            self.assert_clean(self.output("scan", "--redact", given), ["racks", "chert", "flint"])

    def test_error_messages(self):
        cut = self.write("racks/chert.log.gz", gzip.compress(OWN.encode())[:-30])
        rules = self.write("flint.yaml", "format: 9")
        for args, said in (([self.folder / "racks/chert.log"], "No such file"), ([cut, self.own], ".log.gz"),
                           (["-r", rules, self.own], "format 9"), (["-o", "flint/chert", self.own], "No such file")):
            done = run("scan", "--redact", *args, cwd=self.folder)
            self.assert_refused(done, said)
            self.assert_clean(done.stdout + done.stderr, ["racks", "chert", "flint", "odile"])


class Hosts(Case):
    def test_a_server_of_any_name(self):
        names = ["01-nas.acme.xyz", "7filer", "storage", "server", "a"]
        log = stamped(*((1, f"nfs: server {name} not responding, still trying") for name in names))
        self.assertEqual(
            sorted((f["title"], f["subject"], f["evidence"][0]["text"].split("] ")[1])
                   for f in scan(log, "--redact")["findings"]),
            [(f"the NFS server host-{n} stopped responding", f"host-{n}",
              f"nfs: server host-{n} not responding, still trying") for n in range(1, 6)])

    def test_the_advice_keeps_a_word_that_its_finding_has_for_a_host(self):
        log = stamped((1, "drbd vol7 peer: PingAck did not arrive in time."))
        plain, hidden = (scan(log, *more)["findings"][0] for more in ([], ["--redact"]))
        self.assertEqual((plain["subject"], hidden["subject"]), ("vol7 to peer", "vol7 to host-1"))
        self.assertIn("peer", plain["title"])
        for key in ("title", "explanation", "next"):
            self.assertEqual(hidden[key], plain[key])

    def test_one_that_only_lines_left_out_name(self):
        log = ("Mar  3 09:14:05 brontosaur kernel: [ 5.000000] hello\n"
               "Mar  3 09:14:06 brontosaur kernel: [ 6.000000] nfs: server 7filer OK\n"
               "Mar  3 09:14:06 n1 kernel: [ 6.000000] nfs: server stegosaur OK\n"
               "Mar  3 09:15:07 n1 kernel: [ 0.000000] Linux version 6.1.0-brontosaur (x)\n"
               "Mar  3 09:15:37 n1 kernel: [ 30.000000] drbd vol7 n2: PingAck did not arrive in time. "
               "brontosaur 7filer stegosaur\n")
        for selection in (["--host", "n1"], ["--since", "20"], ["--boot", "2"]):
            for command in (["scan", "-f", "json"], ["tail", "--no-follow", "-f", "jsonl"], ["show", "timeline"],
                            ["query", "SELECT text FROM events UNION SELECT kernel FROM boots"]):
                shown = run(*command, "--redact", *selection, "-", stdin=log).stdout
                self.assertIn("vol7", shown)
                self.assertNotRegex(shown, "saur|filer")
        self.assertRegex(str(scan(log, "--redact", "--boot", "-1")), r"time\. host-\d host-\d host-\d")

    def test_one_that_only_a_second_copy_of_the_lines_names(self):
        line = stamped((1, "drbd vol7 n2: PingAck did not arrive in time. brontosaur"))
        logs = [self.write("kern.log", line), self.write("messages", "Mar  3 09:14:05 brontosaur kernel: " + line)]
        found, = scan(logs[0], "--redact", logs[1])["findings"]
        self.assertEqual(found["count"], 1)
        self.assertNotIn("bronto", str(found))

    def test_one_that_only_a_file_is_named_for(self):
        for name in ("brontosaur.log", "brontosaur/var/log/messages"):
            log = self.write(name, stamped((1, "drbd vol7 n2: PingAck did not arrive in time. brontosaur")))
            self.assertRegex(scan(log, "--redact")["findings"][0]["evidence"][0]["text"], r"time\. name-\d+$")

    def test_the_note_on_two_ends(self):
        lines = (FIXTURES / "lab" / "nvme-port-removed-p-6.12.log").read_text().splitlines(keepends=True)
        ends = [self.write(f"{name}.log", "".join(line for line in lines if ("nvmet" in line) == is_target))
                for name, is_target in (("master", False), ("storage", True))]
        plain, hidden = (json.loads(run("scan", "-f", "json", *more, *ends).stdout)["notes"]
                         for more in ([], ["--redact"]))
        self.assertRegex(str(plain), "master and storage")
        self.assertNotRegex(str(hidden), "master|storage")


class OwnRules(Case):
    RULES = r"""format: 1
redaction:
  fields: {host: [box]}
  match: 'acme: asset tag (?<serial>\S+)'
  guid_vendors: {Acme: [7a1122]}
rules:
  - id: acme.lost
    severity: error
    match: '^acme: (?<what>lost (?<box>\S+) at (?<port>\w+))'
    types: {port: hex}
    fields: {form: '{what|shape}'}
    identity: [box]
    title: 'brontosaur7 and the storage of {box} at {port}'
"""

    def test_their_fields_patterns_and_vendors(self):
        log = stamped((1, "acme: lost brontosaur7 at 1"),
                      (2, "acme: lost storage at 7a11223344556677 acme: asset tag XJ9"))
        report = scan(log, "--redact", "-r", self.write("own.yaml", self.RULES))
        self.assertEqual([f["title"] for f in report["findings"]],
                         ["host-1 and the storage of host-1 at 1", "host-1 and the storage of host-2 at guid-1"])
        self.assertNotRegex(json.dumps(report), f"bronto|XJ9|7a1122|{0x7a11223344556677}")

    def test_a_pattern_that_is_too_costly_on_a_line_left_out(self):
        rules = self.write("own.yaml", "format: 1\nevents: [{name: acme.slow, match: 'acme qp (a|aa)+\\1 lost'}]\n")
        log = stamped((1, "acme qp " + "a" * 60 + "b lost"), (30, "nfs: server 7filer not responding"))
        self.assertIn("not fully checked", str(scan(log, "-r", rules)["notes"]))
        found, = scan(log, "--redact", "--since", "20", "-r", rules)["findings"]
        self.assertEqual(found["subject"], "host-1")

    def test_mistakes_are_refused(self):
        for wrong, right, said in (("<secret>", "<serial>", "groups named"), ("7a11", "7a1122", "six hexadecimal"),
                                   ("{hots:", "{host:", "hots")):
            rules = self.write("own.yaml", self.RULES.replace(right, wrong))
            self.assert_refused(run("scan", "-r", rules, "-"), "own.yaml:", said)
