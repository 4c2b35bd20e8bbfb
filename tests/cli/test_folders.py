"""Which files of a folder are read, as which hosts, and what is said of the rest. The logs are made up."""
import json
import os
import random
import shutil
import subprocess

from packing import Packed, journal, stalls, tar, zipped
from support import PROGRAM, run, stamped, sweep

QUIET = stamped((1, "usb 1-1: hello")).encode()
STEP = b"step 10 loss 2.1\n"
NOISE = bytes(range(1, 256)) * 36
PNG = b"\x89PNG\r\n\x1a\n" + NOISE
JOURNAL = b"LPKSHHRH" + bytes(300)
NODES = ["node1", "node2", "node3"]


def printed(ring):
    """As a program prints it, with no prefix to show that it is from a log."""
    return b"acme: ring %d stalled\n" % ring


def per_node(files):
    return {name.format(node): data for node in NODES for name, data in files.items()}


class WhatIsRead(Packed):
    def test_text_under_any_name(self):
        names = ["slurm-12.err", "run.o123", "run.e123", "12.pbs.ER", "stdout", "stderr", "consoleText", "capture",
                 "rank0.nccl", "result.json", "NOTES.md", ".hidden", "deep/er/screenlog.0", "core.1.out"]
        files = {"dmesg": QUIET, **{name: printed(ring) for ring, name in enumerate(names)}}
        for operands in self.layouts("j", files):
            self.assertEqual(self.report(*operands), list(range(len(names))))

    def test_both_outputs_of_a_job_are_one_host(self):
        for i, names in enumerate((("slurm-12.out", "slurm-12.err"), ("run.o12", "run.e12"), ("stdout", "stderr"))):
            for operands in self.layouts(f"j{i}", dict(zip(names, (printed(1), printed(2))))):
                self.assertEqual(self.report(*operands), [1, 2])
                self.assertEqual(self.hosts, {None})

    def test_two_jobs_that_print_one_line_both_count(self):
        for operands in self.layouts("n", {"dmesg": QUIET, "slurm-1.out": printed(1), "slurm-2.out": printed(1)}):
            self.assertEqual(self.report(*operands), [1, 1])

    @sweep
    def test_a_garbled_console(self):
        noise = random.Random(1).randbytes(200_000)
        for i, (name, before) in enumerate((("console.log", NOISE), ("sol", noise), ("n1.log", noise * 10),
                                            ("kern.log", bytes(17 << 20)), ("ttyS0", PNG))):
            log = before + b"\n" + stalls(9)
            for operands in self.layouts(f"c{i}", {"a.log": QUIET, name: log}):
                self.assertEqual(self.report(*operands), [9], self.notes)
            self.assertEqual(self.gate(f"c{i}/{name}"), 1)
        self.assertEqual(self.gate(stdin=NOISE + b"\n" + stalls(9)), 1)

    def test_what_is_no_log_is_named_and_fails_nothing(self):
        others = {"parse.py": b'LINE = """\n' + stalls(1), "check": b"#!/bin/sh\n" + printed(1), "plot.png": PNG,
                  "a.out": b"\x7fELF" + NOISE + b"\n" + stalls(1), "weights": NOISE,
                  "model.pt": zipped({"a": stalls(1)}), ".git/COMMIT_EDITMSG": stalls(1)}
        for form, name in (("json", "old.json"), ("text", "old.txt"), ("junit", "old.xml"), ("markdown", "old.md"),
                           ("html", "old.html")):
            others[name] = run("-v", "-f", form, stdin=stamped(
                (1, "rpcrdma: connection to 10.0.0.1:20049 closed (-111)"))).stdout.encode()
        for operands in self.layouts("f", {**per_node({"{}.log": QUIET}), **others})[:3]:
            self.assertEqual(self.report(*operands), [])
            self.assertEqual((self.fleet, len(self.sources)), (NODES, 3))
            for name in others:
                self.assertIn(name.split("/")[0], self.notes)
            self.assertRegex(self.notes, r" (\.|f)/weights")
            self.assertEqual(self.gate("--strict", *operands), 0)
        self.assertEqual(self.gate("--strict", "f/node1.log", "f/plot.png", "f/a.out"), 0)

    def test_a_log_may_be_named_like_source_code(self):
        self.write("f/gw.example.pl", journal(1))
        self.assertEqual(self.report("f"), [1])

    def test_the_list_of_skipped_files_is_short_and_has_logs_first(self):
        for i in range(30):
            self.write(f"f/{i}.png", PNG)
        os.mkfifo(self.write("f/a.log", stalls(1)).with_name("z.log"))
        self.report("f")
        self.assertRegex(self.notes, r"skipped 31 other files: z.log, 0.png, .* and 19 more\.")

    def test_a_linked_folder_is_read_once(self):
        self.write("f/node1/dmesg", stalls(1))
        self.write("store/dmesg", stalls(2))
        for link, target in (("f/node2", "../store"), ("f/latest", "node1"), ("f/node9", "node2"),
                             ("store/back", "../f"), ("f/root", "/")):
            (self.folder / link).symlink_to(target)
        self.assertEqual(self.report("f"), [1, 2])
        self.assertEqual(self.hosts, {"node1", "node2"})


class Hosts(Packed):
    def test_a_folder_for_each_node(self):
        for i, files in enumerate((
                {"{}/dmesg": QUIET, "{}/job.out": printed(1), "{}/job.err": b""},
                {"{}/var/log/kern.log": QUIET, "{}/var/log/app/nccl.log": printed(1), "{}/ibstat.txt": STEP},
                {"{}/k.log": QUIET, "{}/rank0.log": printed(1), "{}/rank1.log": STEP},
                {"{0}/{0}.log": QUIET, "{}/train.log": printed(1)},
                {"{}/dmesg": QUIET, "{}/capture.log": stalls(1)},
                {"{}/kernel/dmesg": QUIET, "{}/jobs/slurm-7.out": printed(1)})):
            for operands in self.layouts(f"f{i}", {**per_node(files), "README.md": STEP, "slurm-7.err": STEP}):
                with self.subTest(operands[0]):
                    self.assertEqual(self.report(*operands), [1, 1, 1])
                    self.assertEqual((self.fleet, self.missing), (NODES, []))

    def test_a_folder_or_an_archive_for_each_node_as_operands(self):
        for node in NODES:
            self.layouts(node, {"dmesg": QUIET, "job.out": printed(1)})
        for ending in ("", ".tgz", ".zip"):
            self.assertEqual(self.report(*(node + ending for node in NODES)), [1, 1, 1])
            self.assertEqual(self.fleet, NODES)

    def test_logs_that_are_named_for_machines_stay_apart(self):
        for i, (files, hosts) in enumerate((
                ({"a/host.log": stalls(1), "a/target.log": printed(1), "b/host.log": stalls(1)},
                 {"a/host", "a/target", "b/host"}),
                ({"node1.log": stalls(1), "node2.log": printed(1), "node3": printed(1)}, set(NODES)),
                ({f"{run_}/n{n}.log": stalls(1) for run_ in "ab" for n in (1, 2)}, {"a/n1", "a/n2", "b/n1", "b/n2"}),
                ({"a/dmesg": stalls(1), "b/job.out": printed(1)}, {"dmesg", "job"}))):
            for operands in self.layouts(f"f{i}", files):
                self.assertEqual(len(self.report(*operands)), len(hosts))
                self.assertEqual(len(self.hosts), len(hosts))
                if i < 3:
                    self.assertEqual(self.hosts, hosts)

    def test_other_text_is_no_host(self):
        for operands in self.layouts("f", {**per_node({"{}.log": QUIET}), "README": STEP, "loss.csv": STEP,
                                           "hosts.txt": STEP}):
            self.report(*operands)
            self.assertEqual((self.fleet, len(self.sources)), (NODES, 6))

    def test_a_job_does_not_make_up_for_an_empty_kernel_log(self):
        files = {**per_node({"{}/dmesg": QUIET, "{}/job.out": STEP}), "node2/dmesg": b""}
        for operands in self.layouts("f", files):
            self.report(*operands)
            self.assertEqual((self.fleet, self.missing), (NODES, ["node2"]))


class Unread(Packed):
    def setUp(self):
        super().setUp()
        self.write("f/node1.log", QUIET)
        self.write("f/node2.log", QUIET)

    def assert_third_is_unread(self, name, *operands):
        self.report(*operands, status=2)
        self.assertEqual((self.fleet, self.missing), (NODES, ["node3"]))
        self.assertIn(name, self.notes)
        self.assertIn(name, self.stderr)
        for strict in ([], ["--strict"]):
            self.assertEqual(self.gate(*strict, *operands), 2)

    def test_a_missing_operand(self):
        self.assert_third_is_unread("node3.log", "f/node3.log", "f/node1.log", "f/node2.log")
        for node in NODES[:2]:
            self.write(f"g/{node}/dmesg", QUIET)
        self.assert_third_is_unread("node3/dmesg", *(f"g/{node}/dmesg" for node in NODES))

    def test_a_lone_missing_file_gives_no_report(self):
        done = run("scan", self.folder / "absent.log")
        self.assert_refused(done, "cannot read", "absent.log")
        self.assertEqual(done.stdout, "")

    def test_a_missing_log_beside_a_database(self):
        run("--db", "a.db", "f/node1.log", cwd=self.folder)
        self.report("a.db", "f/node3.log", status=2)
        self.assertEqual(self.sources, ["f/node1.log"])

    def test_a_link_that_leads_nowhere(self):
        for name, target in (("node3.log", "absent"), ("node3", "../absent"), ("node3.log", "node3.log")):
            (self.folder / "f" / name).symlink_to(target)
            self.assert_third_is_unread(name, "f")
            (self.folder / "f" / name).unlink()
        members = {"node1.log": QUIET, "node2.log": QUIET, "last.log": "./node2.log", "node3.log": "/data/node3.log"}
        self.assert_third_is_unread("node3.log", self.write("f.tar", tar(members)))

    @sweep
    def test_a_file_that_gives_no_text(self):
        nested = QUIET
        for _ in range(9):
            nested = tar({"dmesg": nested})
        for name, data in (("node3.journal", JOURNAL), ("node3.log", JOURNAL), ("node3.log", NOISE),
                           ("node3.log", bytes(5000)), ("node3.log", b"7z\xbc\xaf\x27\x1c" + NOISE),
                           ("node3.tar", nested)):
            path = self.write(f"f/{name}", data)
            self.assert_third_is_unread(name, "f")
            self.assert_third_is_unread(name, "f/node1.log", "f/node2.log", path)
            path.unlink()

    def test_an_encrypted_or_unsupported_member(self):
        for field_at, value in ((6, 1), (8, 42)):
            data = bytearray(zipped({"node3.log": QUIET, "node1.log": QUIET, "node2.log": QUIET}))
            data[field_at] = value
            self.assert_third_is_unread("node3.log", self.write("f.zip", data))

    def test_a_binary_journal_is_unread_unless_syslog_has_its_lines(self):
        self.write("h/var/log/journal/1/system.journal", JOURNAL)
        self.write("h/var/log/dmesg", stalls(1))
        self.assertEqual(self.report("h", status=2), [1])
        self.write("h/var/log/syslog", journal(1))
        self.assertEqual(self.report("h"), [1])
        self.assertIn("journalctl --file", self.notes)

    def test_every_one_of_many_is_missing(self):
        self.report("f/node1.log", *(f"f/node{n}.log" for n in range(3, 303)), status=2)
        self.assertEqual(len(self.missing), 300)

    def test_no_permission(self):
        user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        # The build folder may be closed to that user.
        program = shutil.copy(PROGRAM, self.folder)
        for node in NODES:
            self.write(f"g/{node}/dmesg", QUIET)
            self.write(f"g/{node}/job.out", STEP)
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(0o755)
        for closed in ("g/node3", "g/node3/dmesg"):
            (self.folder / closed).chmod(0)
            done = subprocess.run([program, "scan", "--no-config", "-f", "json", "g"], cwd=self.folder,
                                  capture_output=True, text=True, check=False, **user)
            (self.folder / closed).chmod(0o755)
            self.assert_refused(done, closed, "Permission denied")
            fleet = json.loads(done.stdout)["fleet"]
            self.assertEqual((fleet["hosts"], fleet["missing"]), (NODES, ["node3"]))
