"""`gate -- COMMAND`, following a file in place of the kernel's log, and the recipes of docs/guide/gate.md."""
import json
import os
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

from gating import (CLEAN, FROZEN, HUNG_NFSD, QUIET, REFUSED, REJECTED, GateCase, blktest, dmesg, last_line,
                    verdicts)
from support import PROGRAM, ROOT, findings, run


class Wrapping(GateCase):
    def setUp(self):
        super().setUp()
        self.log = self.write("kern.log", dmesg(QUIET, QUIET, start=1))
        self.write("fault", dmesg(REJECTED))
        self.write("quiet", dmesg(QUIET, start=200))

    def wrap(self, status, script, *args, **options):
        done = run("gate", "--log", "kern.log", *args, "--", "sh", "-c", script, cwd=self.folder, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, status, script, *args):
        return json.loads(self.wrap(status, script, "--format", "json", *args).stdout)

    def start(self, *command):
        gate = subprocess.Popen([PROGRAM, "gate", "--log", self.log, "--", *command], cwd=self.folder,
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(gate.__exit__, None, None, None)
        self.addCleanup(gate.kill)
        return gate

    def test_only_what_is_logged_meanwhile_counts(self):
        self.log.write_text(dmesg(REJECTED, QUIET, start=1))
        self.wrap(0, "cat quiet >>kern.log")
        (finding,) = findings(self.report(1, "cat fault >>kern.log"))
        self.assertEqual((finding["source"], finding["line"], finding["count"]), ("kern.log", 4, 1))

    def test_a_last_line_without_its_newline(self):
        self.wrap(1, "tr -d '\\n' <fault >>kern.log")

    def test_either_the_command_or_the_log_fails_it(self):
        self.assertRegex(last_line(self.wrap(0, "true")), "^PASS: ")
        self.assertEqual(last_line(self.wrap(1, "exit 2")), "FAIL: sh exited with status 2")
        self.assertIn("killed by signal 9", last_line(self.wrap(1, "kill -9 $$")))
        self.assertRegex(last_line(self.wrap(1, "cat fault >>kern.log; exit 3")), "status 3; 1 finding")

    def test_the_output_is_judged(self):
        for script in ("cat fault", "cat fault >&2", "tr -d '\\n' <fault", "printf half; cat fault >&2; echo"):
            self.assertEqual([f["source"] for f in findings(self.report(1, script))], ["output"], script)

    def test_the_output_is_not_given_to_the_last_test_in_the_log(self):
        self.write("marker", dmesg(blktest("a/1")))
        self.assertEqual(verdicts(self.report(1, "cat marker >>kern.log; cat fault")), {"a/1": "pass"})

    def test_input_and_output_pass_through(self):
        done = self.wrap(0, "cat; echo aside >&2", stdin="no newline")
        self.assertTrue(done.stdout.startswith("no newline\n"), done.stdout)
        self.assertEqual(done.stderr, "aside\n")

    def test_a_parsed_report_has_standard_output_to_itself(self):
        done = self.wrap(0, "echo hello", "--format", "junit")
        self.assertEqual(done.stderr, "hello\n")
        self.assertIn("command", [case.get("name") for case in ElementTree.fromstring(done.stdout).iter("testcase")])

    def test_binary_output(self):
        for head in (b"", b"\x1f\x8b\x08", b"\x7fELF", b"\xff\xfe", b"\0" * 9000):
            with self.subTest(head[:4]):
                data = head + bytes(range(256)) * 2000 + b"\n" + dmesg(REJECTED).encode()
                gate = self.start("cat", self.write("data", data))
                self.assertTrue(gate.communicate(timeout=120)[0].startswith(data))
                self.assertEqual(gate.returncode, 1)

    def test_its_output_does_not_make_up_for_an_empty_log(self):
        done = run("gate", "--min-lines", "2", "--log", self.write("empty.log", ""), "--", "seq", "9")
        self.assert_refused(done, "0 lines")

    def test_there_is_no_shell(self):
        words = ["$HOME", "a b", "*", "; touch made", "`touch made`", "--strict", "--", ""]
        done = run("gate", "--log", self.log, "--", "printf", "%s\n", *words, cwd=self.folder)
        self.assertEqual((done.returncode, done.stdout.splitlines()[:len(words)]), (0, words))
        self.assertFalse((self.folder / "made").exists())

    def test_a_command_that_cannot_start(self):
        for command, words in [("./absent", "No such file"), ("./fault", "Permission denied"),
                               ("true; true", "No such file")]:
            done = run("gate", "--log", self.log, "--", command, cwd=self.folder)
            self.assert_refused(done, f"cannot run {command}", words)
            self.assertEqual(done.stdout, "")

    def test_nothing_runs_if_it_could_not_be_judged(self):
        for args in (["--waivers", "absent"], ["--report", "junit=absent/r.xml"], ["--expect", "no.such-rule"],
                     ["--log", "absent/kern.log"], ["--log", "."], ["--log", "-"], ["kern.log"]):
            self.wrap(2, "touch ran", *args)
            self.assertFalse((self.folder / "ran").exists(), args)
        self.assert_refused(run("gate", "--"), "a command")
        self.assert_refused(run("gate", "--log", self.log, CLEAN), "--log needs a command")

    def test_rotation(self):
        for script in ("cat fault >>kern.log; mv kern.log old; cat quiet >kern.log",
                       "mv kern.log old; cat fault >kern.log",
                       "mv kern.log old; : >kern.log; cat fault >>old; cat quiet >>kern.log",
                       "cat fault >kern.log"):
            self.log.write_text(dmesg(QUIET, QUIET, start=1))
            self.assertEqual([f["count"] for f in findings(self.report(1, script))], [1], script)

    def test_a_log_that_comes_late_or_never(self):
        self.log.unlink()
        self.assertRegex(last_line(self.wrap(2, "true")), "^INCOMPLETE: kern.log: No such file")
        self.wrap(1, "cat fault >kern.log")

    def test_waivers_and_expected_faults_apply(self):
        self.wrap(0, "cat fault >>kern.log", *self.waivers("rule: nvme.*"))
        self.wrap(0, "cat fault >>kern.log", "--expect", "nvme.connect-rejected")
        self.wrap(1, "true", "--expect", "nvme.connect-rejected")

    def test_signals_are_passed_on_and_the_report_is_written(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1):
            gate = self.start(sys.executable, "-c",
                              f"import os, signal, time; signal.signal({number:d}, lambda n, _: os._exit(40 + n))\n"
                              "print('ready', flush=True)\nfor _ in range(2400): time.sleep(0.05)")
            self.assertEqual(gate.stdout.readline(), b"ready\n")
            gate.send_signal(number)
            report = " ".join(gate.communicate(timeout=120)[0].decode().split())
            self.assertIn(f"exited with status {40 + number}", report)
            self.assertEqual(gate.returncode, 1)

    def test_the_command_inherits_no_ignored_sigpipe(self):
        self.assertIn("signal 13", last_line(self.wrap(1, "kill -PIPE $$")))

    def test_a_daemon_that_holds_the_pipes_does_not_hold_the_gate(self):
        for daemon in ("cat <&3", "while echo busy; do sleep 0.05; done"):
            gate = self.start("sh", "-c", f"exec 3<&0; ({daemon}) &")
            self.assertEqual(gate.wait(timeout=120), 0)
            self.assertRegex(gate.stdout.read().decode().splitlines()[-1], "^PASS: ")

    def test_a_reader_that_leaves_does_not_turn_a_failure_into_a_pass(self):
        gate = self.start("sh", "-c", "read go; echo unheard; cat fault >>kern.log")
        gate.stdout.close()
        gate.stdin.close()
        self.assertNotEqual(gate.wait(timeout=120), 0)


class Recipes(GateCase):
    PAGE = (ROOT / "docs/guide/gate.md").read_text()

    def setUp(self):
        super().setUp()
        self.write("waivers.yaml", self.block("yaml", "waivers:"))
        self.write("kern.log", "")
        # Stands in for the kernel's log, which takes root.
        self.script("bin/rdmatriage", 'case " $* " in *" -- "*) shift; set -- gate --log kern.log "$@";; esac\n'
                                      'exec "$PROGRAM" "$@"')
        self.script("check", 'echo "$NVMET_TRTYPES $*" >called; cat console.log >>kern.log')

    def script(self, name, body):
        self.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def block(self, language, words):
        (found,) = [b for b in re.findall(rf"(?ms)^```{language}\n(.*?)^```", self.PAGE) if words in b]
        return found

    def shell(self, status, command):
        environment = dict(os.environ, PATH=f"{self.folder}/bin:{os.environ['PATH']}",
                           PROGRAM=os.path.abspath(PROGRAM), GITHUB_STEP_SUMMARY=str(self.write("step summary", "")))
        done = subprocess.run(["sh", "-ec", command], cwd=self.folder, env=environment, capture_output=True,
                              stdin=subprocess.DEVNULL, text=True, timeout=120, check=False)
        self.assertEqual(done.returncode, status, command + done.stdout + done.stderr)
        return done

    def runs(self):
        """Writes each log in turn, and gives the status that the page's waivers make of it."""
        padding = dmesg(blktest("nvme/004"), *[QUIET] * 100, start=1, step=0.01)
        for status, log in [(0, CLEAN), (0, HUNG_NFSD), (0, REFUSED), (1, FROZEN)]:
            self.write("console.log", padding + log.read_text())
            yield status

    def test_the_first_examples(self):
        for command in self.block("sh", "# judge a saved log").splitlines():
            for status, log in enumerate([CLEAN, REFUSED]):
                self.write("console.log", log.read_text())
                self.shell(status, command)

    def test_the_baseline_examples(self):
        for name in ("old.log", "new.log", "refused.log"):
            self.write(name, REFUSED.read_text())
        self.assertEqual(self.shell(0, self.block("sh", "--baseline")).stdout.count("\nPASS: 2 findings"), 2)

    def test_blktests_gitlab_and_jenkins(self):
        for command in (self.block("sh", "NVMET_TRTYPES"),
                        re.search(r"- (rdmatriage .*)", self.block("yaml", "junit: dmesg.xml"))[1],
                        re.search(r"sh '(.*)'", self.block("groovy", "junit 'dmesg.xml'"))[1]):
            for status in self.runs():
                self.shell(status, command)
                self.assertEqual(ElementTree.parse(self.folder / "dmesg.xml").getroot().get("failures"), str(status))
        self.assertEqual((self.folder / "called").read_text(), "rdma nvme\n")

    def test_github_actions(self):
        command = " ".join(self.block("yaml", "GITHUB_STEP_SUMMARY").partition("run: >")[2].split())
        for status in self.runs():
            self.assertEqual("::error " in self.shell(status, command).stdout, bool(status))
            self.assertRegex((self.folder / "step summary").read_text(), ["^## PASS", "^## FAIL"][status])
