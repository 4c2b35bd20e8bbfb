"""A user's own register map, and its dumps as each tool prints them."""
import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from support import Case, findings, run, sweep

MAP = """\
format: 1
registers:
  acme:
    %s
    registers:
      0x00: {name: ID%s}
      0x04:
        name: STATUS
        fields:
          ERR: {bits: 31, means: a descriptor was bad}
          STATE: {bits: [3, 0], as: state, values: {0: IDLE, 3: WAIT_ACK, 7: {name: HUNG, means: the engine has hung}}}
      0x10: {name: PACKETS, counter: traffic}
      0x14: {name: DROPS, counter: {of: drops, clear_on_read: true}}
      0x18: {name: CRC, fields: {BAD: {bits: [7, 0], counter: errors}, MODE: 8}}
      0x1c: {name: FULL, counter: {of: errors, wraps: false}}
      0x40: {name: 'CH*_LEVEL', count: 3, stride: 0x20, first: 1}
"""
PLAIN = MAP % ("about: made up", "")
BASE = 0xa0000000
VALUES = {0: 0x41434d45, 4: 0x80000003, 0x10: 0x01020304, 0x14: 0, 0x18: 0x1fe, 0x1c: 0, 0x40: 0, 0x60: 0, 0x80: 0x1234}


def memory(**changed):
    values = {**VALUES, **{int(key[1:], 16): value for key, value in changed.items()}}
    return struct.pack("<36I", *(values.get(at, 0) for at in range(0, 0x90, 4)))


def rows(data, size=4, base=0, gap="    ", prefix="", order="little"):
    """As U-Boot's md, print_hex_dump() and xxd print them."""
    text = ""
    for at in range(0, len(data), 16):
        row = data[at:at + 16]
        words = " ".join(f"{int.from_bytes(row[i:i + size], order):0{2 * size}x}" for i in range(0, 16, size))
        shown = "".join(chr(b) if 32 <= b < 127 else "." for b in row)
        text += f"{prefix}{base + at:08x}: {words}{gap + shown if gap else ''}\n"
    return text


def each(form, base=0):
    return "".join(form.format(base + at, value) + "\n" for at, value in VALUES.items())


def od(*options):
    return subprocess.run(["od", *options], input=memory(), capture_output=True, check=True).stdout.decode()


HEXDUMP = """\
0000000 4d45 4143 0003 8000 0000 0000 0000 0000
0000010 0304 0102 0000 0000 01fe 0000 0000 0000
0000020 0000 0000 0000 0000 0000 0000 0000 0000
*
0000080 1234 0000 0000 0000 0000 0000 0000 0000
0000090
"""
CANONICAL = """\
00000000  45 4d 43 41 03 00 00 80  00 00 00 00 00 00 00 00  |EMCA............|
00000010  04 03 02 01 00 00 00 00  fe 01 00 00 00 00 00 00  |................|
00000020  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|
*
00000080  34 12 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |4...............|
00000090
"""
PCIMEM = ("0x0000: 0x41434D45\n0x0004: 0x80000003\n0x0008: 0x00000000\n...\n0x0010: 0x01020304\n"
          "0x0014: 0x00000000\n0x0018: 0x000001FE\n0x001C: 0x00000000\n...\n0x0080: 0x00001234\n")


def forms():
    data = memory()
    return {
        "hexdump": HEXDUMP, "hexdump -C": CANONICAL, "pcimem": PCIMEM,
        "prompt": "root@zcu102:~# hexdump -C regs.bin\n" + CANONICAL + "root@zcu102:~#\n",
        **{f"od {options}": od(*options.split()) for options in
           ("", "-x", "-b", "-tx4", "-tx1z", "-tx8", "-Ax -tx4", "-Ax -x", "-Ad -tx4", "-v -x", "-tx4 -w4")},
        "xxd": rows(data, 2, gap="  ", order="big"),
        "xxd -u": re.sub("(?<=: ).*?  ", lambda words: words[0].upper(), rows(data, 2, gap="  ", order="big")),
        "xxd -g4": rows(data, 4, gap="  ", order="big"),
        "xxd -g4, cut": "$ xxd -g4 regs.bin | cut -c-45\n" + rows(data, 4, gap="", order="big"),
        **{f"md {size}": "=> md a0000000\n" + rows(data, size, BASE) for size in (1, 2, 4, 8)},
        "md.w, no command": rows(data, 2, BASE),
        "print_hex_dump": rows(data, 4, gap="", prefix="[   12.000001] acme 0000:01:00.0: regs: "),
        "mrd": "xsct% mrd 0xa0000000 36\n" + each("{:8X}:   {:08X}", BASE),
        "mrd from 0": each("{:8X}:   {:08X}"),
        "devmem": each("# devmem {:#x} 32\n0x{:08X}", BASE),
        "devmem2": each("/dev/mem opened.\nValue at address 0x{:X} (0xffff9a4c1000): 0x{:X}", BASE),
        "reg_rw": each("character device /dev/xdma0_user opened.\n"
                       "Read 32-bit value at address {:#x} (0x7f2c1a3b4000): {:#010x}"),
        "dma-ctl read": each("qdma5e000, 5e:00.00, bar#2, {:#x} = {:#x}."),
        "dma-ctl dump": "###\t\tqdma5e000, pci 5e:00.00, reg dump\n\nAXI Master Lite Bar #2\n"
                        + each("[{0:#7x}] USER_REG {1:#x} {1}") + "\nCONFIG BAR #0\n[    0x4] CFG_BLK_BUSDEV 0x9 9\n",
    }


class Dumps(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.rules = self.file("acme.yaml", PLAIN)

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return str(self.folder / name)

    def tool(self, command, *arguments, log=""):
        return run(command, "--rules", self.rules, *arguments, self.file("dump.txt", log))

    def decoded(self, log):
        result = self.tool("decode", "--format", "json", "acme", log=log)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)["values"]

    def found(self, log, *options):
        report = json.loads(self.tool("scan", "--format", "json", *options, log=log).stdout)
        return [(finding["rule"], finding["title"]) for finding in findings(report)]

    def test_a_dump_that_no_map_places_says_what_it_lacks(self):
        for command in ("scan", "gate"):
            self.assertIn("give --map acme.", self.tool(command, log=CANONICAL).stdout)
        self.assertNotIn("--map", run("scan", "-", stdin=CANONICAL).stdout)
        self.assertNotIn("--map", self.tool("scan", log="[ 1.000000] all is well\n").stdout)
        elsewhere = self.tool("scan", "--map", "acme", log=rows(memory(), base=0x8000)).stdout
        self.assertIn("has no register of acme", elsewhere)
        self.assertNotIn("--map", elsewhere)
        self.file("acme.yaml", MAP % (f"base: {BASE:#x}", ""))
        self.assertEqual(self.tool("scan", log=CANONICAL).stdout.count("--map"), 1)

    @sweep
    def test_every_form_gives_the_same_registers(self):
        for name, log in forms().items():
            for ending in ("\n", "\r\n"):
                with self.subTest(name, ending=ending):
                    summary, *registers = self.decoded(log.replace("\n", ending))
                    self.assertEqual({each["address"]: each["value"] for each in registers}, VALUES)
                    self.assertEqual(summary["answer"], "a descriptor was bad")

    def test_every_form_gives_the_same_finding(self):
        for name, log in forms().items():
            with self.subTest(name):
                self.assertEqual(self.found(log, "--map", "acme"), [("registers.fault", "acme: a descriptor was bad")])

    def test_arrays_and_named_values(self):
        registers = {each["name"]: each for each in self.decoded(CANONICAL)}
        self.assertEqual(registers["CH3_LEVEL"]["value"], 0x1234)
        self.assertEqual(registers["STATUS"]["fields"][1]["code"], "WAIT_ACK")
        self.assertEqual(self.found(rows(memory(x4=7)), "--map", "acme"), [("registers.fault", "acme: the engine has hung")])
        self.assertIn("3 WAIT_ACK", self.tool("show", "registers", "--map", "acme", log=CANONICAL).stdout)

    def test_a_big_endian_device(self):
        self.rules = self.file("acme.yaml", MAP % ("endian: big", ""))
        self.assertEqual(self.decoded(CANONICAL)[1]["value"], 0x454d4341)

    def test_a_dump_finds_its_map_by_base_constant_or_heading(self):
        heading = "events:\n  - {name: acme.dump, match: '^acme: register dump$', register: {do: open, dump: acme, map: acme}}\n"
        for rules, log, other in [
                (MAP % (f"base: {BASE:#x}", ""), rows(memory(), base=BASE), rows(memory(), base=BASE + 0x1000)),
                (MAP % ("", ", constant: 0x41434d45"), CANONICAL, rows(memory(x0=1))),
                (PLAIN + heading, "acme: register dump\n" + CANONICAL, CANONICAL)]:
            with self.subTest(log[:20]):
                self.rules = self.file("acme.yaml", rules)
                self.assertEqual(self.tool("gate", log=log).returncode, 1)
                self.assertEqual(self.tool("gate", log=other).returncode, 2)

    def test_a_healthy_dump_passes_and_a_wrong_constant_does_not(self):
        self.rules = self.file("acme.yaml", MAP % ("", ", constant: 0x41434d45"))
        self.assertEqual(self.tool("gate", log=rows(memory(x4=0))).returncode, 0)
        ((_, title),) = self.found(rows(memory(x0=1, x4=0)), "--map", "acme")
        self.assertIn("ID is 0x1 and not 0x41434d45", title)

    def test_instances_keep_their_counters_apart(self):
        self.rules = self.file("acme.yaml", MAP % ("base: [0xa0000000, 0xa0010000]", ""))
        log = rows(memory(x4=0), base=BASE) + rows(memory(x4=0, x1c=9), base=BASE + 0x10000)
        self.assertEqual(self.found(log * 2), [])

    def test_a_device_that_does_not_answer_is_one_finding(self):
        for word, text in ((0xffffffff, "all ones"), (0xdec0de1c, "0xdec0de1c")):
            log = rows(struct.pack("<I", word) * 36)
            self.assertEqual(self.found(rows(memory(x4=0)) + log, "--map", "acme"),
                             [("registers.no-answer", f"the device does not answer: registers of acme read as {text}")])
            self.assertEqual([each["answer"] for each in self.decoded(log)], ["the device does not answer"])
        ((_, title),) = self.found(rows(memory()[:4] + b"\xff" * 140), "--map", "acme")
        self.assertIn("stopped answering", title)
        self.assertEqual(self.found(rows(memory(x4=0, x60=0xffffffff, x80=0xdeadbeef)), "--map", "acme"), [])

    def test_two_dumps_show_the_counters_that_moved(self):
        log = rows(memory(x4=0, x14=2)) + rows(memory(x4=0, x10=0x01020404, x14=5, x18=0x101))
        errors = ["CRC_BAD rose by 3 (254 -> 1, wrapped)", "DROPS rose by 5 (cleared on read)"]
        moved = errors + ["PACKETS rose by 256 (16909060 -> 16909316)"]
        self.assertEqual(self.found(log, "--map", "acme"), [("registers.errors-rose", "acme: " + "; ".join(errors))])
        self.assertEqual([each["answer"] for each in self.decoded(log)[-3:]], moved)
        shown = self.tool("show", "registers", "--map", "acme", log=log).stdout.splitlines()[1:4]
        self.assertEqual([line.split(", by ")[0] for line in shown], ["  acme " + text for text in moved])

    def test_a_reset_is_no_rise(self):
        self.assertEqual(self.found(rows(memory(x4=0, x18=9, x1c=0xfffffff0)) + rows(memory(x4=0, x18=0, x1c=0)), "--map", "acme"), [])

    def diff(self, good, bad, *options):
        result = self.tool("diff", "--format", "json", *options, self.file("good.txt", good), log=bad)
        return result.returncode, json.loads(result.stdout)

    def test_diff_puts_errors_and_drops_first(self):
        good = rows(memory(x4=0, x14=1))
        status, report = self.diff(good, rows(memory(x4=3, x10=0x01030304, x14=40, x18=0x1ff)), "--map", "acme")
        self.assertEqual([(each["name"], each["rise"], each["error"]) for each in report["register_counters"]],
                         [("CRC_BAD", 1, True), ("DROPS", 40, True), ("PACKETS", 65536, False)])
        self.assertEqual((status, [each["fields"] for each in report["registers"]]), (1, [["STATE IDLE -> WAIT_ACK"]]))
        self.assertEqual(self.diff(good, good, "--map", "acme")[0], 0)

    def test_diff_shows_ernics_dropped_packets(self):
        line = "Info: [RN_RDMA_GCSR_INALLDRPPKTCNT  = 0x60130] = {:#x}\n".format
        status, report = self.diff(line(0xe0000), line(0x200007))
        self.assertEqual(status, 1)
        self.assertIn("ernic INALLDRPPKTCNT_DROPPED rose by 7", report["answer"])

    def test_a_dump_of_something_else_is_refused(self):
        result = self.tool("decode", "acme", log=rows(memory(), base=0x4000))
        self.assertEqual(result.returncode, 2)
        self.assertIn("has no register of acme", result.stderr)
        self.assertIn("no register map is called 'acne'", self.tool("scan", "--map", "acne").stderr)

    def test_rows_without_addresses_are_refused(self):
        for options in (["-An"], ["-An", "-tx4"], ["-An", "-tx8"]):
            self.assertEqual(self.tool("decode", "acme", log=od(*options)).returncode, 2)

    def test_lines_that_a_pattern_of_the_map_reads_are_not_rows_too(self):
        self.rules = self.file("acme.yaml", PLAIN + """events:
  - {name: acme.dump, match: '^acme: register dump$', register: {do: open, dump: acme, map: acme}}
  - {name: acme.value, match: '^(?<address>0x\\w+): (?<value>0x\\w+)$', during: register, register: {do: value, dump: acme}}
""")
        self.assertEqual(len(self.decoded("acme: register dump\n" + each("{:#06x}: {:#010x}"))), 1 + len(VALUES))

    def test_bad_maps_are_refused_with_place_and_mend(self):
        for entry, at, words in [
                ("0: {name: A, fields: {S: {bits: [1, 0], values: {4: X}}}}", "4: X", "write 0 to 0x3, or widen `bits`"),
                ("0: {name: A, fields: {S: {bits: 0, values: {IDLE: 0}}}}", "IDLE", "write the number first"),
                ("0: {name: A, fields: {S: {bits: 0, values: {1: X, 0x1: Y}}}}", "0x1", "already named X"),
                ("0: {name: A, fields: {S: {bits: 0, values: [X, Y]}}}", "[X", "NUMBER: NAME"),
                ("0: {name: A, width: 16, fields: {S: 17}}", "17", "outside this register of 16 bits"),
                ("0: {name: A, count: 2, stride: 2}", "2}", "need 4 or more"),
                ("0: {name: A, stride: 4}", "{name", "needs `count`"),
                ("0: {name: A, count: 2}, 4: B", "4: B", "A_1 and B are both at 0x4"),
                ("0: {name: A, count: 2, as: level}", "level", "use a bank"),
                ("0: {name: A, counter: true}", "true", "errors, drops, traffic"),
                ("0: {name: A, constant: 0x100000000}", "0x1", "larger `width`")]:
            with self.subTest(entry):
                line = "registers: {acme: {registers: {%s}}}" % entry
                self.rules = self.file("acme.yaml", f"format: 1\n{line}\n")
                result = self.tool("scan")
                self.assertEqual(result.returncode, 2)
                self.assertIn(f"acme.yaml:2:{line.index(at) + 1}: ", result.stderr)
                self.assertIn(words, result.stderr)
