/* JUnit XML: a case for each test, and for each other thing that the gate checks. */
#include "core/lookup.h"
#include "output/report/phrases.h"
#include "output/report/report.h"
#include "output/writer/notes.h"
#include "output/writer/xml.h"

struct junit {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_judgement *judgement;
	FILE *out;
};

static void put(const struct junit *junit, const char *text)
{
	struct rdt_buf xml = { .heap = junit->heap };

	rdt_xml_escape(&xml, rdt_str_of(text));
	/* Jenkins and GitLab would attach the file that follows this to the report. */
	for (char *at = (char *)rdt_buf_cstr(&xml); (at = strstr(at, "[[ATTACHMENT|"));)
		at[strlen("[[ATTACHMENT")] = ' ';
	(void)fputs(xml.ptr, junit->out);
	rdt_buf_free(&xml);
}

static void put_attribute(const struct junit *junit, const char *name, const char *value)
{
	(void)fprintf(junit->out, " %s=\"", name);
	put(junit, value);
	(void)fputc('"', junit->out);
}

static void put_lines(const struct junit *junit, struct rdt_names lines)
{
	rdt_vec_each(line, &lines) {
		put(junit, *line);
		(void)fputc('\n', junit->out);
	}
}

/* The rule of the first finding that fails, or NULL. */
static const char *failing_rule(const struct junit *junit, const struct rdt_case *item)
{
	rdt_vec_each(finding, &item->findings)
		if (rdt_standing_of(junit->judgement, *finding) == RDT_STANDING_FAILS)
			return (*finding)->rule;
	return NULL;
}

static void put_case(const struct junit *junit, const struct rdt_case *item)
{
	static const char *const elements[] = { "system-out", "failure", "error" };
	const char *element = elements[item->verdict], *rule = failing_rule(junit, item);
	int64_t ms = item->test ? item->test->duration_us / 1000 : 0;

	(void)fputs("    <testcase", junit->out);
	put_attribute(junit, "name", item->name);
	put_attribute(junit, "classname",
	              item->host ? rdt_format(junit->heap, "rdmatriage.%s", item->host)
	                         : "rdmatriage");
	(void)fprintf(junit->out, " time=\"%" PRId64 ".%03d\"", ms / 1000, (int)(ms % 1000));
	if (!item->problem && !item->findings.count) {
		(void)fputs("/>\n", junit->out);
		return;
	}
	(void)fprintf(junit->out, ">\n      <%s", element);
	if (item->problem) {
		put_attribute(junit, "message", item->problem);
		put_attribute(junit, "type", rule ? rule : "gate");
	}
	(void)fputc('>', junit->out);
	rdt_vec_each(finding, &item->findings)
		put_lines(junit, rdt_phrase_finding(junit->heap, junit->result, junit->judgement,
		                                    *finding));
	(void)fprintf(junit->out, "</%s>\n    </testcase>\n", element);
}

void rdt_report_junit(struct rdt_heap *heap, const struct rdt_result *result,
                      const struct rdt_report_options *options, FILE *out)
{
	struct junit junit = { .heap = rdt_heap_child(heap), .result = result, .out = out };
	size_t counts[RDT_GATE_UNJUDGED + 1] = { 0 };

	junit.judgement = rdt_report_judgement(junit.heap, result, options);
	rdt_vec_each(item, &junit.judgement->cases)
		counts[item->verdict]++;
	const char *totals = rdt_format(
		junit.heap, "name=\"rdmatriage\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
		junit.judgement->cases.count, counts[RDT_GATE_FAIL], counts[RDT_GATE_UNJUDGED]);

	(void)fprintf(out,
	              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
	              "  <testsuite %s skipped=\"0\">\n",
	              totals, totals);
	rdt_vec_each(item, &junit.judgement->cases)
		put_case(&junit, item);
	(void)fputs("    <system-out>", out);
	put_lines(&junit, rdt_notes_text(junit.heap, result->notes));
	put_lines(&junit, rdt_phrase_remarks(junit.heap, junit.judgement));
	put(&junit, rdt_phrase_verdict(junit.heap, junit.judgement));
	(void)fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
	rdt_heap_free(junit.heap);
}
