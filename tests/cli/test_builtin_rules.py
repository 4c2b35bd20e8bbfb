"""What every built-in rule must have, and that its own tests pass."""
import json
import re
import unittest

from support import FIXTURES, rules_of, run, scan, sweep

# Thousands of analyses, which take minutes under a sanitizer.
ALL_RULES_S = 1200


class BuiltinRules(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        done = run("rules", "list", "--format", "json")
        assert done.returncode == 0, done.stderr
        cls.rules = json.loads(done.stdout)
        assert cls.rules

    @sweep
    def test_check_has_no_warning(self):
        done = run("rules", "check", timeout=ALL_RULES_S)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r"\Aok: \d+ rules\n\Z")

    def test_their_own_tests_pass(self):
        done = run("rules", "test", timeout=ALL_RULES_S)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        passed = re.search(r"(\d+) passed, 0 failed", done.stdout)
        self.assertGreaterEqual(int(passed[1]), 2 * len(self.rules))

    def test_each_explains_itself_and_says_what_to_do(self):
        self.assertEqual([r["id"] for r in self.rules if not r["explanation"]], [])
        self.assertEqual([r["id"] for r in self.rules if not r["next"]], [])

    def test_each_has_a_log_that_fires_it_and_one_that_does_not(self):
        shown = run("rules", "show", "--yaml", "*").stdout.split("\n  - id: ")[1:]
        self.assertEqual(len(shown), len(self.rules))
        for key in ("fires", "quiet"):
            lacking = [rule["id"] for rule, definition in zip(self.rules, shown)
                       if not re.search(rf"^ +(- )?{key}:", definition, re.MULTILINE)]
            self.assertEqual(lacking, [], f"no {key} test")

    @sweep
    def test_the_wordings_taken_from_the_sources_are_found(self):
        for row in (FIXTURES / "made-up/wordings.tsv").read_text().splitlines():
            rule, line = row.split("\t")
            with self.subTest(line):
                self.assertIn(rule, rules_of(scan(line + "\n"), "info"))
