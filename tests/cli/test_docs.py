"""The pages in docs/ say what the program does."""
import os
import re
import shlex
import subprocess
import sys

from support import FIXTURES, PROGRAM, ROOT, Case, run, scan


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text())


class Docs(Case):
    def test_the_rule_reference_is_current(self):
        fresh = subprocess.run([sys.executable, ROOT / "tests" / "tools" / "rule-reference", PROGRAM],
                               stdout=subprocess.PIPE, check=True).stdout
        self.assertTrue(fresh == (ROOT / "docs/reference/rules.md").read_bytes(),
                        "run: tests/tools/rule-reference build/rdmatriage >docs/reference/rules.md")

    def test_the_first_rule_works_as_taught(self):
        log = self.write("acme.log", blocks("guide/writing-rules.md", "log")[0])
        rules = self.write("acme.yaml", blocks("guide/writing-rules.md", "yaml")[0])
        for command in "".join(blocks("guide/writing-rules.md", "sh")).splitlines():
            done = run(*shlex.split(command)[1:], cwd=self.folder)
            self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        (incident,) = scan(log, "--rules", rules)["incidents"]
        self.assertEqual((incident["title"], incident["outcome"], incident["duration_us"]),
                         ("fan 2 of 0000:3b:00.0 stopped", "recovered", 30_000_000))

    def test_each_query_finds_rows(self):
        self.write("kern.log", (FIXTURES / "lab" / "nvme-hung-io-p-6.1.log").read_text()
                   + (FIXTURES / "made-up" / "qdma-descriptor-error.log").read_text())
        first, *queries = [shlex.split(block)[1:] for block in blocks("reference/queries.md", "sh")]
        self.assertEqual(run(*first, cwd=self.folder).returncode, 0)
        self.assertGreater(len(queries), 5)
        for query in queries:
            done = run(*query, "--format", "csv", cwd=self.folder)
            self.assertEqual((done.returncode, done.stderr), (0, ""), query)
            self.assertGreater(len(done.stdout.splitlines()), 1, query)

    def test_the_walkthrough_shows_what_the_program_prints(self):
        steps = re.findall(r"(?ms)^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", (ROOT / "docs/guide/triage.md").read_text().split("\n## An example")[1])
        for command in steps[0][0].splitlines():
            _, source, target = command.split()
            self.write(target, (ROOT / source).read_text())
        self.assertGreater(len(steps), 5)
        for command, shown in steps[1:]:
            done = run(*shlex.split(command)[1:], cwd=self.folder, env={**os.environ, "LC_ALL": "C.UTF-8"})
            self.assertEqual((done.returncode, done.stderr), (int(" diff " in command), ""), command)
            printed = [line.split() for line in done.stdout.splitlines()]
            for line in shown.splitlines():
                self.assertIn(line.split(), printed, command)
        self.assertIn("<svg", (self.folder / "report.html").read_text())

    def test_every_link_leads_to_a_page_and_a_heading(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"(?ms)^```.*?^```", "", page.read_text())):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings])

    def test_the_files_that_the_docs_name_are_there(self):
        for page in [*(ROOT / "docs").rglob("*.md"), *(ROOT / "man").iterdir()]:
            for path in re.findall(r"(?<![\w/.-])(?:src|rules|docs|include)/[\w/.-]*\w/?(?![\w/.-]*\*)", page.read_text()):
                self.assertTrue((ROOT / path).exists(), f"{page.name} names {path}")
