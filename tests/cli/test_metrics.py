"""--metrics, and the systemd unit that keeps them current."""
import os
import shlex
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

from support import PROGRAM, ROOT, Case, needs, run, stamped

RULES = r"""
format: 1
rules:
  - {id: acme.stall, severity: error, match: '^acme ring (?<ring>.+) stalled', title: 'ring {ring} stalled',
     subject: '{ring}', recovered_by: {match: '^acme ring (?<ring>.+) running', same: ring}}
"""
CLEAN = stamped((1, "usb 1-1: new device"))
STALL = stamped((2, "acme ring 4 stalled"))
HOSTILE = b'[    3.000000] acme ring "} 1\\n# \x1b[2J\xff\\ stalled\n'
ONGOING = 'rdmatriage_incidents{severity="error",outcome="ongoing",rdma="false"}'
RECOVERED = ONGOING.replace("ongoing", "recovered")
UPDATED = "rdmatriage_last_update_timestamp_seconds"
ALERT_TEST = f"""
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {{series: 'up{{job="node",instance="live"}}', values: 1x20}}
      - {{series: 'up{{job="node",instance="dead"}}', values: 1x20}}
      - {{series: '{UPDATED}{{instance="live"}}', values: 0+60x20}}
      - {{series: '{UPDATED}{{instance="dead"}}', values: 0x20}}
      - {{series: '{ONGOING.replace("false", "true")}', values: 1x20}}
      - {{series: '{RECOVERED.replace("false", "true")}', values: 1x20}}
    alert_rule_test:
      - {{eval_time: 15m, alertname: RdmatriageSilent, exp_alerts: [exp_labels: {{job: node, instance: dead}}]}}
      - {{eval_time: 15m, alertname: RdmaFault,
         exp_alerts: [exp_labels: {{severity: error, outcome: ongoing, rdma: 'true'}}]}}
"""


class MetricsCase(Case):
    def setUp(self):
        super().setUp()
        self.rules = self.write("acme.yaml", RULES)
        (self.folder / "out").mkdir()
        self.file = self.folder / "out" / "rdmatriage.prom"

    def series(self):
        lines = self.file.read_text().splitlines()
        return {name: int(value) for name, value in
                (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}

    def measure(self, log, *command, status=0, **options):
        done = run(*(command or ["scan"]), "--rules", self.rules, "--metrics", self.file, "-",
                   stdin=log, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return self.series()


class Metrics(MetricsCase):
    def test_a_clean_log_has_its_series_at_zero(self):
        before = int(time.time())
        series = self.measure(CLEAN)
        self.assertGreaterEqual(series.pop(UPDATED), before - 1)
        self.assertEqual(series.pop("rdmatriage_lines_read"), 1)
        self.assertEqual((len(series), set(series.values())), (24 + 4 + 4, {0}))

    def test_every_command_counts_alike(self):
        log = STALL + stamped((3, "acme ring 4 stalled"), (4, "acme ring 4 running"))
        for command, status in (["scan"], 0), (["gate"], 1), (["tail"], 0):
            series = self.measure(log, *command, status=status)
            self.file.unlink()
            del series[UPDATED]
            self.assertEqual({name: value for name, value in series.items() if value}, {
                RECOVERED: 1, 'rdmatriage_findings{severity="error"}': 2,
                'rdmatriage_rule_findings{rule="acme.stall"}': 2, "rdmatriage_lines_read": 3})

    def test_missing_hosts_are_counted(self):
        series = self.measure(CLEAN, "scan", "--as-host", "n1", "--expect-hosts", "n[1-3]")
        self.assertEqual(series["rdmatriage_hosts_missing"], 2)

    def test_the_file_is_replaced_and_everyone_may_read_it(self):
        self.measure(CLEAN, preexec_fn=lambda: os.umask(0o77))
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o644)
        with self.file.open() as old:
            self.measure(STALL)
            self.assertIn(f"{ONGOING} 0", old.read())
        self.assertEqual(list(self.file.parent.iterdir()), [self.file])

    def test_rules_past_the_limit_share_a_series(self):
        self.write("acme.yaml", "format: 1\nrules:\n" + "".join(
            f"  - {{id: acme.r{n}, severity: error, match: '^acme fault {n}$', title: t}}\n"
            for n in range(230)))
        series = self.measure(stamped(*((n, f"acme fault {n}") for n in range(230))))
        self.assertEqual(sum(name.startswith("rdmatriage_rule_") for name in series), 201)
        self.assertEqual(series['rdmatriage_rule_findings{rule="other"}'], 30)

    def test_a_bad_target_is_refused_at_once(self):
        log = self.write("kern.log", CLEAN)
        for command in "scan", "tail":
            self.assert_refused(run(command, "--metrics", log, log), "is an input")
            self.assert_refused(run(command, "--metrics", "-", log), "needs a file")
            self.assert_refused(run(command, "--metrics", self.folder / "no" / "x", log), "cannot write")
        self.assert_refused(run("--metrics", self.file, "--output", self.file, log), "both name")

    @needs("promtool")
    def test_promtool_accepts_them(self):
        def check():
            done = subprocess.run(["promtool", "check", "metrics"], input=self.file.read_bytes(),
                                  capture_output=True, check=False)
            self.assertEqual((done.returncode, done.stdout + done.stderr), (0, b""))

        saved = self.folder / "saved.db"
        for log in CLEAN, STALL, HOSTILE:
            self.measure(log, "scan", "--as-host", 'a"\\\n', "--db", saved)
            check()
        self.assertEqual(self.series()[ONGOING], 1)
        with closing(sqlite3.connect(saved)) as database, database:
            database.execute("UPDATE t_findings SET rule = ?", ['a"} 1\n\\',])
        self.assertEqual(run("--metrics", self.file, saved).returncode, 0)
        self.assertIn(r'rdmatriage_rule_findings{rule="a\"} 1\\x0a\\"}', self.series())
        check()

    @needs("promtool")
    def test_the_documented_alerts_fire_when_they_should(self):
        page = (ROOT / "docs/guide/cluster.md").read_text()
        self.write("alerts.yaml", page.split("```yaml\n")[1].split("```")[0])
        for name in self.measure(STALL):
            self.assertIn(f"`{name.split('{')[0]}`", page)
        self.write("test.yaml", ALERT_TEST)
        done = subprocess.run(["promtool", "test", "rules", "test.yaml"], cwd=self.folder,
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Following(MetricsCase):
    def start(self, *arguments):
        tail = subprocess.Popen([PROGRAM, *arguments, "--rules", self.rules], stdin=subprocess.PIPE,
                                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, bufsize=0)
        self.addCleanup(tail.communicate)
        self.addCleanup(tail.kill)
        return tail

    def await_series(self, name, value):
        deadline = time.monotonic() + 50
        while not self.file.exists() or self.series()[name] != value:
            self.assertLess(time.monotonic(), deadline, f"{name} never became {value}")
            time.sleep(0.05)

    def test_the_file_follows_the_findings_and_outlasts_a_failed_write(self):
        tail = self.start("tail", "--metrics", self.file)
        self.await_series(ONGOING, 0)
        shutil.rmtree(self.file.parent)
        tail.stdin.write(STALL.encode())
        self.assertIn(b"cannot write", tail.stderr.readline())
        self.file.parent.mkdir()
        tail.stdin.write(stamped((3, "acme ring 4 running")).encode())
        self.await_series(RECOVERED, 1)
        self.assertEqual(self.series()[ONGOING], 0)

    def unit(self):
        text = (ROOT / "scripts" / "cluster" / "rdmatriage-tail.service.in").read_text()
        return text.replace("@RDT_BINDIR@/rdmatriage", PROGRAM)

    def test_the_units_command_works(self):
        command = self.unit().split("ExecStart=")[1].splitlines()[0]
        stand_ins = {"/dev/kmsg": self.write("kern.log", STALL), "/run/rdmatriage/rdmatriage.prom": self.file}
        *words, log = shlex.split(command)[1:]
        tail = self.start(*(stand_ins.get(word, word) for word in words), stand_ins[log])
        self.await_series(ONGOING, 1)
        tail.send_signal(signal.SIGTERM)
        self.assertEqual(tail.wait(), 0)

    @needs("systemd-analyze")
    def test_systemd_accepts_the_unit_and_finds_it_hardened(self):
        def analyze(*words):
            return subprocess.run(["systemd-analyze", *words], capture_output=True, text=True, check=False)

        if "--offline" not in analyze("--help").stdout:
            self.skipTest("needs systemd 250")
        unit = self.write("rdmatriage-tail.service", self.unit())
        done = analyze("verify", "--man=no", unit)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn(unit.name, done.stderr)
        done = analyze("security", "--offline=true", "--threshold=15", unit)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
