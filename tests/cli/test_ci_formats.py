"""JUnit, TAP, SARIF, GitHub annotations and Markdown, read back by other parsers."""
import json
import os
import re
import subprocess
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from gating import CLEAN, HUNG_NFSD, REFUSED, REJECTED, SLOW, GateCase, blktest, dmesg, last_line
from support import run, sweep

FORMATS = ["text", "json", "junit", "tap", "sarif", "github", "markdown"]
TWO_TESTS = dmesg(blktest("a/1"), SLOW) + dmesg(blktest("a/2"), REJECTED, start=900)
AWKWARD = [b"<b>&amp;</b>", b"]]>", b"%0A%25", b"::error file=x,line=1::y", b"# SKIP", b"\\# TODO", b"\"it's\"",
           b"\x01\x08\x1b\x7f", b"\xff\xc0\x80\xed\xa0\x80", "\ufffe\u2028\u0085\u202e".encode(),
           b"``` | [a](b) ![c](d) @all", b"Bail out!"]
CONTROLS = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e\ufffe]"
RUNNER_COMMANDS = ["::error::forged", "::ADD-MASK::forged", "##[warning]forged",
                   "##vso[task.complete result=Succeeded]forged", "##teamcity[buildStatus text='forged']"]
ECHO_RULE = """format: 1
rules:
  - {id: acme.said, severity: error, match: '^acme said (?<what>.*)', title: 'it said {what}', subject: '{what}'}
"""


class Formats(GateCase):
    def junit(self, text):
        checked = subprocess.run(["xmllint", "--noout", "--nonet", self.write("r.xml", text)],
                                 capture_output=True, check=False)
        self.assertEqual((checked.returncode, checked.stderr), (0, b""))
        root = ElementTree.fromstring(text)
        for suite in (root, root.find("testsuite")):
            self.assertEqual([int(suite.get(key)) for key in ("tests", "failures", "errors")],
                             [len(list(suite.iter(tag))) for tag in ("testcase", "failure", "error")])
        return {case.get("name"): [child.tag for child in case] for case in root.iter("testcase")}

    def assert_proved(self, text, tests, failed):
        done = subprocess.run(["prove", "--norc", "--exec", "cat", self.write("r.tap", text)],
                              capture_output=True, text=True, errors="replace", check=False)
        self.assertEqual(done.returncode, int(failed > 0), done.stdout)
        self.assertIn(f"Tests={tests},", done.stdout)
        self.assertIn(f"Failed: {failed})" if failed else "All tests successful", done.stdout)
        self.assertNotRegex(done.stdout, "Parse errors|skipped|TODO passed|Bailout")

    def sarif(self, text):
        log = json.loads(text)
        (only,) = log["runs"]
        self.assertEqual((log["version"], only["tool"]["driver"]["name"]), ("2.1.0", "rdmatriage"))
        self.assertEqual(sorted(rule["id"] for rule in only["tool"]["driver"]["rules"]),
                         sorted({result["ruleId"] for result in only["results"]}))
        for result in only["results"]:
            self.assertIn(result["level"], ("note", "warning", "error"))
            self.assertTrue(result["message"]["text"])
            self.assertRegex(result["partialFingerprints"]["rdmatriage/v1"], r"\A[0-9a-f]{16}\Z")
            place = result["locations"][0]["physicalLocation"]
            self.assertRegex(place["artifactLocation"]["uri"], r"(?a)\A(file://)?([\w/.~-]|%[0-9A-F]{2})+\Z")
            self.assertGreaterEqual(place["region"]["startLine"], 1)
        return only

    def annotations(self, text):
        """(level, properties, message) for each line, which must all be commands."""
        def plain(value):
            return re.sub("%(25|0A|3A|2C)", lambda m: chr(int(m[1], 16)), value)
        found = []
        for line in text.splitlines():
            match = re.fullmatch(r"::(error|warning|notice) ((?:(?:file|line|title)=[^:,]+,?)+)::(.+)", line)
            self.assertTrue(match, line)
            properties = {key: plain(value) for key, value in (p.split("=", 1) for p in match[2].split(","))}
            found.append((match[1], properties, plain(match[3])))
        return found

    def output(self, form, status, log, *args):
        return self.gate(status, log, "--format", form, *args).stdout

    @sweep
    def test_a_case_for_each_test_and_each_check(self):
        for status, log, args, cases in [
                (0, CLEAN, [], {"log": []}),
                (2, "", [], {"log": [], "complete log": ["error"]}),
                (1, TWO_TESTS, [], {"a/1": ["system-out"], "a/2": ["failure"]}),
                (0, TWO_TESTS, self.waivers("test: a/2"), {"a/1": ["system-out"], "a/2": ["system-out"]}),
                (1, dmesg(REJECTED, blktest("a/1")), [], {"a/1": [], "(outside any test)": ["failure"]}),
                (1, CLEAN, ["--expect", "port.down"], {"log": [], "expect port.down": ["failure"]}),
                (2, "", ["--min-lines", 1], {"log": [], "complete log": ["error"]})]:
            with self.subTest(cases):
                self.assertEqual(self.junit(self.output("junit", status, log, *args)), cases)
                self.assert_proved(self.output("tap", status, log, *args), len(cases), int(status > 0))

    def test_sarif_results(self):
        results = self.sarif(self.output("sarif", 1, TWO_TESTS))["results"]
        self.assertEqual([(r["level"], r["properties"]["test"], r["suppressions"]) for r in results],
                         [("warning", "a/1", []), ("error", "a/2", [])])
        for result in self.sarif(self.output("sarif", 0, REFUSED, *self.waivers("rule: nvme.*")))["results"]:
            self.assertEqual(result["suppressions"], [{"kind": "external", "justification": "waived: seen before"}])
        results = self.sarif(self.output("sarif", 1, REFUSED, *self.baseline(dmesg(REJECTED))))["results"]
        self.assertEqual([r["baselineState"] for r in results], ["unchanged", "new"])
        short = self.sarif(self.output("sarif", 2, "", "--min-lines", 1))
        self.assertEqual((short["results"], short["invocations"][0]["executionSuccessful"]), ([], False))

    def test_annotations(self):
        found = self.annotations(self.output("github", 1, REFUSED))
        self.assertEqual([(level, properties) for level, properties, _ in found],
                         [("error", {"file": str(REFUSED), "line": "4", "title": "nvme.connect-rejected"}),
                          ("error", {"file": str(REFUSED), "line": "5", "title": "nvme.connect-failed"}),
                          ("error", {"title": "rdmatriage"})])
        found = self.annotations(self.output("github", 0, TWO_TESTS, *self.waivers("test: a/2")))
        self.assertEqual([level for level, _, _ in found], ["warning", "notice", "notice"])

    def test_markdown(self):
        page = self.output("markdown", 1, TWO_TESTS)
        self.assertRegex(page, r"(?s)\A## FAIL: .*\| a/1 \| pass \|.*\| a/2 \| fail \|.*### error: ")
        entry = re.search(r"(?s)```yaml\n(.*?)```", page)[1]
        self.gate(0, TWO_TESTS, "--waivers", self.write("w.yaml", f"format: 1\nwaivers:\n{entry}"))

    def test_waived_findings_stay_in_every_format(self):
        for form in FORMATS:
            text = self.output(form, 0, HUNG_NFSD, *self.waivers("rule: hung.nfsd-*"))
            for words in ("NFS server threads are stuck", "waived", "seen before"):
                self.assertIn(words, text, form)

    def test_one_run_writes_several(self):
        done = self.gate(1, REFUSED, *(f"--report={form}={self.folder / form}" for form in FORMATS))
        self.assertRegex(last_line(done), "^FAIL: ")
        for form in FORMATS:
            self.assertEqual((self.folder / form).read_text(), self.output(form, 1, REFUSED), form)

    def test_scan_writes_them_too(self):
        done = run("scan", *(f"--report={form}={form}" for form in FORMATS), "-", stdin=TWO_TESTS, cwd=self.folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        text = {form: (self.folder / form).read_text() for form in FORMATS}
        self.assertEqual(self.junit(text["junit"]), {"a/1": ["system-out"], "a/2": ["failure"]})
        self.assert_proved(text["tap"], 2, 1)
        self.assertEqual(len(self.sarif(text["sarif"])["results"]), 2)
        self.assertEqual([level for level, _, _ in self.annotations(text["github"])], ["warning", "error"])
        self.assertIn("| a/2 | fail |", text["markdown"])

    def test_bad_reports_are_refused_and_nothing_is_lost(self):
        log = self.write("a.log", TWO_TESTS)
        for args, words in [(["--report=junit"], "junit=results.xml"), (["--report=pdf=r"], "pdf"),
                            (["--report=junit=r", "--report=tap=./r"], "both name"),
                            (["--report=junit=-"], "standard output"), (["--report=junit=a.log"], "a.log"),
                            (["--report=junit=/dev/full"], "No space")]:
            done = run("gate", *args, "a.log", cwd=self.folder)
            self.assert_refused(done, words)
            self.assertEqual((done.stdout, log.read_text()), ("", TWO_TESTS))

    def awkward_reports(self, piece):
        """Each format's report, with the piece in a message, a test's name and the file's name."""
        log = self.write(os.fsdecode(b"f " + piece.replace(b"/", b"") + b"\n.log"),
                         b"[  1.000000] === a %b z\n[  2.000000] acme said %b.\n" % (piece, piece))
        args = ["--rules", self.write("acme.yaml", ECHO_RULE), "--test-marker", "^=== (.*)"]
        done = self.gate(1, log, *args, *(f"--report={form}={self.folder / form}" for form in FORMATS))
        self.gate(0, log, *args, *self.pasted(done))
        return log, {form: (self.folder / form).read_bytes().decode() for form in FORMATS}

    @sweep
    def test_log_text_stays_text(self):
        for piece in [*AWKWARD, b" ".join(AWKWARD)]:
            with self.subTest(piece):
                log, text = self.awkward_reports(piece)
                for form in ("text", "junit", "tap", "github", "markdown"):
                    self.assertNotRegex(text[form], CONTROLS, form)
                self.assertRegex(text["text"].splitlines()[-1], "^FAIL: ")
                self.assertEqual(json.loads(text["json"])["tests"][0]["verdict"], "fail")
                ((name, children),) = self.junit(text["junit"]).items()
                self.assertEqual(children, ["failure"])
                self.assert_proved(text["tap"], 1, 1)
                (result,) = self.sarif(text["sarif"])["results"]
                uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
                self.assertEqual(unquote_to_bytes(uri), b"file://" + os.fsencode(log))
                (_, properties, message), _ = self.annotations(text["github"])
                self.assertEqual(properties["title"], f"acme.said in {name}")
                self.assert_no_markup(text["markdown"])
                if re.fullmatch(b"[ -~]+", piece):
                    self.assertEqual(name, f"a {piece.decode()} z")
                    self.assertIn(f"it said {piece.decode()}.", message)

    def test_no_line_of_the_text_report_is_a_workflow_command(self):
        for width in range(70, 100, 3):
            log = dmesg(f"=== {'x' * width} ::error::forged", REJECTED)
            text = self.output("text", 1, log, "--test-marker", "^=== (.*)")
            self.assertIn("forged", text)
            self.assertNotRegex(text, r"(?m)^\s*::")

    def test_an_address_is_printed_as_it_is_wherever_a_line_breaks(self):
        rules = self.write("acme.yaml", ECHO_RULE)
        began_a_line = False
        for width in range(60, 100, 3):
            text = self.output("text", 1, dmesg(f"acme said {'x' * width} ::ffff:10.0.0.2 is gone"), "--rules", rules)
            self.assertNotIn("\\x3a", text)
            began_a_line |= bool(re.search(r"(?m)^ *::ffff:10\.0\.0\.2 ", text))
        self.assertTrue(began_a_line)

    def test_no_output_holds_a_command_to_a_runner(self):
        said = [f"{'x' * width} {command}".lstrip() for width in (0, 70, 80, 90) for command in RUNNER_COMMANDS]
        self.write("::error::a.log", dmesg(*(f"acme said {text}" for text in said)))
        self.write("quiet.log", dmesg("acme is fine"))
        self.write("acme.yaml", ECHO_RULE)
        commands = [["gate", "-v", "-f", form] for form in [*FORMATS, "html"]]
        commands += [["query", "-f", form, "SELECT subject FROM findings"] for form in ("table", "csv", "json")]
        commands += [["tail", "--no-follow", "-f", form] for form in ("text", "jsonl")]
        commands += [["diff", "-f", form, "quiet.log"] for form in ("text", "json")]
        commands += [["show", "timeline"]]
        for command in commands:
            with self.subTest(command):
                done = run(*command, "--rules", "acme.yaml", "::error::a.log", cwd=self.folder)
                self.assertIn("forged", done.stdout, done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, r"(?i)##(vso|teamcity)\[|##\[warning")
                if "github" not in command:
                    self.assertNotRegex(done.stdout + done.stderr, r"(?im)^\s*::(error|add-mask)")
        report = json.loads(run("-f", "json", "--rules", "acme.yaml", "::error::a.log", cwd=self.folder).stdout)
        self.assertCountEqual([finding["fields"]["what"] for finding in report["findings"]], said)

    def test_a_brace_in_a_sarif_message_is_no_placeholder(self):
        (result,) = self.sarif(self.output("sarif", 0, dmesg("svcrdma: frobbing {0} failed {x}")))["results"]
        self.assertIn("frobbing {{0}} failed {{x}}", result["message"]["text"])
        self.assertIn("frobbing {0} failed {x}", result["message"]["text"].format())
        self.assertIn("frobbing {0} failed {x}", result["locations"][0]["physicalLocation"]["region"]["snippet"]["text"])

    def assert_no_markup(self, page):
        prose = re.sub(r"(?ms)^(`{3,})(text|yaml)\n.*?^\1$", "", page).replace("`acme.said`", "")
        prose = re.sub(r"\\.", "", prose)
        self.assertNotRegex(prose, r"[<>`\[\]@]")
        self.assertEqual([row.count("|") for row in prose.splitlines() if "|" in row], [4, 4, 4])
