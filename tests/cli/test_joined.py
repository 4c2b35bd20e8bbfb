"""Files that were joined with cat, or cut short. Every log here is made up."""
import gzip
import itertools
import random
import struct

from packing import COMPRESSIONS, Packed, journal, stalls, tar, tgz, zipped
from support import stamped

QUIET = stamped((1, "usb 1-1: hello")).encode()
ARCHIVES = (tar, tgz, zipped)
FORMS = (bytes, *COMPRESSIONS, *(lambda log, pack=pack: pack({"a.log": log}) for pack in ARCHIVES))


class Joined(Packed):
    def assert_gives(self, data, rings, status=0):
        """From a file, from a pipe, in a folder and in another archive."""
        self.write("in/all", data)
        self.write("outer.zip", zipped({"all": data}))
        for path in ("in/all", "-", "in", "outer.zip"):
            self.assertEqual(self.report(path, stdin=data, status=status), rings, path)

    def test_any_form_may_follow_any_other(self):
        for (i, first), (j, second) in itertools.product(enumerate(FORMS), repeat=2):
            with self.subTest(first=i, second=j):
                data = first(stalls(1)) + second(stalls(2)) + first(stalls(3))
                self.assertEqual(self.report("-", stdin=data), [1, 2, 3])

    def test_wherever_the_joined_file_is(self):
        for form in FORMS:
            self.assert_gives(form(stalls(1)) + form(stalls(2)) + stalls(3) + form(stalls(4)), [1, 2, 3, 4])

    def test_the_gate_fails_on_the_second(self):
        for form in FORMS:
            self.assertEqual(self.gate(stdin=form(QUIET) + form(QUIET)), 0)
            self.assertEqual(self.gate(stdin=form(QUIET) + form(stalls(2))), 1)
            self.assertEqual(self.gate(stdin=form(QUIET) + stalls(2)), 1)

    def test_the_joint_may_be_at_the_edge_of_a_block(self):
        for form, edge, short in itertools.product((FORMS[1], FORMS[3], FORMS[-3]), (8192, 65536), (1, 3, 300)):
            text = stalls(1).ljust(edge - short - 1, b"\n") + b"\n"
            for jobs in (1, 2):
                self.assertEqual(self.report("-j", jobs, self.write("a.log", text + form(stalls(2)))), [1, 2])

    def test_many_parts_are_not_many_layers(self):
        data = b"".join(stalls(ring) + gzip.compress(stalls(ring + 1)) for ring in range(0, 60, 2))
        self.assertEqual(self.report("-", stdin=data), list(range(60)))

    def test_archives_with_the_same_names_are_two_machines(self):
        for pack in ARCHIVES:
            self.assert_gives(pack({"var/log/dmesg": stalls(1)}) * 2, [1, 1])
            self.assertEqual(self.hosts, {"archive1", "archive2"})
            self.assertEqual(self.report("-", stdin=pack({"var/log/dmesg": stalls(1)})
                                         + pack({"var/log/kern.log": stalls(1)})), [1, 1])

    def test_a_machine_is_called_as_its_syslog_calls_it(self):
        data = b"".join(b"Welcome to %s\n" % name +
                        tgz({"var/log/messages": journal(1).replace(b"n1", name), "var/log/dmesg": stalls(1, 2)})
                        for name in (b"n1", b"n2", b"n3"))
        self.assertEqual(self.report("-", stdin=data), [1, 1, 1, 2, 2, 2])
        self.assertEqual(self.fleet, ["n1", "n2", "n3"])

    def test_archives_with_other_names_are_one_folder(self):
        self.assertEqual(self.report("-", stdin=tar({"n1.log": stalls(1)}) + tar({"n2.log": stalls(2)})), [1, 2])
        self.assertEqual(self.sources, ["-:n1.log", "-:n2.log"])

    def test_padding_is_no_damage(self):
        for form in FORMS[1:]:
            self.assertEqual(self.report("-", stdin=(form(stalls(1)) + bytes(700)) * 2), [1, 1])


class Cut(Packed):
    def test_a_tar_cut_between_members(self):
        data = tar({"a.log": stalls(1), "b.log": stalls(2)})[:1024]
        for cut in (data, gzip.compress(data), tar({"in.tar": data})):
            self.assertEqual(self.report("-", stdin=cut, status=2), [1])
            self.assertIn("truncated", self.notes)
        self.assertEqual(self.gate(stdin=tar({"a.log": QUIET, "b.log": stalls(2)})[:1024]), 2)

    def test_a_later_member_cut_anywhere(self):
        chance = random.Random(1)
        for i, form in enumerate(FORMS[1:]):
            whole = form(stalls(2))
            # After these bytes a tar has only zeros, and the old lz4 is a whole file with its magic alone.
            size = 1024 if form is FORMS[-3] else len(whole) - 1
            for kept in {1, 2, 3, 5, size, *chance.sample(range(5, size), 5)}:
                with self.subTest(form=i, kept=kept):
                    self.assertIn(1, self.report("-", stdin=form(stalls(1)) + whole[:kept], status=2))

    def test_a_file_cut_in_its_magic(self):
        self.write("in/n1.log", stalls(1))
        for data in (b"BZh", b"\x1f", tar({"a.log": QUIET})[:400]):
            self.write("in/n2.tar.bz2", data)
            self.assertEqual(self.report("in", status=2), [1])

    def test_a_zip_member_with_a_damaged_header(self):
        data = zipped({"a.log": stalls(1), "b.log": stalls(2), "c.log": stalls(3)})
        at = data.index(b"PK\3\4", 1)
        self.assertEqual(self.report("-", stdin=data[:at] + b"XX" + data[at + 2:], status=2), [1, 3])

    def test_the_blocks_before_the_damage_are_read(self):
        lines = [stalls(ring) for ring in range(1, 6)]
        zstd = b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(struct.pack("<I", len(x) << 3)[:3] + x for x in lines)
        lz4 = b"\x04\x22\x4d\x18\x60\x70\x73" + b"".join(struct.pack("<I", len(x) | 1 << 31) + x for x in lines)
        for data, damage in itertools.product((zstd, lz4), (b"", b"\xff" * 40)):
            self.assertEqual(self.report("-", stdin=data + damage, status=2), [1, 2, 3, 4, 5])
        self.assertEqual(self.report("-", stdin=COMPRESSIONS[2](b"".join(lines))[:-4], status=2), [1, 2, 3, 4, 5])
