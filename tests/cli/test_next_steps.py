"""Text from a log stays text in the commands that a report suggests."""
import json
import re
import shlex
import subprocess

from support import Case, cause_of, run, scan, sweep

HOSTILE = ["a`touch x`;$X", "a;touch${IFS}x", "$(touch x)", "a'; touch x; '", 'a"; touch x; "', "a>x", "a|touch x",
           "a&touch x", "a\\';touch x;#", "-rf", "two words", "*", "\u00e9;touch x"]


class Steps(Case):
    def step(self, template, value):
        rules = self.write("a.yaml", "format: 1\nrules:\n  - {id: acme.bad, severity: error, title: bad,"
                           f" match: '^acme: bad name (?<name>.+)', next: {json.dumps(template)}}}\n")
        return cause_of(scan(f"[ 1.000000] acme: bad name {value}\n", "--rules", rules))["next"][0]

    @sweep
    def test_no_value_runs_a_command_however_the_rule_quotes_it(self):
        for template in ("echo {name}", "echo '{name}'", 'echo "/sys/{name}"', "sh -c 'echo {name}'",
                         "eval echo {name}", "echo{? {name|lower or 'none'}}"):
            for value in HOSTILE:
                with self.subTest(template=template, value=value):
                    command = self.step("See the host's list: " + template, value).split(": ", 1)[1]
                    done = subprocess.run(["sh", "-c", command], cwd=self.folder, capture_output=True, check=False)
                    self.assertEqual((done.returncode, (self.folder / "x").exists()), (0, False), command)

    def test_a_value_stays_one_word(self):
        for value in ("a`id`;$X", "two words", "[fe80::1]:4420", "a(b)"):
            self.assertEqual(shlex.split(self.step("ls /sys/{name}/x", value)), ["ls", f"/sys/{value}/x"])

    def test_what_cannot_be_quoted_is_left_for_the_reader(self):
        self.assertEqual(self.step("ssh n1 ls {name}", "a;b"), "ssh n1 ls NAME")
        self.assertEqual(self.step("rm {name}", "-rf"), "rm NAME")

    def test_plain_values_and_the_rules_own_words_are_as_they_were(self):
        self.assertEqual(self.step("{name ? 'ethtool -S' : 'x'} {name} | less", "ib0.8001"), "ethtool -S ib0.8001 | less")

    def test_the_built_in_rules(self):
        for line in ("nvmet: connect by host nqn.2025-03.org.example:n4 for subsystem nqn.2025-03.org.example:a`id`;$X not allowed",
                     "NETDEV WATCHDOG: ib3`id`;$X (mlx5_core): transmit queue 5 timed out"):
            steps = re.sub(r"(?s).*  Next ", "", run(stdin=f"[ 1.000000] {line}\n").stdout)
            self.assertIn(r"\`id\`\;\$X", steps)
