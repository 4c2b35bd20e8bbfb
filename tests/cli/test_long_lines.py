"""No line ends a scan or is passed over in silence, however long. Every log here is made up."""
from support import Case, rules_of, scan, stamped

BEFORE = stamped((1, "infiniband rxe0: set down"))
AFTER = stamped((2, "rpcrdma: connection to 10.0.0.1:20049 closed (-111)"))
NCCL = "NCCL WARN NET/IB : Got completion from peer 10.0.0.2<51234> with error 12, opcode 1, len 9, vendor err 129"
UCX = "UCX  ERROR ibv_reg_mr(address=0x7f00, length=4096) failed: Cannot allocate memory"


class LongLines(Case):
    def test_a_harmless_one_changes_nothing(self):
        ranks = "".join(f" rank{n} status=0 errors=0" for n in range(2400))
        usual = scan(BEFORE + "app: fine\n" + AFTER)
        for line in (f"app:{ranks} last was fine", "NCCL WARN " * 6000, "UCX  ERROR " * 5400):
            report = scan(f"{BEFORE}{line}\n{AFTER}")
            self.assertEqual((rules_of(report), report["notes"]), (rules_of(usual), usual["notes"]))

    def test_a_known_error_is_found_anywhere_in_one(self):
        for error, filler in ((NCCL, "NCCL WARN "), (UCX, "UCX  ERROR "), (NCCL, "rank status=0 ")):
            wanted = rules_of(scan(error + "\n"))
            self.assertTrue(wanted)
            for before, after in ((4000, 0), (2000, 2000), (0, 4000)):
                with self.subTest((filler, before)):
                    self.assertEqual(rules_of(scan(f"{filler * before}{error} {filler * after}\n")), wanted)
