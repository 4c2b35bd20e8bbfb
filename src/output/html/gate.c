/* The gate's standings, and the verdict on each test. */
#include "output/html/html.h"
#include "util/cursor.h"

#define MAX_REMARKS 30
#define MAX_WAIVERS 10
#define MAX_WAIVER_BYTES (16 * 1024)
#define MAX_TESTS 100
#define MAX_TESTS_BYTES (60 * 1024)
#define MAX_CHIPS 8

static void put_waivers(struct html *page)
{
	const struct rdt_findings *findings = &page->gate->to_waive;
	struct rdt_buf yaml = { .heap = page->heap };
	size_t i = 0;

	for (; i < findings->count &&
	       (page->verbose || (i < MAX_WAIVERS && yaml.len < MAX_WAIVER_BYTES));
	     i++)
		rdt_waiver_suggest(&yaml, findings->at[i]);
	if (!yaml.len)
		return;
	html_put(page, "<h3>To waive</h3>\n<pre>format: 1\nwaivers:\n");
	for (struct rdt_str rest = rdt_buf_str(&yaml); rest.len;)
		html_put(page, "%s\n", html_fit(page, rdt_take_line(&rest), SIZE_MAX));
	html_put(page, "</pre>\n");
	html_left_out(page, findings->count - i, "waiver", HTML_SEE_VERBOSE);
}

void html_gate(struct html *page)
{
	static const struct {
		enum rdt_standing standing;
		const char *words;
	} tiles[] = {
		{ RDT_STANDING_FAILS, "failing" },
		{ RDT_STANDING_WAIVED, "waived" },
		{ RDT_STANDING_KNOWN, "in the baseline" },
		{ RDT_STANDING_EXPECTED, "expected" },
		{ RDT_STANDING_BELOW, "below the threshold" },
	};

	if (!page->gate)
		return;
	html_put(page, "<ul class=\"tiles\" aria-label=\"Findings by standing\">\n");
	for (size_t i = 0; i < RDT_COUNT(tiles); i++)
		html_put(page, "<li><b>%s</b> %s</li>\n",
		         rdt_count_text(page->heap, page->gate->counts[tiles[i].standing], NULL),
		         tiles[i].words);
	html_put(page, "</ul>\n");
	html_list(page, rdt_phrase_remarks(page->heap, page->gate), MAX_REMARKS, "remark",
	          html_text);
	put_waivers(page);
}

static void put_case(struct html *page, const struct rdt_case *item)
{
	static const char *const looks[] = { "good", "error", "warning" };

	html_put(page, "<tr><th scope=\"row\">%s</th><td><b class=\"%s\">%s</b></td><td>%s",
	         html_text(page, rdt_phrase_case(page->report, item)), looks[item->verdict],
	         rdt_case_is_skipped(item) ? "not run" : rdt_gate_names[item->verdict],
	         html_text(page, rdt_phrase_why(page->heap, item)));
	for (size_t i = 0; i < item->findings.count && i < MAX_CHIPS; i++)
		html_put(page, " %s", html_chip(page, item->findings.at[i]));
	html_put(page, "</td></tr>\n");
}

void html_tests(struct html *page)
{
	if (!page->result->tests->count && !(page->gate && page->gate->cases.count > 1))
		return;
	size_t shown = 0, left_out[2] = { 0 };

	html_put(page, "<table>\n<thead><tr><th>Test</th><th>Verdict</th><th>Why</th></tr></"
	               "thead>\n<tbody>\n");
	for (int passed = 0; passed < 2; passed++) {
		rdt_vec_each(item, &page->report->judgement->cases) {
			if ((item->verdict == RDT_GATE_PASS) != passed)
				continue;
			if (page->verbose ||
			    (shown++ < MAX_TESTS && page->out.len < MAX_TESTS_BYTES))
				put_case(page, item);
			else
				left_out[passed]++;
		}
	}
	html_put(page, "</tbody></table>\n");
	html_left_out(page, left_out[0], "failed or incomplete test", HTML_SEE_VERBOSE);
	html_left_out(page, left_out[1], "passed test", HTML_SEE_VERBOSE);
}
