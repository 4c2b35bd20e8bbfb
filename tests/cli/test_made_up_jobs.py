"""The origin and blame of small made-up jobs. tests/tools/score-jobs scores large ones."""
import sys

from support import PROGRAM, ROOT, Case, sweep

sys.path.append(str(ROOT / "tests"))
from made_up_jobs.failures import KINDS  # noqa: E402
from made_up_jobs.judge import RIGHT, UNKNOWN, WRONG, judge, trial  # noqa: E402
from made_up_jobs.make import make  # noqa: E402

SEEDS = range(1, 5)
NODES = 6


class MadeUpJobs(Case):
    @sweep
    def test_nearly_all_are_right_and_none_is_wrong(self):
        outcomes = [trial(PROGRAM, kind, seed, NODES) for kind in KINDS for seed in SEEDS]
        misses = [outcome for outcome in outcomes if outcome.grade != RIGHT]
        listed = "\n".join(map(str, misses))
        self.assertNotIn(WRONG, [miss.grade for miss in misses], listed)
        self.assertLessEqual(len(misses), len(outcomes) // 20, listed)

    def test_a_seed_gives_the_same_files_and_marks_each(self):
        def files(name, seed):
            make(self.folder / name, "xid", seed, NODES)
            return [path.read_text() for path in sorted((self.folder / name).rglob("*")) if path.is_file()]

        first = files("a", 1)
        self.assertEqual(first, files("b", 1))
        self.assertNotEqual(first, files("c", 2))
        self.assertTrue(all(text.startswith("# Made up") for text in first))

    def test_the_judge_tells_a_false_answer_from_a_missing_one(self):
        truth = make(self.folder, "xid", 1, NODES)
        host, rank, decoy = truth["host"], truth["rank"], next(iter(truth["decoys"]))
        for blame, origin, grade in (("gpu", {"host": host, "rank": rank}, RIGHT), ("gpu", {"host": decoy}, WRONG),
                                     ("gpu", {"host": host, "rank": rank + 1}, WRONG), ("network", {"host": host}, WRONG),
                                     ("unknown", {"host": host}, UNKNOWN), ("gpu", {}, UNKNOWN)):
            self.assertEqual(judge({"jobs": [{"blame": blame, "origin": origin}]}, truth).grade, grade, (blame, origin))
        findings = [{"id": number, "incident": 1, "rule": "a.b", "source": f"{node}/dmesg"}
                    for number, node in enumerate((host, decoy), 1)]
        job = {"blame": "gpu", "origin": {"host": host, "finding": 1}}
        self.assertEqual(judge({"jobs": [job], "findings": findings}, truth).grade, WRONG)
        self.assertEqual(judge({"jobs": []}, truth).grade, UNKNOWN)
