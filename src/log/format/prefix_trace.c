/* The headers of ftrace, trace-cmd report and perf script. */
#include "log/format/prefix_table.h"

/* A task's name may hold any byte, so a header is found by what follows the name. */
#define MAX_TASK_BYTES 72
#define MAX_SHORT_TASK_BYTES 17
#define MAX_FLAGS_BYTES 8

/* "812.104233:", "104us+:", or the plain count of a clock that tells no time. */
static bool take_trace_time(struct rdt_str *text, int64_t *time_us)
{
	struct rdt_str rest = *text;
	uint64_t count;

	if (!rdt_take_seconds(&rest, time_us)) {
		rest = *text;
		size_t digits = rdt_take_digits(&rest, &count);

		if (!digits)
			return false;
		*time_us = RDT_UNKNOWN;
		if (digits <= 15 && rdt_str_take(&rest, "us")) {
			*time_us = (int64_t)count;
			if (rest.len && *rest.ptr != ':')
				rest = rdt_str_skip(rest, 1); /* how long until the next event */
		}
	}
	if (!rdt_str_take(&rest, ":") || !rdt_at_word_end(rest))
		return false;
	*text = rest;
	return true;
}

/* perf writes "system:event:". */
static void skip_system(struct rdt_str *text)
{
	struct rdt_str rest = *text, name = rdt_take_word(&rest);
	const char *colon = name.len > 2 ? memchr(name.ptr, ':', name.len - 2) : NULL;

	if (colon && rdt_ends_with(name, ":"))
		*text = rdt_str_skip(*text, (size_t)(colon - name.ptr) + 1);
}

/* What follows the CPU: perhaps flags, then the time. */
static bool take_flags_and_time(struct rdt_str *text, int64_t *time_us)
{
	*text = rdt_skip_blanks(*text);
	if (take_trace_time(text, time_us))
		return true;
	return rdt_take_word(text).len <= MAX_FLAGS_BYTES && rdt_take_blanks(text) &&
	       take_trace_time(text, time_us);
}

static enum rdt_peeled accept(struct rdt_str *text, struct rdt_peeling *line, int64_t time_us)
{
	*text = rdt_skip_blanks(*text);
	skip_system(text);
	line->prefix->kernel_us = time_us;
	line->prefix->origin = RDT_ORIGIN_TRACE;
	return RDT_PEELED_SURELY;
}

/* The next `byte` after `after` and within `limit` of the start, or NULL. */
static const char *find_after(struct rdt_str text, const char *after, char byte, size_t limit)
{
	size_t from = (size_t)(after - text.ptr) + 1, end = RDT_MIN(text.len, limit);

	return from < end ? memchr(after + 1, byte, end - from) : NULL;
}

/* Whether this ends in "-233", or in "-233 (  230)". */
static bool is_task(struct rdt_str task)
{
	task = rdt_drop_end_blanks(task);
	return task.len > 2 && (rdt_is_digit(task.ptr[task.len - 1]) || rdt_ends_with(task, ")"));
}

/* "kworker/7:1-233   [007] d..1.   812.104233:" */
enum rdt_peeled rdt_peel_trace(struct rdt_str *text, struct rdt_peeling *line)
{
	for (const char *at = text->ptr; (at = find_after(*text, at, '[', MAX_TASK_BYTES));) {
		struct rdt_str task = { text->ptr, (size_t)(at - text->ptr) };
		struct rdt_str rest = rdt_str_skip(*text, task.len + 1);
		int64_t time_us;
		uint64_t cpu;
		size_t digits = rdt_take_digits(&rest, &cpu);

		if ((digits == 3 || digits == 4) && rdt_str_take(&rest, "]") &&
		    rdt_peek(rest, 0) != ':' && is_task(task) &&
		    take_flags_and_time(&rest, &time_us)) {
			*text = rest;
			return accept(text, line, time_us);
		}
	}
	return RDT_PEELED_NOTHING;
}

/* "kworker/-233       7d..1.  104us+:" */
enum rdt_peeled rdt_peel_latency_trace(struct rdt_str *text, struct rdt_peeling *line)
{
	for (const char *at = text->ptr; (at = find_after(*text, at, '-', MAX_SHORT_TASK_BYTES));) {
		struct rdt_str rest = rdt_str_skip(*text, (size_t)(at - text->ptr) + 1);
		uint32_t pid, cpu;
		int64_t time_us;

		if (!rdt_take_number(&rest, &pid) || !rdt_take_blanks(&rest) ||
		    !rdt_take_number(&rest, &cpu))
			continue;
		struct rdt_str flags = rdt_take_word(&rest);

		if (flags.len >= 3 && flags.len <= MAX_FLAGS_BYTES && rdt_take_blanks(&rest) &&
		    take_trace_time(&rest, &time_us) && time_us != RDT_UNKNOWN) {
			*text = rest;
			return accept(text, line, time_us);
		}
	}
	return RDT_PEELED_NOTHING;
}

/* ftrace_dump_on_oops prints the trace to the kernel's log, whose times are those of the dump. */
enum rdt_peeled rdt_peel_dumped_trace(struct rdt_str *text, struct rdt_peeling *line)
{
	if (line->prefix->origin != RDT_ORIGIN_KERNEL || !rdt_may_be_dumped_trace(*text) ||
	    !rdt_peel_latency_trace(text, line))
		return RDT_PEELED_NOTHING;
	line->prefix->wall.local_us = line->prefix->delta_us = RDT_UNKNOWN;
	line->prefix->caller = 0;
	return RDT_PEELED_SURELY;
}

/* "CPU:7 [LOST 37 EVENTS]" or "CPU:7 [37 EVENTS DROPPED]". Either may lack the number. */
enum rdt_peeled rdt_peel_trace_gap(struct rdt_str *text, struct rdt_peeling *line)
{
	uint32_t cpu;
	uint64_t count;

	if (rdt_str_take(text, "CPU:") && !(rdt_take_number(text, &cpu) && rdt_take_blanks(text)))
		return RDT_PEELED_NOTHING;
	if (!rdt_str_take(text, "["))
		return RDT_PEELED_NOTHING;
	bool lost = rdt_str_take(text, "LOST ");

	(void)rdt_take_digits(text, &count);
	*text = rdt_skip_blanks(*text);
	if (!rdt_str_take(text, lost ? "EVENTS]" : "EVENTS DROPPED]"))
		return RDT_PEELED_NOTHING;
	line->prefix->dropped = count > UINT32_MAX ? UINT32_MAX : (uint32_t)(count ? count : 1);
	line->prefix->origin = RDT_ORIGIN_TRACE;
	return RDT_PEELED_SURELY;
}
