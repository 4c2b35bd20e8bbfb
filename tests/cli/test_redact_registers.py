"""--redact: the addresses in registers and in the rows of dumps are in no output."""
import re
import sqlite3
import struct
from contextlib import closing

from support import Case, run, sweep

MAP = """format: 1
registers:
  acme:
    base: 0xa0000000
    registers:
      0x00: {name: ID, constant: 0x41434d45}
      0x04: {name: STATUS, fields: {STALL: {bits: 31, means: a ring has stalled}}}
      0x08: {name: MAC_ADDR_LO, as: station}
      0x0c: {name: PORT, fields: {MAC_HI: [15, 0]}}
      0x10: PEER
redaction:
  registers: Peer
"""
MEMORY = struct.pack("<8I", 0x41434D45, 0x80000000, 0x51574B5A, 0x7E6B, 0xAC765971, 0, 0, 0)
# In hex and octal words of each size and order, in decimal, and as text.
SPELLINGS = re.compile(r"51574b5a|5a ?4b|4b5a|5157|57 ?51|7e6b|6b ?7e|ac76|5971|71 ?59|76 ?ac|045532|050527|077153|"
                       r"054561|126166|132 113|1364675418|32363|2893437297|1401529999|ZKWQ|QWKZ|k~|qYv", re.I)


def rows(head, size, word, tail=lambda row: "", order="little", memory=MEMORY, base=0):
    return "".join(
        head.format(base + at) + " ".join(word.format(int.from_bytes(row[i:i + size], order)) for i in range(0, 16, size))
        + tail(row) + "\n" for at in range(0, len(memory), 16) for row in [memory[at:at + 16]])


def text(row):
    return "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)


def reads(form):
    return "".join(form.format(at=4 * i, bus=0xA0000000 + 4 * i, value=value, signed=value - (value >> 31 << 32))
                   for i, value in enumerate(struct.unpack("<8I", MEMORY)))


FORMS = {
    "hexdump -C": rows("{:08x}  ", 1, "{:02x}", lambda row: f"  |{text(row)}|"),
    "hexdump": rows("{:07x} ", 2, "{:04x}"),
    "od": rows("{:07o} ", 2, "{:06o}"),
    "od -b": rows("{:07o} ", 1, "{:03o}"),
    "od -Ad -tx4z": rows("{:07d} ", 4, "{:08x}", lambda row: f"  >{text(row)}<"),
    "xxd": rows("{:08x}: ", 2, "{:04x}", lambda row: "  " + text(row), "big"),
    "md": rows("{:08x}: ", 4, "{:08x}", lambda row: "    " + text(row), base=0xA0000000),
    "print_hex_dump": rows("[   12.000001] acme: {:08x}: ", 8, "{:016x}", lambda row: "  " + text(row)),
    "mrd": reads("{bus:X}:   {value:08X}\n"),
    "pcimem": reads("0x{at:04X}: 0x{value:08X}\n"),
    "devmem": reads("# devmem 0x{bus:x}\n0x{value:08X}\n"),
    "devmem2": reads("Value at address 0x{bus:X} (0xffff9a4c1004): 0x{value:X}\n"),
    "dma-ctl": reads("[{at:#7x}] REG {value:#x} {signed}\n"),
}
ERNIC = """rdma_api.c:9:allocate_rdma_qp(): [Register] RN_RDMA_QCSR_MACDESADDMSBi=0x60354, qpid=2, value=0x7e6b
rdma_api.c:9:allocate_rdma_qp(): [Register] RN_RDMA_QCSR_IPDESADDR1i=0x60360, qpid=2, value=0xac765971
Info: Dump register values for debug purpose
00060010: 51574b5a 00007e6b 00000000 00000000    ZKWQk~..........
00060180: 000000ff 00000080
"""


class Registers(Case):
    def setUp(self):
        super().setUp()
        self.rules = ("--rules", self.write("acme.yaml", MAP))
        self.db = self.folder / "saved.db"

    def output(self, *args):
        done = run(*args)
        self.assertTrue(done.stdout, done.stderr)
        return done.stdout.replace(str(self.folder), "")

    def assert_hidden(self, output):
        self.assertEqual(SPELLINGS.findall(re.sub(r"\b[0-9a-f]{64}\b|sha256-\S+", "", output)), [])

    def saved(self):
        with closing(sqlite3.connect(self.db)) as db:
            return str([db.execute(f"SELECT {columns}").fetchall() for columns in (
                "text, fields FROM events", "value, value_hex FROM registers", "value FROM register_fields",
                "text FROM evidence", "fields FROM findings")])

    @sweep
    def test_every_form_of_row(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                log = self.write("regs.txt", form)
                self.output(*self.rules, "--map", "acme", "--db", self.db, log)
                self.assertIn("0x51574b5a", self.saved())
                for sql in ("SELECT text, fields FROM events", "SELECT value, value_hex FROM registers"):
                    self.assert_hidden(self.output("query", "--redact", *self.rules, "-f", "json", sql, self.db))
                report = self.output("--redact", "-v", *self.rules, "--map", "acme", "--db", self.db, log)
                self.assertIn("a ring has stalled", report)
                self.assert_hidden(report + self.saved())

    def test_a_command_under_gate(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                done = run("gate", "--redact", *self.rules, "--", "cat", self.write("regs.txt", form))
                self.assertIn(" xx" if "-C" in name else "xxx", done.stdout + done.stderr)
                self.assert_hidden(done.stdout + done.stderr)

    def test_ernic_in_every_format(self):
        log = self.write("run.log", ERNIC)
        self.assertIn("51574b5a", self.output("-f", "json", log))
        for name in ("text", "json", "junit", "tap", "sarif", "github", "markdown", "bug", "html"):
            with self.subTest(name):
                self.assert_hidden(self.output("--redact", "-v", "-f", name, "--db", self.db, log) + self.saved())
        self.assertIn("00060010: xxxxxxxx xxxxxxxx 00000000 00000000    ................", self.saved())
        self.assertIn("00060180: 000000ff 00000080", self.saved())
        listing = self.output("show", "registers", "--redact", log)
        self.assertIn("0x5a5a000", listing)
        self.assert_hidden(listing)

    def test_addresses_in_a_packet(self):
        mac, peer = bytes.fromhex("5a4b57516b7e"), bytes([172, 118, 89, 113])
        packet = (b"\xff" * 6 + mac + b"\x08\0\x45" + bytes(15) + peer).ljust(48, b"\0")
        for size, order in ((1, "big"), (2, "big"), (2, "little"), (4, "little")):
            with self.subTest(size=size, order=order):
                dump = rows("{:08x}: ", size, f"{{:0{2 * size}x}}", lambda row: "  " + text(row), order, packet)
                log = self.write("run.log", "peer 172.118.89.113 is at 5a:4b:57:51:6b:7e\n" + dump)
                done = run("gate", "--redact", "--", "cat", log)
                self.assertIn("00000020: ", done.stdout + done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, "59 ?71|71 ?59")
                self.assert_hidden(done.stdout + done.stderr)
