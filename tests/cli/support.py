"""What the command tests share: running the program, and finding fixtures."""
import atexit
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
PROGRAM = os.environ.get("RDMATRIAGE", str(ROOT / "build" / "rdmatriage"))
SEVERITIES = ["info", "warning", "error", "critical"]
ALL = bool(os.environ.get("RDT_TEST_ALL"))


def needs(program):
    """Skips a test where the program is missing, but never under scripts/test --all."""
    return unittest.skipUnless(ALL or shutil.which(program), f"needs {program}")


# Marks a test that runs the program on dozens of inputs, or on a very large one.
sweep = unittest.skipIf(os.environ.get("RDT_TEST_QUICK"), "a sweep; scripts/test --sweeps runs it")

# No test may see the rules and paths that this machine or its user has configured.
os.environ["RDMATRIAGE_CONFIG_DIR"] = os.environ["XDG_CONFIG_HOME"] = str(FIXTURES / "no-config")
# Nor may one read or write the user's cache.
_CACHE = tempfile.TemporaryDirectory(prefix="rdmatriage-cache-")
atexit.register(_CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = _CACHE.name


def run(*args, stdin=b"", **options):
    """Runs the program. stdout and stderr come back as text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([PROGRAM, *map(str, args)], input=data, capture_output=True,
                          check=False, **{"timeout": 120, **options})
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def _json_of(args, log):
    done = run(*args, log) if isinstance(log, Path) else run(*args, "-", stdin=log)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def scan(log, *args):
    """The JSON report on a log, which is a Path or the text itself."""
    return _json_of(["scan", "--format", "json", *args], log)


def query(log, sql, *args):
    """The rows of a query as tuples."""
    return [tuple(row.values()) for row in _json_of(["query", "--format", "json", *args, sql], log)]


def findings(report, at_least="warning"):
    return [f for f in report["findings"]
            if SEVERITIES.index(f["severity"]) >= SEVERITIES.index(at_least)]


def rules_of(report, at_least="warning"):
    return [f["rule"] for f in findings(report, at_least)]


def cause_of(report, incident=0):
    wanted = report["incidents"][incident]["cause"]
    return next(f for f in report["findings"] if f["id"] == wanted)


class Case(unittest.TestCase):
    """A test with a scratch folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def assert_refused(self, done, *words):
        self.assertEqual(done.returncode, 2, done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)


def stamped(*lines):
    """A dmesg log from (seconds, message) pairs."""
    return "".join(f"[{seconds:12.6f}] {message}\n" for seconds, message in lines)
