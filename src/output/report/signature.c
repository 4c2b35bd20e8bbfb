#include "output/report/signature.h"

#include "rules/match/regex.h"

#define SIGNATURE_BYTES 2048

/* The answer may be wrapped at any blank, and inside a long file name. Nothing runs on below it. */
#define ON_A_FLEET                                                                                 \
	"[\\d,]+ hosts?: (?:(?:faults|warnings) on|no (?:faults|known fault|log)|verdict unknown)"
#define ON_FILES                                                                                   \
	"(?!\\[ *\\d)(?:.{60,}\\n){0,4}.*:\\s(?:verdict\\sunknown:|"                               \
	"(?:no\\sfaults|no\\sknown\\sfault|[\\d,]+\\s(?:incident|warning)s?)\\sin\\s[\\d,]+"       \
	"\\sline)"
#define ANSWER "(?:" ON_A_FLEET "|" ON_FILES ").*\\n(?:.+\\n){0,4}?(?:\\n|\\z)"

static const char *const signatures[] = {
	"^(?:## )?" ANSWER,
	"^## (?:PASS|FAIL|INCOMPLETE): ",
	"^\\{\\s*\"format\": ?\\d+,\\s*\"verdict\":",
	"^\\{\\s*\"\\$schema\": ?\"[^\"]*sarif",
	"^<\\?xml .*\\s*<testsuites name=\"rdmatriage\"",
	"^TAP version 13\\n1\\.\\.\\d+\\n(?:not )?ok 1 - ",
	"^::(?:error|warning|notice) (?:file=[^:\\n]*,)?title=",
	"^<!DOCTYPE html>\\n",
	"^# HELP rdmatriage_",
};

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
	bool found = false;

	for (size_t i = 0; i < RDT_COUNT(signatures) && !found; i++)
		found = rdt_regex_match(rdt_regex_compile(runner, signatures[i]), plain, own,
		                        NULL) == RDT_REGEX_MATCH;
	rdt_heap_free(own);
	return found;
}
