"""The HTML report, read back by an XML parser and by a browser."""
import re
import unittest

from gating import HUNG_NFSD, REJECTED, SLOW, blktest, dmesg
from pages import CHROMIUM, TAGS, PageCase, by_id, of_class, words
from support import FIXTURES, query, run, stamped, sweep

LAB = FIXTURES / "lab"
SCRIPT = "<script>document.title='ran'</script>"
HOSTILE = [SCRIPT, "\"'><img src=x onerror=document.title='ran'>", "</title></style></svg>", "]]><!--&amp;", "`<b>`%s%n"]
RULES = """format: 1
rules:
  - id: acme.said
    severity: error
    match: '^acme said (?<what>.*)'
    title: 'it said {what}'
    subject: '{what}'
    explanation: 'It was `{what}`.'
"""


def connect(seconds, number):
    """The host's lines for a new controller, whose admin queue connects in 5 ms."""
    return [(seconds + offset, f"nvme nvme{number}: {event}: status 0 id {number + 1:016x}")
            for offset, event in ((0, "address resolved (0)"), (0.001, "route resolved  (2)"), (0.005, "established (9)"))]


def bar(lanes, look, index=0):
    """Where a bar of the picture begins and ends."""
    rect = [each for link in lanes.iter("a") for each in of_class(link, look)][index]
    return int(rect.get("x")), int(rect.get("x")) + int(rect.get("width"))


class Html(PageCase):
    @sweep
    def test_every_fixture_gives_a_sound_page_that_quotes_its_lines(self):
        for log in sorted([*LAB.glob("*.log"), *FIXTURES.glob("made-up/*.log"), *FIXTURES.glob("traces/*.log")]):
            with self.subTest(log=log.name):
                lines = log.read_bytes().decode(errors="replace").split("\n")
                for row in of_class(self.page(log), "quoted"):
                    self.assertIn(words(row.find("samp"))[-30:].rstrip("\u2026"),
                                  " ".join(lines[int(row.find("i").text) - 1].split()))

    def test_an_empty_log_has_a_verdict_and_no_sections(self):
        page = self.page("-")
        self.assertIn("verdict unknown", words(page.find(".//h1")))
        self.assertIsNone(by_id(page, "evidence"))

    def test_consequences_nest_under_their_cause_and_link_to_their_lines(self):
        page = self.page(LAB / "nvme-hung-io-p-6.1.log")
        self.assertEqual([each.get("id") for each in page.iter("section")], ["incidents", "queues", "waits", "evidence"])
        cause = of_class(page, "tree")[0].find("li")
        self.assertIn("rxe0 went down", words(cause.find("div")))
        self.assertIn("can no longer reach the target", words(cause.find("ul/li/div")))
        line = by_id(page, cause.find("div/a").get("href")[1:])
        self.assertIn("rxe0: set down", words(line))
        self.assertEqual(line.find("a").get("href"), "#" + cause.find("div").get("id"))

    def test_lines_and_gaps_add_up_to_the_file(self):
        log, last = LAB / "nvme-hung-io-p-6.1.log", 0
        rows = of_class(self.page(log), "log")[0]
        for row in rows:
            if row.get("class") == "gap":
                last += int(row.text.split()[0])
            else:
                last += 1
                self.assertEqual(int(row.find("i").text), last)
        self.assertEqual([(last,)], query(log, "SELECT lines FROM sources"))
        self.assertTrue([row for row in rows if not row.attrib], "no neighbours")

    def test_a_short_connect_stays_wide_before_minutes_of_silence(self):
        lanes = by_id(self.page("-", stdin=stamped(*connect(10, 4), (310, REJECTED))), "queues")
        start, end = bar(lanes, "connecting")
        self.assertGreater(end - start, 100)
        self.assertEqual(len(of_class(lanes, "cut")), 1)
        self.assertIn("300 s", [each.text for each in lanes.iter("text")])
        self.assertIn("connected in 5.0 ms", words(lanes.find(".//table")))
        self.assertGreater(int(of_class(lanes, "pin")[0].find("circle").get("cx")), end)

    def test_a_log_without_times_is_drawn_by_line(self):
        lanes = by_id(self.page("-", stdin="".join(text + "\n" for _, text in connect(0, 4))), "queues")
        self.assertIn("line 1", [each.text for each in lanes.iter("text")])

    def test_two_machines_share_one_clock(self):
        lines = [(float(seconds), text) for seconds, text in
                 re.findall(r"(?m)^\[ *([\d.]+)\] (.*)", (LAB / "nvme-clean-p-6.1.log").read_text())]
        host = self.write("host.log", stamped(*(each for each in lines if "nvmet" not in each[1])))
        target = self.write("target.log", stamped(*((s + 1000, text) for s, text in lines if "nvmet" in text)))
        (figure,) = by_id(self.page(target, host), "queues").iter("figure")
        (host_start, host_end), (start, _) = bar(figure, "connecting", 0), bar(figure, "connecting", 1)
        self.assertTrue(host_start <= start <= host_end)

    def test_the_wait_chain_has_an_arrow_for_each_group_of_tasks(self):
        graph = by_id(self.page(HUNG_NFSD), "waits")
        self.assertEqual([each.get("class") for each in of_class(graph, "edge")], ["edge", "edge inferred", "edge inferred"])
        self.assertRegex(words(graph.find(".//desc")), r"an RDMA completion\..*nfsd_mutex")

    def test_a_diagram_has_the_bits_of_its_value(self):
        figures = of_class(self.page(FIXTURES / "made-up" / "qdma-descriptor-error.log"), "register")
        self.assertTrue(figures)
        for figure in figures:
            value = int(words(figure.find("figcaption/code")).split()[-1], 16)
            bits = "".join(each.text for each in of_class(figure, "bits")[0] if each.get("class") != "tick")
            self.assertEqual(bits, f"{value:032b}")
            for msb, lsb, field in re.findall(r"bits? (\d+)(?::(\d+))?, is (\d+)", words(figure.find(".//desc"))):
                self.assertEqual((value & (2 << int(msb)) - 1) >> int(lsb or msb), int(field))

    def test_the_gate_shows_standings_and_tests(self):
        log = dmesg(blktest("a/1"), SLOW) + dmesg(blktest("a/2"), REJECTED, start=900)
        failed = self.gate(1, log, "--format", "html")
        page = self.checked(failed.stdout)
        self.assertRegex(words(page.find(".//h1")), "^FAIL")
        self.assertIn("fails the gate", words(by_id(page, "f1")))
        self.assertEqual([(words(row[0]), words(row[1])) for row in by_id(page, "tests").find(".//tbody")][:2],
                         [("a/2", "fail"), ("a/1", "pass")])
        waivers = self.write("w.yaml", page.find(".//pre").text)
        page = self.checked(self.gate(0, log, "--format", "html", "--waivers", waivers).stdout)
        self.assertIn("waived", words(by_id(page, "f1")))

    def test_a_big_log_is_summarised_around_its_fault(self):
        lines = [line for number in range(2000) for line in connect(10 + number, number)]
        lines.append((2010, f"nvme nvme1999: unreachable (7): status -110 id {2000:016x}"))
        section = by_id(self.page("-", stdin=stamped(*lines)), "queues")
        self.assertEqual(len(of_class(section.find(".//div/svg"), "blame")), 1)
        lanes = words(section)
        self.assertIn("nvme1999", lanes)
        self.assertIn("Left out: 1,934 connections", lanes)

    @sweep
    def test_many_long_faults_fit_in_a_megabyte(self):
        log = dmesg(*(line for n in range(600) for line in (blktest(f"t/{n}"), f"acme said {n} " + "<&\"" * 600)), step=900)
        args = "--rules", self.write("acme.yaml", RULES), "-"
        page = self.page(*args, stdin=log)
        self.assertLess(self.size, 1 << 20)
        self.assertIn("Left out: 550 more incidents", words(by_id(page, "incidents")))
        self.assertIn("Left out:", words(by_id(page, "tests")))
        self.assertEqual(len(list(self.page("--verbose", *args, stdin=log).iter("article"))), 600)

    def hostile_page(self):
        lines = [blktest("<i>t&/1"), *(f"acme said {text}" for text in HOSTILE),
                 "INFO: task <u>\"&:77 blocked for more than 122 seconds.", *(text for _, text in connect(0, 4))]
        entries = "".join(f"__REALTIME_TIMESTAMP={1_900_000_000_000_000 + i}\n_HOSTNAME=<s>h\"&\n_TRANSPORT=kernel\n"
                          f"MESSAGE={line}\n\n" for i, line in enumerate(lines))
        logs = (self.write("<img src=x>'\"&.log", "__CURSOR=s=1\n" + entries),
                self.write("b.log", b"acme said \x1b[2J\xff\xc0\x80\xef\xbf\xbe\xe2\x80\xae\n"))
        return run("gate", "--format", "html", "--rules", self.write("acme.yaml", RULES), *logs).stdout

    def test_hostile_text_stays_text(self):
        page = self.checked(self.hostile_page())
        for section, text in [*(("evidence", text) for text in HOSTILE), ("evidence", "<img src=x>'\"&.log"),
                              ("evidence", r"\xff\xc0\x80"), ("incidents", "on <s>h\"&"), ("queues", "<s>h\"&"),
                              ("tests", "<i>t&/1"), ("waits", "<u>\"&:77"), ("incidents", SCRIPT)]:
            self.assertIn(text, words(by_id(page, section)))

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    @sweep
    def test_a_browser_runs_no_script_of_a_log_even_without_the_policy(self):
        text, stripped = re.subn(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", self.hostile_page())
        self.assertEqual(stripped, 1)
        tags, texts = self.in_browser("escaped", text)
        self.assertLessEqual(tags, TAGS)
        self.assertNotIn("ran", texts)
        self.assertIn("acme said " + SCRIPT, "".join(texts))
        # The same script does run when it is markup, so the browser would have shown a lapse.
        self.assertIn("ran", self.in_browser("control", text.replace("<main>", "<main>" + SCRIPT))[1])
