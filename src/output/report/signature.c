#include "output/report/signature.h"

#include "output/report/report.h"
#include "rules/match/regex.h"

#define SIGNATURE_BYTES 2048
#define METRICS_START "# HELP rdmatriage_"

static struct rdt_str without_colour(struct rdt_heap *heap, struct rdt_str text)
{
	struct rdt_buf plain = { .heap = heap };
	bool in_colour = false;

	for (size_t i = 0; i < text.len && plain.len < SIGNATURE_BYTES; i++) {
		in_colour |= text.ptr[i] == '\033';
		if (!in_colour)
			rdt_buf_putc(&plain, text.ptr[i]);
		in_colour &= text.ptr[i] != 'm';
	}
	return rdt_buf_str(&plain);
}

bool rdt_report_has_signature(struct rdt_heap *heap, struct rdt_str head)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	struct rdt_regex_runner *runner = rdt_regex_runner_new(own);
	struct rdt_str plain = without_colour(own, head);
	bool found = rdt_str_starts(plain, METRICS_START);

	for (const struct rdt_format *format = rdt_formats; format->name && !found; format++)
		found = rdt_regex_match(rdt_regex_compile(runner, format->signature), plain, own,
		                        NULL) == RDT_REGEX_MATCH;
	rdt_heap_free(own);
	return found;
}
