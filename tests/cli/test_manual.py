"""Help, the manual page and the README agree with the program."""
import re
import shlex
import shutil

from support import FIXTURES, ROOT, Case, run
from test_commands import RULES

MANUAL = (ROOT / "man" / "rdmatriage.1").read_text().replace("\\-", "-").replace("\\(aq", "'")
README = (ROOT / "README.md").read_text()


def commands():
    listing = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def section(title):
    """The text under a heading or subheading of the manual page."""
    return re.search(rf"(?ms)^\.S[HS] {title}$(.*?)^\.S[HS] ", MANUAL).group(1)


def options_in_help(command):
    return set(re.findall(r"(?m)^  (?:(-\w),|   ) (--[\w-]+)", run(command, "--help").stdout))


def options_in_manual(title):
    return set(re.findall(r'(?m)^\.TP\n\.BR? (?:(-\w) ", " )?(--[\w-]+)', section(title)))


class Manual(Case):
    def test_help_comes_both_ways_and_fits_the_screen(self):
        self.assertLessEqual({"scan", "query", "rules"}, set(commands()))
        for command in commands():
            done = run("help", command)
            self.assertEqual((done.returncode, done.stdout), (0, run(command, "-h").stdout))
            self.assertTrue(done.stdout.startswith(f"Usage: rdmatriage {command} "))
            self.assertEqual([line for line in done.stdout.splitlines() if len(line) > 80], [])

    def test_the_manual_has_every_option_and_no_other(self):
        common = options_in_manual("COMMON OPTIONS")
        for command in commands():
            with self.subTest(command=command):
                offered = options_in_help(command)
                self.assertIn(("-h", "--help"), offered)
                described = options_in_manual(command)
                if "REPORT OPTIONS" in section(command):
                    described |= options_in_manual("REPORT OPTIONS")
                self.assertEqual(offered - common, described - common)

    def test_the_manuals_examples_work(self):
        self.write("acme.yaml", RULES)
        for name in ("host.log", "target.log"):
            shutil.copy(FIXTURES / "lab" / "nvme-hung-io-p-6.1.log", self.folder / name)
        examples = re.findall(r"(?m)^rdmatriage (.*)", section("EXAMPLES"))
        self.assertTrue(examples)
        for example in examples:
            done = run(*shlex.split(example), cwd=self.folder)
            self.assertEqual((done.returncode, done.stderr), (0, ""), example)

    def test_the_readmes_examples_work(self):
        for name in ("host.log", "target.log", "good.log", "bad.log", "logs/node001.log"):
            (self.folder / name).parent.mkdir(exist_ok=True)
            shutil.copy(FIXTURES / "lab" / "nvme-hung-io-p-6.1.log", self.folder / name)
        # The gate's example needs the running kernel's log.
        examples = re.findall(r"(?m)^rdmatriage (?!gate)(.*)", README.split("## Use")[1])
        self.assertGreater(len(examples), 5)
        for example in examples:
            done = run(*shlex.split(example, comments=True), cwd=self.folder)
            self.assertEqual((done.returncode, done.stderr), (0, ""), example)

    def test_the_readme_or_the_reference_lists_every_page(self):
        linked = {(page.parent / path).resolve() for page in (ROOT / "README.md", ROOT / "docs/reference/README.md")
                  for path in re.findall(r"\]\(([^)#]+\.md)", page.read_text())}
        self.assertEqual(set((ROOT / "docs").rglob("*.md")) - linked, set())
