"""The HTML report on many hosts: a card for each fault, the picture and the filter."""
import json
import re
import unittest

from pages import CHROMIUM, PageCase, by_id, of_class, words
from support import run, sweep

QUIET = "IPv6: ADDRCONF(NETDEV_CHANGE): ib0: link becomes ready"
ADAPTER = "mlx5_core 0000:5e:00.1: poll_health:800:(pid 0): device's health compromised - reached miss count"
PORT_DOWN = "infiniband rxe0: set down"
DIALS = 'nvme nvme3: new ctrl: NQN "nqn.2025-03.org.example:a", addr 10.9.0.23:4420'
TIMEOUT = "nvme nvme3: I/O tag 7 (a007) opcode 0x18 (Keep Alive) QID 0 timeout"
NFS = "nfs: server filer not responding, still trying"
CLIENTS = range(2, 60, 2)

# Chooses options as a user does, and then says what is still visible.
PROBE = """<script>
for (const [list, text] of %s)
    [...document.querySelectorAll('select')[list].options].find(each => each.text.includes(text)).selected = true;
const seen = selector => [...document.querySelectorAll(selector)]
    .filter(each => each.getClientRects().length && getComputedStyle(each).opacity == 1);
document.title = 'seen:' + JSON.stringify({
    cards: seen('article.fault').map(each => each.querySelector('h3').textContent),
    rows: seen('tr.fault').length,
    lanes: seen('.hosts .lane').map(each => each.querySelector('text').textContent)});
</script></body>"""


class FleetPage(PageCase):
    def fleet(self, fault=ADAPTER, dated=True):
        """node23 fails, and its clients time out, the last of them first. node63 has another fault."""
        events = {number: [(20, DIALS), (5060 - number, TIMEOUT)] for number in CLIENTS}
        events[23] = [(10, "nvmet_rdma: enabling port 1 (10.9.0.23:4420)"), *([(5000, fault)] if fault else [])]
        events[63] = [(5300, NFS)]
        for number in range(1, 65):
            self.write(f"logs/node{number:02d}.log", "".join(
                f"2026-03-03T{at // 3600:02d}:{at // 60 % 60:02d}:{at % 60:02d}+00:00 node{number:02d} kernel: {text}\n"
                if dated else f"[{at:5d}.000000] {text}\n" for at, text in [(1, QUIET), *events.get(number, [])]))
        return self.folder / "logs"

    def lanes(self, page):
        return of_class(by_id(page, "fleet"), "lane")

    def test_the_suspect_comes_first_and_each_fault_has_one_card(self):
        logs = self.fleet()
        for options in [[], ["--verbose"]]:
            page = self.page(logs, *options)
            self.assertRegex(words(page.find("body/main/section")), r"^Fleet Suspect ?node23 \(high")
            cards = of_class(by_id(page, "incidents"), "fault")
            self.assertEqual(len(cards), 3)
            self.assertIn("on node23", words(cards[0]))
            self.assertIn("on 29 hosts", words(of_class(cards[1], "heading")[0]))
            self.assertEqual(sorted(words(row[0]) for row in cards[1].iter("tr")), [f"node{each:02d}" for each in CLIENTS])

    def test_the_picture_orders_hosts_by_when_they_began_and_has_them_all(self):
        lanes = self.lanes(self.page(self.fleet()))
        names = [words(lane.find("text")) for lane in lanes]
        self.assertEqual(names[:3], ["node23, suspect", "node58", "node56"])
        self.assertEqual(sum(1 + int(name.partition(" +")[2] or 0) for name in names), 31)
        self.assertLessEqual(len(lanes), 20)
        starts = [min(int(mark.get("x")) for mark in of_class(lane, "mark")) for lane in lanes]
        self.assertEqual(starts, sorted(set(starts)))

    def test_a_suspect_has_a_lane_whatever_it_logged(self):
        self.assertIn("rxe0 went down", words(self.lanes(self.page(self.fleet(PORT_DOWN)))[0]))
        self.assertRegex(words(self.lanes(self.page(self.fleet(None)))[0]), "^node23, suspect ?logged no fault")

    def test_times_since_boot_give_no_picture(self):
        page = self.page(self.fleet(dated=False))
        self.assertEqual(self.lanes(page), [])
        self.assertIn("no wall clock", words(by_id(page, "fleet")))

    def test_redaction_covers_the_lanes_and_the_filter(self):
        self.assertNotIn("node", " ".join(self.page(self.fleet(), "--redact").find("body").itertext()))

    def test_a_waived_host_does_not_stand_for_those_that_fail(self):
        logs = self.fleet()
        self.write("logs/node02.log", (logs / "node02.log").read_text().replace("nvme3", "nvme7"))
        done = self.gate(1, logs, "--format", "html", *self.waivers("subject: '*nvme7*'"))
        cards = [words(card) for card in of_class(by_id(self.checked(done.stdout), "incidents"), "fault")
                 if "keep-alive" in words(card)]
        self.assertEqual(sorted(("fails the gate" in card, "on 28 hosts" in card) for card in cards),
                         [(False, False), (True, True)])

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    @sweep
    def test_the_filter_in_a_browser(self):
        text = re.sub(r'<meta http-equiv="Content-Security-Policy"[^>]*>', "", run("scan", "-f", "html", self.fleet()).stdout)

        def visible(*choices):
            _, texts = self.in_browser("filter", text.replace("</body>", PROBE % json.dumps(choices)))
            return json.loads(next(each for each in texts if each.startswith("seen:"))[len("seen:"):])

        self.assertEqual(visible((0, "node58")),
                         {"cards": ["a keep-alive timed out on queue 0 of nvme3"], "rows": 1, "lanes": ["node58"]})
        self.assertEqual(visible((1, "NFS"))["cards"], ["the NFS server filer stopped responding"])
