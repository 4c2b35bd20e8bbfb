"""Compressed logs, folders and archives. Every log here is made up."""
import bz2
import gzip
import lzma
import os

from packing import COMPRESSIONS, Packed, journal, stalls, tar, zipped
from support import run, sweep


class Containers(Packed):
    def test_compression_is_told_by_content(self):
        for pack in COMPRESSIONS:
            with self.subTest(pack):
                joined = pack(stalls(1)) + pack(stalls(2))
                self.assertEqual(self.report(self.write("a.log", joined)), [1, 2])
                self.assertEqual(self.report("-", stdin=joined), [1, 2])
                self.assertEqual(self.report("-", stdin=pack(b"")), [])
        self.assertEqual(self.report(self.write("a.gz", stalls(3))), [3])

    def test_a_truncated_file_gives_what_it_held(self):
        log = stalls(*range(1, 200))
        for data in (gzip.compress(log)[:-30], lzma.compress(log)[:-60], tar({"a.log": log})[:7000],
                     bz2.compress(log * 30) + bz2.compress(log)[:-30]):
            self.assertIn(100, self.report(self.write("cut", data), status=2))
            self.assertIn("Could not read all of", self.stderr)
            self.assertIn("incomplete", self.notes)
        self.assertEqual(run("query", "SELECT 1", self.folder / "cut").returncode, 2)

    def test_a_wrong_checksum_is_noticed(self):
        for content in (stalls(1), tar({"a.log": stalls(1)})):
            data = bytearray(gzip.compress(content))
            data[-6] ^= 1
            self.assertEqual(self.report("-", stdin=bytes(data), status=2), [1])
            self.assertIn("corrupt", self.stderr)

    def test_rotations_are_read_oldest_first_from_any_container(self):
        members = {"kern.log": stalls(3), "kern.log.2.gz": gzip.compress(stalls(1)),
                   "run.py": b"print(1)\n", "core.out": bytes(range(256)), "kern.log.1": stalls(2)}
        order = ["kern.log.2.gz", "kern.log.1", "kern.log"]
        for name, data in members.items():
            self.write(f"logs/{name}", data)
        self.write("a.tar.xz", lzma.compress(tar(members)))
        self.write("a.zip", zipped(members))
        for path, prefix in (("logs", "logs/"), ("a.tar.xz", "a.tar.xz:"), ("a.zip", "a.zip:"),
                             ("-", "-:")):
            self.assertEqual(self.report(path, stdin=gzip.compress(tar(members))), [1, 2, 3])
            self.assertEqual(self.sources, [prefix + name for name in order])
            self.assertIn("skipped 2 other files: core.out, run.py.", self.notes)

    @sweep
    def test_a_member_too_big_to_hold_is_read_again(self):
        big = stalls(2) + b"-\n" * 5000 + b"x" * (129 << 20) + b"\n" + stalls(3)
        data = gzip.compress(tar({"kern.log": big, "kern.log.1": stalls(1)}), 1)
        self.assertEqual(self.report(self.write("big.tgz", data)), [1, 2, 3])
        self.assertEqual(self.report("-", stdin=data), [1, 2, 3])

    def test_a_sosreport_is_one_host_and_counts_a_message_once(self):
        members = {f"sosreport-n1/{name}": data for name, data in {
            "etc/motd": stalls(9),
            "var/log/anaconda/syslog": stalls(9),
            "var/log/messages": journal(1, 2, 2, 3),
            "sos_commands/kernel/dmesg": stalls(2, 2, 3, 4),
            "sos_commands/logs/journalctl_--no-pager": journal(1, 2, 2, 3),
            "sos_commands/host/hostname": b"n1\n",
            "var/log/journal/0/system.journal": b"LPKSHHRH" + bytes(100),
        }.items()}
        for name, data in members.items():
            self.write(name, data)
        for path in (self.write("sos.tar", tar(members)), "sosreport-n1"):
            self.assertEqual(self.report(path), [1, 2, 2, 3, 4])
            self.assertEqual(self.hosts, {"n1"})
            self.assertIn("journalctl --file", self.notes)

    def test_every_log_of_a_sosreport_is_read(self):
        names = ["sos_commands/kernel/dmesg_-T", "sos_commands/logs/journalctl_--no-pager_--boot_-1",
                 "sos_commands/nvme/journalctl_--no-pager_--unit_nvmet", "var/log/kern.log.1", "var/log/warn",
                 "sos_strings/logs/var.log.messages.tailed", "var/log/slurm/slurmd.log", "var/log/opensm.log",
                 "var/crash/202603031000/dmesg.202603031000", "var/crash/127.0.0.1-2026/vmcore-dmesg.txt",
                 "var/lib/systemd/pstore/17/dmesg.txt", "job.out"]
        files = {name: stalls(ring) for ring, name in enumerate(names)}
        for operands in self.layouts("sos", {**files, "sos_commands/host/hostname": b"n1\n"})[:3]:
            self.assertEqual(self.report(*operands), list(range(len(names))))
            self.assertEqual(self.hosts, {"n1"})

    def test_the_links_of_a_sosreport_add_nothing(self):
        files = {"sos_commands/kernel/dmesg": stalls(1), "dmesg": "sos_commands/kernel/dmesg",
                 "var/log/kernel": "../../sos_commands/kernel", "var/log/boot.log": "/run/absent.log"}
        top = self.write("sos/sos_commands/kernel/dmesg", stalls(1)).parents[2]
        (top / "var/log").mkdir(parents=True)
        for name in list(files)[1:]:
            (top / name).symlink_to(files[name])
        for path in ("sos", self.write("sos.tar", tar(files))):
            self.assertEqual(self.report(path), [1])
            self.assertEqual(len(self.sources), 1)

    @sweep
    def test_members_that_are_passed_before_their_turn_are_kept(self):
        filler = (b"-" * 999 + b"\n") * 20000
        members = {}
        for node in range(1, 6):
            members[f"n{node}/job.out"] = filler + stalls(10 + node)
            members[f"n{node}/dmesg"] = stalls(node) + filler
        self.write("big.tgz", gzip.compress(tar(members), 1))
        self.assertEqual(self.report("big.tgz"), [1, 2, 3, 4, 5, 11, 12, 13, 14, 15])

    def test_a_repeat_count_overlaps_too(self):
        repeats = b"Mar  3 10:00:09 n1 kernel: message repeated 2 times: [ acme: ring 1 stalled]\n"
        for syslog in ("kern.log", "messages"):
            logs = self.write(syslog, journal(1) + repeats), self.write("dmesg", stalls(1, 1, 1, 2))
            self.assertEqual(self.report(*logs), [1, 1, 1, 2])

    def test_each_node_is_a_host(self):
        for folder, name, pack in (("a", "{}.log", bytes), ("b", "{}/dmesg", bytes), ("c", "{}", bytes),
                                   ("d", "{}.tar", lambda log: tar({"dmesg": log}))):
            for node in ("n1", "n2"):
                self.write(f"{folder}/{name.format(node)}", pack(stalls(1)))
            self.assertEqual(self.report(folder), [1, 1])
            self.assertEqual(self.hosts, {"n1", "n2"})

    def test_pstore_parts_fall(self):
        for part in (1, 2, 3):
            self.write(f"p/dmesg-efi-17000000000{part}001", b"Panic#1 Part%d\n" % part + stalls(4 - part))
        self.report("p")
        self.assertEqual([path[-4] for path in self.sources], ["3", "2", "1"])

    def test_special_files_and_loops_are_skipped(self):
        logs = self.write("logs/a.log", stalls(1)).parent
        os.mkfifo(logs / "pipe.log")
        for name, target in (("up", ".."), ("here", "."), ("z.log", "/dev/zero"), ("b.log", "a.log")):
            (logs / name).symlink_to(target)
        self.assertEqual(self.report("logs"), [1])

    def test_a_name_is_only_text(self):
        path = self.write("in/a.tar", tar({"../\x1b[2Jout.log": stalls(1)}))
        done = run(path, cwd=path.parent)
        self.assertIn("out.log", done.stdout)
        self.assertNotIn("\x1b", done.stdout + done.stderr)
        self.assertEqual(sorted(p.name for p in self.folder.rglob("*")), ["a.tar", "in"])

    def test_an_empty_folder_is_called_so(self):
        (self.folder / "none").mkdir()
        self.assertEqual(self.report("none"), [])
        self.assertIn("no logs", self.notes)

    def test_a_log_in_the_folder_is_not_overwritten(self):
        log = self.write("logs/kern.log", stalls(1))
        self.assert_refused(run("-o", log, log.parent), "is an input")
