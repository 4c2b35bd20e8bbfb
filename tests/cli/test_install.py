"""What `cmake --install` leaves works from wherever it is moved to."""
import gzip
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import FIXTURES, PROGRAM, ROOT, Case, cause_of, scan

BUILD = Path(os.environ.get("RDT_BUILD", Path(PROGRAM).parent))
CMAKE = os.environ.get("CMAKE", "cmake")
SANITIZERS = os.environ.get("RDT_SANITIZE")
FLAGS = [f"-fsanitize={SANITIZERS}"] if SANITIZERS else []
LOG = FIXTURES / "lab" / "nvme-hung-io-p-6.1.log"
RELEASED = FIXTURES / "released-api"
needs_library = unittest.skipIf(os.environ.get("RDT_STATIC") == "1", "no shared library is built")


def output(*command, stdin="", **variables):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, text=True,
                          env={**os.environ, **variables}, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def declared():
    code = re.sub(r"(?s)/\*.*?\*/", "", "".join(path.read_text() for path in (ROOT / "include").glob("*.h")))
    return set(re.findall(r"\b(rdt_\w+)\(", code))


class Install(Case):
    @classmethod
    def setUpClass(cls):
        stage = tempfile.TemporaryDirectory()
        cls.addClassCleanup(stage.cleanup)
        # It lists the developer's own installation, which this one must not replace.
        manifest = BUILD / "install_manifest.txt"
        if manifest.exists():
            cls.addClassCleanup(manifest.rename(BUILD / "install_manifest.kept").rename, manifest)
        else:
            cls.addClassCleanup(manifest.unlink, missing_ok=True)
        output(CMAKE, "--install", BUILD, "--prefix", "/opt/first", DESTDIR=stage.name)
        cls.prefix = Path(stage.name, "opt", "first").rename(Path(stage.name, "moved"))

    def installed(self, name):
        (path,) = (path for path in self.prefix.rglob(name) if path.is_file())
        return path

    def assert_finds_the_cause(self, program, **variables):
        cause = cause_of(scan(LOG))
        self.assertEqual(output(program, stdin=LOG.read_text(), **variables),
                         f"line {cause['line']}: {cause['rule']}\n")

    def test_the_program_works_alone(self):
        copy = self.write("rdmatriage", (self.prefix / "bin" / "rdmatriage").read_bytes())
        copy.chmod(0o755)
        self.assertIn("rxe0 went down", output(copy, LOG))

    def test_the_rules_manuals_and_completions_are_there(self):
        for rules in (ROOT / "rules").rglob("*.yaml"):
            copy = self.prefix / "share" / "rdmatriage" / rules.relative_to(ROOT)
            self.assertEqual(copy.read_bytes(), rules.read_bytes())
        for name in ("man1/rdmatriage.1", "man5/rdmatriage-rules.5", "docs/guide/install.md",
                     "completions/rdmatriage", "_rdmatriage"):
            self.assertTrue(self.installed(name).read_text())

    @needs_library
    def test_the_library_exports_the_header_and_no_more(self):
        library = self.installed("librdmatriage.so.1")
        symbols = [line.split()[1:] for line in
                   output("nm", "-D", "--defined-only", library).splitlines()]
        self.assertEqual({name.split("@")[0] for kind, name in symbols if kind != "A"}, declared())
        self.assertRegex(output("objdump", "-p", library), r"SONAME +librdmatriage\.so\.1\n")

    @needs_library
    def test_the_manual_has_every_function(self):
        manual = "".join(self.installed(f"man3/librdmatriage{page}.3").read_text() for page in ("", "-live"))
        self.assertEqual(set(re.findall(r"\\fB(rdt_\w+)\\fR\(", manual)), declared())

    def compile(self, *arguments):
        output(os.environ.get("CC", "cc"), "-Wall", "-Wextra", "-Werror", *FLAGS, *arguments)

    def build_example(self, name):
        """Returns the program, and the environment to run it in."""
        folder = self.installed("rdmatriage.pc").parent
        flags = output("pkg-config", "--cflags", "--libs", "rdmatriage", PKG_CONFIG_PATH=str(folder))
        self.assertEqual(flags.count(str(self.prefix)), 2, flags)
        self.compile(self.installed(f"{name}.c"), *shlex.split(flags), "-o", self.folder / name)
        return self.folder / name, {"LD_LIBRARY_PATH": str(folder.parent)}

    @needs_library
    def test_the_example_builds_with_pkg_config(self):
        program, variables = self.build_example("causes")
        self.assert_finds_the_cause(program, **variables)

    @needs_library
    def test_a_short_client_reads_a_compressed_log_and_a_folder_as_the_program_does(self):
        program, variables = self.build_example("triage")
        cluster = self.folder / "cluster"
        for host in ("node1", "node2", "node3"):
            (cluster / host).mkdir(parents=True)
            (cluster / host / "dmesg.gz").write_bytes(gzip.compress(LOG.read_bytes()))
        for path in (cluster / "node1" / "dmesg.gz", cluster):
            with self.subTest(path.name):
                report = output(program, path, **variables)
                self.assertIn("rxe0 went down", report)
                self.assertEqual(report, output(PROGRAM, "--no-config", path))

    @needs_library
    def test_a_client_of_the_released_header_still_runs(self):
        library = self.installed("librdmatriage.so.1")
        self.compile(RELEASED / "client.c", library, "-o", self.folder / "client")
        self.assert_finds_the_cause(self.folder / "client", LD_LIBRARY_PATH=str(library.parent))

    @needs_library
    def test_the_released_version_node_has_just_the_released_functions(self):
        symbols = output("nm", "-D", "--defined-only", self.installed("librdmatriage.so.1"))
        released = re.findall(r"(rdt_\w+);", (RELEASED / "librdmatriage.map").read_text())
        self.assertCountEqual(re.findall(r"(?m)(rdt_\w+)@@RDMATRIAGE_1\.0$", symbols), released)

    @needs_library
    def test_the_example_builds_with_find_package(self):
        output(CMAKE, "-S", self.installed("causes.c").parent, "-B", self.folder,
               f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DCMAKE_C_FLAGS={' '.join(FLAGS)}")
        output(CMAKE, "--build", self.folder)
        self.assert_finds_the_cause(self.folder / "causes")
