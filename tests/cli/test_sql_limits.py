"""SQL is bounded in work and in temporary disk, by counts that repeat."""
import json
import os
import resource
import sqlite3
from contextlib import closing

from support import Case, query, run, stamped

ENDLESS = "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) "
LOG = stamped((1, "hello"))


def text(length, letter="a"):
    return f"printf('%.*c', {length}, '{letter}')"


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (300 << 20, 300 << 20))


class Limits(Case):
    def limited(self, *args):
        return run(*args, "-", stdin=LOG, preexec_fn=limit_files, env={**os.environ, "TMPDIR": str(self.folder)})

    def test_temporary_files(self):
        for sql in ("SELECT x, zeroblob(100000 + x % 2) FROM c ORDER BY 1 DESC",
                    "SELECT count(DISTINCT x || zeroblob(10000)) FROM c"):
            with self.subTest(sql):
                self.assert_refused(self.limited("query", ENDLESS + sql), "MB of temporary files")

    def test_long_values_made_in_a_loop(self):
        for value in ("length(randomblob(15000000 + x % 2))", "randomblob(100000 + x % 2) > ''",
                      f"(SELECT group_concat({text(4000000)}, x + y) FROM (SELECT 1 AS y)) > ''",
                      f"json_extract(json_array({text(4000000)}), '$[' || x || ']')"):
            with self.subTest(value):
                self.assert_refused(self.limited("query", f"{ENDLESS} SELECT max({value}) FROM c"), "million steps")

    def test_one_call_that_would_take_hours(self):
        haystack, needle = text(8000000), f"{text(40000)} || 'b'"
        keys = ("(WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 200000)"
                " SELECT json_group_object('k' || x, 1) FROM c)")
        for value in (f"instr({haystack}, {needle})", f"REPLACE({haystack}, {needle}, '')",
                      f"{haystack} LIKE '%' || {needle}", f"{haystack} GLOB '*' || {needle}",
                      f"trim({haystack}, {text(40000, 'b')} || 'a')", f"json_patch({keys}, {keys})",
                      f"printf(replace({text(1000)}, 'a', '%.2000000000c'))"):
            with self.subTest(value):
                self.assert_refused(self.limited("query", f"SELECT {value}"), "million steps")

    def test_a_rule_has_the_same_limits(self):
        for sql, words in [(ENDLESS + "SELECT 1 AS source_id, x AS line, zeroblob(100000 + x % 2) AS b FROM c"
                            " ORDER BY 2 DESC", "temporary files"),
                           (f"SELECT 1 AS source_id, instr({text(8000000)}, {text(40000)} || 'b') AS line",
                            "million steps")]:
            rule = {"id": "acme.slow", "severity": "error", "title": "slow", "sql": sql}
            rules = self.write("acme.yaml", json.dumps({"format": 1, "rules": [rule]}))
            self.assert_refused(self.limited("gate", "--rules", rules), "acme.slow", words)

    def test_functions_give_what_sqlite_gives(self):
        sql = """SELECT json_array(json_extract('{"a":[1]}', '$.a'), json('{}'), json_patch('{}', '{"b":2}')),
            printf('%0*x %s %%', 4, 99999999999, NULL), 'A%' LIKE 'a!%' ESCAPE '!', 'ab' GLOB '[a-c]?',
            instr(x'0102', x'02'), replace(1.5, '.', ','), typeof(replace(NULL, 'a', 'b')), trim('xax', 'x'),
            trim(' a '), length(12), hex('a'), quote(x'01'), typeof(randomblob(1)), upper(NULL)"""
        with closing(sqlite3.connect(":memory:")) as db:
            self.assertEqual(query(LOG, sql), db.execute(sql).fetchall())
        self.assert_refused(self.limited("query", "SELECT instr('a')"), "wrong number of arguments")
        self.assert_refused(self.limited("query", "SELECT json_extract('{', '$')"), "malformed JSON")
        self.assert_refused(self.limited("query", "SELECT hex(zeroblob(9000000))"), "more than 16 MB")

    def test_a_big_model_may_be_searched_and_sorted(self):
        lines = 50000
        log = stamped(*((n, f"nvme nvme0: established (9): status 0 id {n:016x}") for n in range(lines)))
        sql = """SELECT count(*), instr(group_concat(text), 'no such text') FROM (
            SELECT DISTINCT text, fields, json_extract(fields, '$.id') FROM events
            WHERE text LIKE '%established%' AND text NOT GLOB '*[xz]y*' ORDER BY text DESC)"""
        self.assertEqual(query(log, sql), [(lines, 0)])
