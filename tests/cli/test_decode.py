"""rdmatriage decode"""
import json
import shlex

from support import Case, run, sweep
from test_docs import blocks

CQE = "00000000 08007806 250001a1 55a128d3"


class Decode(Case):
    def text(self, *args):
        done = run("decode", *args)
        self.assertEqual((done.returncode, done.stderr), (0, ""), args)
        return done.stdout

    def values(self, *args):
        return json.loads(self.text(*args, "--format", "json"))["values"]

    def fields(self, *args):
        return {field["name"]: field for field in self.values(*args)[0]["fields"]}

    def test_the_first_line_is_the_answer(self):
        for args, answer in [
                (("errno", "-110"), "ETIMEDOUT"),
                (("wc-status", "12"), "transport retries exceeded"),
                (("cm-event", "8"), "rejected"),
                (("cm-reject", "28"), "consumer defined"),
                (("cm-reject", "-111"), "ECONNREFUSED"),
                (("nvme-status", "16770"), "invalid connect parameter, with do-not-retry"),
                (("nvme-status", "0xfffffffc"), "EINTR"),
                (("mlx5-cqe", CQE), "syndrome 0x06 (memory bind error), vendor 0x78, QP 0x1a1"),
                (("qdma", "0x254=0x100000"), "DMA engine error"),
                (("ernic", "STATQP=0x1f0600"), "no fault")]:
            self.assertIn(answer, self.text(*args).splitlines()[0])

    def test_a_code_has_many_spellings(self):
        forms = ["-110", "110", "0x6e", "6e", "ffffff92", "4294967186", "0xffffffffffffff92",
                 "18446744073709551506", "etimedout", "-ETIMEDOUT"]
        self.assertEqual([v["name"] for v in self.values("errno", *forms)], ["ETIMEDOUT"] * len(forms))
        names = ["TRANSPORT_RETRIES_EXCEEDED", "Transport retry counter exceeded"]
        self.assertEqual([v["value"] for v in self.values("wc-status", *names)], [12, 12])

    def test_a_dump_has_many_forms(self):
        row = "00 00 00 00 08 00 78 06 25 00 01 a1 55 a1 28 d3"
        whole = "".join(f"[ 7.5] cqe_dump: 000000{i}0: {'00 ' * 16}\n" for i in range(3))
        for form in (CQE.split(), [row], [f"{whole}[ 7.5] cqe_dump: 00000030: {row}\n"]):
            self.assertEqual(self.text("mlx5-cqe", *form), self.text("mlx5-cqe", CQE))

    def test_fields_that_do_not_apply_are_left_out(self):
        self.assertEqual(self.fields("mlx5-cqe", CQE)["opcode"]["code"], "UMR")
        self.assertNotIn("opcode", self.fields("mlx5-cqe", CQE[:-2] + "e2"))
        self.assertNotIn("syndrome", self.fields("mlx5-cqe", CQE[:-2] + "00"))

    def test_what_is_not_known_is_marked(self):
        self.assertIn("no public meaning", self.text("mlx5-cqe", CQE))
        self.assertIn("fatal state (unconfirmed)", self.text("ernic", "STATQP=1").splitlines()[0])
        self.assertIn("Bits 0x8000 have no known meaning", self.text("ernic", "STATQP=0x8600"))
        self.assertNotIn("no fault", self.text("ernic", "STATQP=0x8600"))
        self.assertIn("0x15 is transport retries exceeded", self.text("mlx5-syndrome", "15"))
        self.assertFalse(self.values("wc-status", "99")[0]["known"])
        self.assertFalse(self.values("qdma", "0x4=1")[0]["known"])

    def test_variants(self):
        self.assertIn("All variants read this value alike", self.text("qdma", "0x254=0x100000"))
        text = self.text("qdma", "0x254=2")
        self.assertRegex(text, r"UR_CA .*\[soft, cpm4\]")
        self.assertRegex(text, r"POISON .*\[eqdma4, eqdma5, cpm5\]")
        self.assertNotIn("POISON", self.text("qdma", "--variant", "cpm4", "0x254=2"))
        self.assertEqual(self.fields("qdma", "--variant=eqdma", "0x25c=-1073741757")["QID"]["value"], 67)
        self.assertIn("holds nothing", self.text("qdma", "0x25c=0x43"))
        self.assertIn("NEW_PIDX", self.text("qdma", "0x27c=0x10002"))

    def test_a_register_by_name_or_address(self):
        found = self.values("ernic", "0x60388=0", "statqp = 0", "RN_RDMA_QCSR_STATQPi=0")
        self.assertEqual([(v["name"], v["queue"]) for v in found], [("STATQP", 2), ("STATQP", None), ("STATQP", None)])

    @sweep
    def test_every_kind_is_listed_and_lists_its_values(self):
        kinds = json.loads(self.text("-f", "json"))["kinds"]
        self.assertLessEqual({"errno", "mlx5-cqe", "qdma"}, {kind["name"] for kind in kinds})
        listing = self.text()
        for kind in kinds:
            self.assertIn(kind["name"], listing)
            if kind["takes"] != "dump":
                self.assertTrue(self.values(kind["name"]))

    def test_refusals_give_the_choices(self):
        for args, words in [
                (("erno", "1"), ["did you mean 'errno'", "wc-status"]),
                (("cm-event", "refused"), ["rejected"]),
                (("errno", "99999999999999999999"), ["no number"]),
                (("errno", ""), ["no number"]),
                (("qdma", "--variant", "x", "0x254=1"), ["cpm4", "eqdma5"]),
                (("errno", "--variant", "x", "1"), ["no variants"]),
                (("ernic", "STATPQ=1"), ["STATQP"]),
                (("ernic", "STATQP"), ["NAME=NUMBER"]),
                (("mlx5-cqe", "250001a1"), ["64 bytes"]),
                (("mlx5-cqe", CQE + "z"), ["not bytes in hex"])]:
            done = run("decode", *args)
            self.assert_refused(done, *words)
            self.assertEqual(done.stdout, "")

    def test_the_page_works_as_taught(self):
        for command in blocks("reference/decode.md", "sh")[0].splitlines():
            self.assertTrue(self.text(*shlex.split(command, comments=True)[2:]))
        rules = self.write("acme.yaml", blocks("reference/decode.md", "yaml")[0])
        self.assertIn("stalled, with retried", self.text("-r", rules, "acme-status", "0x101"))
        self.assertIn("ring 0x102 (unconfirmed)", self.text("-r", rules, "acme-entry", "01000102"))

    def test_a_bad_layout_is_refused(self):
        for table, words in [("{length: 4, fields: {a: {bytes: 4}}}", "from 0 to 3"),
                             ("{length: 16, fields: {a: {bytes: [0, 8]}}}", "8 bytes at most"),
                             ("{fields: {a: {bytes: 0}}}", "needs a table with a `length`"),
                             ("{fields: {a: {when: {b: 1}}}}", "one of these fields"),
                             ("{fields: {a: {codes: absent}}}", "no rule file defines")]:
            rules = self.write("bad.yaml", f"format: 1\ncodes:\n  acme: {table}\n")
            self.assert_refused(run("decode", "-r", rules, "acme", "1"), words)
