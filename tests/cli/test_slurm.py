"""rdmatriage-slurm and rdmatriage-healthcheck, on a real Slurm under scripts/test --all."""
import gzip
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from cluster import Cluster, isolated, until
from support import ALL, FIXTURES, PROGRAM, ROOT, Case, findings, scan, stamped, sweep

SLURM = ROOT / "scripts" / "cluster" / "rdmatriage-slurm"
HEALTH = ROOT / "scripts" / "cluster" / "rdmatriage-healthcheck"
INSIDE = "RDT_IN_NAMESPACES" in os.environ
PATH = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"

CLEAN = stamped((1, "usb 1-1: new device"))
FATAL = "mlx5_core 0000:3b:00.0: poll_health:800:(pid 0): Fatal error 3 detected"
MENDED = "mlx5_core 0000:3b:00.0: mlx5_health_try_recover:338:(pid 71): health recovery succeeded"
BROKEN = CLEAN + stamped((5000, FATAL))
STALLED = CLEAN + stamped((9, "acme ring 4 stalled"))
RULES = "format: 1\nrules:\n  - {id: acme.stall, severity: error, match: '^acme ring', title: stalled}\n"


def script(path, *arguments):
    return subprocess.run([path, *map(str, arguments)], env={**os.environ, "PATH": PATH},
                          capture_output=True, text=True, timeout=120, check=False)


class Options(Case):
    def test_the_manual_has_every_option_and_no_other(self):
        for path in SLURM, HEALTH:
            manual = (ROOT / "man" / f"{path.name}.1").read_text().replace("\\-", "-")
            usage = script(path, "--help").stdout
            self.assertEqual(set(re.findall(r"(?m)^  (?:(-\w),|   ) (--[\w-]+)", usage)),
                             set(re.findall(r'(?m)^\.TP\n\.BR? (?:(-\w) ", " )?(--[\w-]+)', manual)))
            self.assertLessEqual(max(map(len, usage.splitlines())), 80)

    def test_mistakes_are_named(self):
        self.assert_refused(script(SLURM, "--nodes", "4"), "unknown option '--nodes'")
        self.assert_refused(script(SLURM, "--log"), "--log needs a value")
        self.assert_refused(script(SLURM, "--timeout=soon"), "takes a number")
        self.assert_refused(script(SLURM, "--archive", self.folder / "none"), "not a folder")
        self.assert_refused(script(SLURM, "--archive", self.folder, "--log", "x"), "not both")
        self.assert_refused(script(HEALTH, "--max-age", "1h"), "whole seconds")
        self.assert_refused(script(HEALTH, "--log", self.folder / "none"), "cannot check")


class Health(Case):
    def verdict(self, log, now):
        done = script(HEALTH, "--dry-run", "--log", self.write("kern.log", log), "--now", now,
                      "--state", self.folder / "state")
        self.assertEqual(done.stderr, "")
        return done.returncode, done.stdout

    def test_a_recent_fault_of_the_nodes_own_fails(self):
        self.assertEqual(self.verdict(BROKEN, 5100), (1, "rdmatriage: mlx5.fatal at 5000 s\n"))
        self.assertEqual(self.verdict(BROKEN.replace("error 3", "error 1"), 5100),
                         (1, "rdmatriage: mlx5.off-bus at 5000 s\n"))

    @sweep
    def test_of_the_labs_captures_only_a_link_that_stays_down_fails(self):
        verdicts = {log.name: self.verdict(log.read_bytes(), 900) for log in (FIXTURES / "lab").glob("*.log")}
        self.assertEqual({name: verdict for name, verdict in verdicts.items() if verdict != (0, "")},
                         {"smbd-link-down-6.12.log": (1, "rdmatriage: port.down at 27 s\n")})

    def test_a_log_that_was_not_understood_is_no_clean_bill(self):
        done = script(HEALTH, "--dry-run", "--log", self.write("kern.log", "no log\n"), "--state", self.folder / "state")
        self.assert_refused(done, "nothing in")

    def test_nothing_else_does(self):
        refused = stamped((5000, "nvme nvme0: Connect rejected: status 8 (invalid service ID)."))
        for name, log, now in [("clean", CLEAN, 5100), ("old", BROKEN, 9000),
                               ("may yet recover", BROKEN, 5010), ("a peer's", refused, 5100),
                               ("recovered", BROKEN + stamped((5020, MENDED)), 5100),
                               ("an earlier boot's", BROKEN + CLEAN, 5100)]:
            with self.subTest(name):
                self.assertEqual(self.verdict(log, now), (0, ""))


@unittest.skipUnless(ALL and not INSIDE, "runs under scripts/test --all")
class Isolated(unittest.TestCase):
    def test_on_a_real_slurm(self):
        done = subprocess.run(isolated([sys.executable, "-B", "-m", "unittest", "test_slurm.OnSlurm"]),
                              env={**os.environ, "RDT_IN_NAMESPACES": "1"}, cwd=Path(__file__).parent,
                              capture_output=True, text=True, timeout=900, check=False)
        self.assertTrue(done.returncode == 0 and "skipped" not in done.stderr, done.stderr)


@unittest.skipUnless(INSIDE, "Isolated runs these")
class OnSlurm(Case):
    """node4 is outside the default partition, and node5 is drained."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.cluster = Cluster(Path(folder.name))
        cls.addClassCleanup(cls.cluster.stop)
        cls.cluster.environment["PATH"] = f"{Path(PROGRAM).parent}:{cls.cluster.environment['PATH']}"
        cls.cluster.start()
        cls.cluster.run("scontrol", "update", "NodeName=node5", "State=DRAIN", "Reason=new cable")

    def setUp(self):
        super().setUp()
        self.pattern = self.folder / "it's $a log" / "%N.log"
        self.logs = {f"node{n}": self.write(f"it's $a log/node{n}.log", log)
                     for n, log in enumerate([CLEAN, BROKEN, STALLED, BROKEN, BROKEN], 1)}

    def tearDown(self):
        until(lambda: not self.cluster.ask("squeue", "-h"), "an empty queue")
        self.assertEqual(list(self.folder.glob(".rdmatriage*")), [])

    def fleet(self, *options, status, report=(), within=()):
        """Gives the faults, the missing hosts, and what was said of each host."""
        done = self.cluster.run(*within, SLURM, "--workdir", self.folder, *options, "--",
                                "--format", "json", *report, cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        merged = json.loads(done.stdout)
        return (sorted((f["host"] or "", f["rule"]) for f in findings(merged)),
                sorted(merged.get("fleet", {}).get("missing", [])),
                dict(re.findall(r"(?m)^rdmatriage-slurm: (\S+): (.*)", done.stderr)))

    def hang(self, node):
        self.logs[node].unlink()
        os.mkfifo(self.logs[node])

    def test_failed_nodes_are_missing_and_the_rest_count(self):
        self.logs["node1"].unlink()
        faults, missing, said = self.fleet("--log", self.pattern, "--rules", self.write("a b.yaml", RULES),
                                           "--tasks", 2, report=["--db", "fleet.db"], status=1)
        self.assertEqual(faults, [("node2", "mlx5.fatal"), ("node3", "acme.stall"), ("node4", "mlx5.fatal")])
        self.assertEqual((missing, sorted(said)), (["node1", "node5"],) * 2)
        self.assertIn("No such file", said["node1"])
        self.assertEqual(said["node5"], "it is drained: new cable")
        self.assertEqual(scan(self.folder / "fleet.db")["fleet"]["faulty"], ["node2", "node3", "node4"])

    def test_a_hung_empty_or_unknown_node_is_missing(self):
        self.hang("node1")
        self.logs["node3"].write_text("")
        faults, missing, said = self.fleet("--log", self.pattern, "-w", "node[1-3,9]", "--timeout", 5, status=1)
        self.assertEqual((faults, missing), ([("node2", "mlx5.fatal")], ["node1", "node3", "node9"]))
        self.assertEqual(said, {"node1": "its scan took more than 5 s", "node3": "its log is empty",
                                "node9": "Slurm lists no such node"})

    def test_a_busy_node_is_missing_unless_root_goes_round_the_queue(self):
        job = self.cluster.ask("sbatch", "--parsable", "-w", "node2", "-o", "/dev/null", "--wrap", "sleep 600")
        try:
            until(lambda: self.cluster.ask("squeue", "-ho", "%T") == "RUNNING", "the job")
            _, missing, said = self.fleet("--log", self.pattern, "-w", "node[1-2]", "--wait", 4, status=1)
            self.assertEqual(missing, ["node2"])
            self.assertIn("did not start", said["node2"])
            self.assertEqual(self.fleet("--log", self.pattern, "-w", "node[2,5]", "--slurm", "--no-allocate",
                                        status=0),
                             ([("node2", "mlx5.fatal"), ("node5", "mlx5.fatal")], [], {}))
        finally:
            self.cluster.run("scancel", job)

    def test_in_a_job_it_scans_the_jobs_nodes(self):
        self.assertEqual(self.fleet("--log", self.pattern, within=["salloc", "-N2", "-w", "node[1-2]"], status=0),
                         ([("node2", "mlx5.fatal")], [], {}))

    def test_scan_options_reach_the_nodes(self):
        self.assertEqual(self.fleet("--log", self.pattern, "-p", "other", "--scan", "--until=100", status=0),
                         ([], [], {}))

    def test_no_result_or_a_bad_option_is_status_2(self):
        for options, words in [(["-w", "node5"], "no host gave a result"), (["-p", "none"], "no nodes"),
                               (["--scan", "--fast"], "--fast"), (["--", "--fast"], "--fast"),
                               (["--rules", self.write("bad.yaml", "rules: [")], "bad.yaml")]:
            self.assert_refused(self.cluster.run(SLURM, "--log", self.pattern, *options), words)

    def test_an_archive_of_more_hosts_than_an_array_has_tasks(self):
        for name, log in {"n1.log": CLEAN, "n2.log.1.gz": gzip.compress(BROKEN.encode()), "n2.log": CLEAN,
                          "n3/var/log/kern.log": STALLED, "n4.log.gz": b"\x1f\x8b\x08\x00 broken",
                          "-a [b],\n$(c).log": BROKEN, "10.0.0.7.log": BROKEN}.items():
            self.write(f"100% logs/{name}", log)
        faults, missing, said = self.fleet("--archive", "100% logs", "-w", "n[1-5]", "--rules",
                                           self.write("rules/acme.yaml", RULES).parent, status=1)
        self.assertEqual(faults, [("-a%20%5Bb%5D%2C%0A%24%28c%29", "mlx5.fatal"), ("10.0.0.7", "mlx5.fatal"),
                                  ("n2", "mlx5.fatal"), ("n3", "acme.stall")])
        self.assertEqual((missing, sorted(said)), (["n4", "n5"],) * 2)

    def test_an_array_task_that_never_runs_leaves_its_hosts_missing(self):
        done = self.cluster.run(SLURM, "--archive", self.pattern.parent, "--slurm=--hold", "--wait", 1,
                                cwd=self.folder)
        self.assert_refused(done, "node1: its task", "PENDING (JobHeldUser)", "no host gave a result")

    def test_a_signal_leaves_no_job(self):
        self.hang("node1")
        for options in (["--log", self.pattern, "-w", "node1"],
                        ["--archive", self.pattern.parent, "--slurm=--hold"]):
            with subprocess.Popen([SLURM, "--workdir", self.folder, *options],
                                  env=self.cluster.environment) as command:
                until(lambda: re.search("RUNNING|Held", self.cluster.ask("squeue", "-ho", "%T %r")), "the job")
                command.send_signal(signal.SIGTERM)
            self.assertEqual(command.returncode, 143)
            self.tearDown()

    def test_the_health_check_drains_once_and_keeps_an_earlier_reason(self):
        def check(node):
            status = self.cluster.run("env", f"SLURMD_NODENAME={node}", HEALTH, "--log", self.logs[node],
                                      "--now", 5100, "--state", self.folder / node).returncode
            return status, self.cluster.ask("sinfo", "-hn", node, "-No", "%E")

        self.assertEqual(check("node1"), (0, "none"))
        self.assertEqual(check("node5"), (1, "new cable"))
        program = self.cluster.folder / "health-node2"
        program.write_text(shlex.join(["exec", "env", f"PATH={Path(PROGRAM).parent}", str(HEALTH), "--now", "5100",
                                       "--log", str(self.logs["node2"]), "--state", str(self.folder / "node2")]))
        until((self.folder / "node2").exists, "slurmd to run the check")
        program.unlink()
        self.assertEqual(check("node2"), (0, "rdmatriage: mlx5.fatal at 5000 s"))
        self.cluster.run("scontrol", "update", "NodeName=node2", "State=RESUME")
        self.assertEqual(check("node2"), (0, "none"))
        until(lambda: self.cluster.ask("sinfo", "-hn", "node2", "-No", "%T") == "idle", "node2")

    def failing_job(self, *options):
        """A job on node1 and node2, whose adapters failed a day before it and as it ran."""
        for node, age in ("node1", 86400), ("node2", 0):
            date = time.strftime("%Y-%m-%dT%H:%M:%S+0000", time.gmtime(time.time() - age))
            self.logs[node].write_text(f"{date} {node} kernel: {FATAL}\n")
        return self.cluster.ask("sbatch", "--parsable", "--wait", "-N2", "-w", "node[1-2]", *options, "--wrap",
                                "echo 'acme ring 4 stalled'; exit 3", cwd=self.folder)

    def test_a_finished_jobs_output_and_its_nodes_logs_for_its_time(self):
        for options, task in ([], ""), (["--array=2", "-J", "a b", "-o", "%x-%6j-%N.out"], "_2"):
            job = self.failing_job(*options) + task
            faults, missing, said = self.fleet(job, "--log", self.pattern, "--rules", self.write("a.yaml", RULES), status=0)
            self.assertEqual(sorted(rule for _, rule in faults), ["acme.stall", "mlx5.fatal"])
            self.assertIn(("node2", "mlx5.fatal"), faults)
            self.assertEqual((missing, said), ([], {}))
        self.assert_refused(self.cluster.run(SLURM, 99999), "Slurm knows no job 99999")

    def test_a_job_can_report_on_itself(self):
        self.failing_job()
        command = shlex.join([str(SLURM), "--log", str(self.pattern)])
        self.cluster.run("sbatch", "--wait", "-N2", "-w", "node[1-2]", "-o", "own.out", "--wrap",
                         f'srun false || {command} "$SLURM_JOB_ID"', cwd=self.folder)
        self.assertRegex((self.folder / "own.out").read_text(), r"(?s)is RUNNING.*node2.*Fatal error 3")

    def test_the_guides_epilog_reports_on_a_job_that_failed(self):
        script = re.search(r"(?s)```sh\n(#!/bin/sh\n.*?)```", (ROOT / "docs" / "guide" / "jobs.md").read_text())[1]
        reports, statuses = self.folder / "reports", self.write("statuses", "")
        reports.mkdir()
        self.write("bin/rdmatriage-slurm", f"""#!/bin/sh
            export SLURM_CONF={self.cluster.folder}/slurm.conf
            {shlex.join([str(SLURM), "--program", PROGRAM, "--log", str(self.pattern)])} "$@"
            echo $? >>{self.folder}/statuses\n""").chmod(0o755)
        epilog = self.cluster.folder / "epilog"
        self.addCleanup(epilog.write_text, epilog.read_text())
        epilog.write_text(script.replace("/var/log/rdmatriage", str(reports)).replace("PATH=", f"PATH={self.folder}/bin:"))
        self.cluster.run("srun", "true")
        report = reports / f"{self.failing_job()}.txt"
        until(lambda: statuses.read_text() == "0\n0\n" and list(reports.iterdir()) == [report], "one report")
        self.assertRegex(report.read_text(), r"(?s)ran on node\[1-2\].*node2.*Fatal error 3")

    def test_z_a_node_whose_slurmd_has_died_is_missing(self):
        """The last by name, as the node stays dead."""
        self.cluster.kill("node4")
        faults, missing, said = self.fleet("--log", self.pattern, "-w", "node[2,4]", "--wait", 5,
                                           "--timeout", 5, status=1)
        self.assertEqual((faults, missing), ([("node2", "mlx5.fatal")], ["node4"]))
        self.assertRegex(said["node4"], "did not start|not responding")
        self.cluster.run("scontrol", "update", "NodeName=node4", "State=DOWN", "Reason=dead")
