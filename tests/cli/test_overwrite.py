"""An option whose operand was forgotten must not cost a log. Every log here is made up."""
import gzip
import io
import os
import subprocess
import tarfile
import threading

from gating import CLEAN, REFUSED, REJECTED, dmesg
from support import PROGRAM, Case, run, sweep

LOG = dmesg(REJECTED)
FORMATS = ["text", "json", "junit", "tap", "sarif", "github", "markdown", "html"]


def tar_of(content):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        member = tarfile.TarInfo("a.log")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


class Overwriting(Case):
    def assert_kept(self, path, words):
        before = path.read_bytes()
        for args in (["scan", "-o", path], ["scan", "--metrics", path], ["gate", f"--report=junit={path}"],
                     ["tail", "--metrics", path]):
            done = run(*args, "-", stdin=LOG)
            self.assert_refused(done, "would overwrite", path.name, words)
            self.assertEqual((done.stdout, path.read_bytes()), ("", before))

    def test_a_log_is_kept_whatever_it_is_called(self):
        for name, content in {
                "dmesg": dmesg("usb 1-1: hello"),
                "syslog": "Mar  3 09:14:07 n1 cron[7]: started\n",
                "journal": '{"__REALTIME_TIMESTAMP":"1772529247000000","_TRANSPORT":"kernel","MESSAGE":"hello"}\n',
                "wide": dmesg("usb 1-1: hello").encode("utf-16"),
                "trace": "# tracer: nop\n  kworker/0:1-9  [000] .....  12.000001: cm_send_req: cm.id=1\n",
                "job": "epoch done\n" * 5000 + "cq completion failed status 12\n",
                "quoting": "[    1.000000] a.log: no faults in 3 lines\n"}.items():
            with self.subTest(name):
                self.assert_kept(self.write(f"node-{name}.txt", content), "a log")

    def test_any_text_with_the_name_of_a_log_is_kept(self):
        for name in ("slurm-12.out", "train.log", "train.log.1", "messages", "dmesg.txt"):
            with self.subTest(name):
                self.assert_kept(self.write(name, "epoch 1 done\n"), "a log")
        self.assert_kept(self.write("job.out", "a.log: no faults in 3 lines\n" + "epoch done\n" * 9), "a log")

    def test_databases_archives_and_binary_logs_are_kept(self):
        run("--db", self.folder / "run.db", REFUSED)
        self.assert_kept(self.folder / "run.db", "a database")
        self.assert_kept(self.write("a", gzip.compress(LOG.encode())), "a compressed file")
        self.assert_kept(self.write("b", tar_of(LOG.encode())), "an archive")
        self.assert_kept(self.write("trace.dat", b"\x17\x08\x44tracing6\0" + bytes(100)), "a log")

    def test_a_log_is_kept_through_a_link(self):
        (self.folder / "latest").symlink_to(self.write("n1", LOG))
        self.assert_kept(self.folder / "latest", "a log")

    def test_the_files_that_a_gate_reads_are_kept(self):
        rules = self.write("rules/site/acme.yaml", "format: 1\n")
        waivers = self.write("waivers.yaml", "format: 1\nwaivers: []\n")
        baseline = self.write("baseline.json", run("-f", "json", REFUSED).stdout)
        for path, args in [(rules, ["--rules", rules]), (rules, ["--rules", self.folder / "rules"]),
                           (waivers, ["--waivers", waivers]), (baseline, ["--baseline", baseline])]:
            self.assert_refused(run("gate", *args, "-o", path, REFUSED), "is an input")

    def test_nothing_is_run_or_written_first(self):
        log = self.write("n1.log", LOG)
        done = run("gate", "--db", "a.db", "--report", "tap=a.tap", "-o", log, "--log", self.write("live", ""),
                   "--", "touch", "ran", cwd=self.folder)
        self.assert_refused(done, "would overwrite")
        self.assertCountEqual(os.listdir(self.folder), ["n1.log", "live"])

    @sweep
    def test_an_earlier_report_is_replaced_whatever_it_is_called(self):
        for host in ("n1", "n2"):
            self.write(f"fleet/{host}.log", f"Mar  3 09:14:07 {host} kernel: {REJECTED}\n")
        inputs = [[REFUSED], [CLEAN], [self.write("empty", "")], [self.write("prose", "hello\n")],
                  [self.write("odd", dmesg("acme_bmc: slot 3 failed"))], [self.folder / "fleet"],
                  [self.folder / "fleet", "--expect-hosts", "n[1-3]"], [REFUSED, CLEAN],
                  [self.write("n" * 240, LOG)], [REFUSED, "--color", "always"]]
        targets = [f"--report={form}={self.folder / form}.log" for form in FORMATS]
        targets += ["--metrics", self.folder / "metrics.log"]
        for command in ("scan", "gate"):
            for args in inputs:
                with self.subTest([command, *args]):
                    run(command, *targets, *args)
                    done = run("scan", *targets, "-", stdin=LOG)
                    self.assertEqual(done.returncode, 0, done.stderr)
                    self.assertIn("stdin: 1 incident", (self.folder / "text.log").read_text())

    def test_an_empty_file_and_other_text_are_replaced(self):
        for path in (self.write("a.log", ""), self.write("report.txt", "to come\n")):
            self.assertEqual(run("-o", path, REFUSED).returncode, 0)
            self.assertIn("1 incident", path.read_text())

    def test_a_step_summary_may_already_quote_a_log(self):
        summary = self.write("summary", f"```\n{LOG}```\n")
        done = run("--report", f"markdown={summary}", REFUSED, env={**os.environ, "GITHUB_STEP_SUMMARY": str(summary)})
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("1 incident", summary.read_text())

    def test_standard_output_may_be_a_log(self):
        log = self.write("job.out", LOG)
        with log.open("a") as out:
            subprocess.run([PROGRAM, "-o", "/dev/stdout", REFUSED], stdout=out, check=True)
        self.assertTrue(log.read_text().startswith(LOG + REFUSED.name))

    def test_a_fifo_is_written_and_not_read(self):
        fifo, got = self.folder / "pipe.log", []
        os.mkfifo(fifo)
        reader = threading.Thread(target=lambda: got.append(fifo.read_text()), daemon=True)
        reader.start()
        self.assertEqual(run("-o", fifo, REFUSED).returncode, 0)
        reader.join()
        self.assertIn("1 incident", got[0])
