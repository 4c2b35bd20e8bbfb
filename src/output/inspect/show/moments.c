#include "output/inspect/show/moments.h"

#include <inttypes.h>
#include <stdlib.h>

/* Queues that do the same with no longer pause than this are one burst. */
#define BURST_GAP_US 1000000

enum {
	FIRST = RDT_SHOW_PLACE_COLUMNS
};

struct reader {
	struct rdt_show *show;
	struct rdt_moments moments;
};

int64_t rdt_moment_us(const struct rdt_moment *moment)
{
	return moment->at.time_us == RDT_UNKNOWN ? RDT_UNKNOWN
	                                         : moment->at.time_us + moment->at.boot->shift_us;
}

/* The result is valid until the next call. */
static struct rdt_moment *add(struct reader *reader, enum rdt_moment_kind kind,
                              struct rdt_show_place at, const char *text)
{
	struct rdt_moments *moments = &reader->moments;

	rdt_vec_push(reader->show->heap, moments,
	             (struct rdt_moment){ at, kind, moments->count, text, .finding_id = RDT_UNKNOWN,
	                                  .count = RDT_UNKNOWN, .duration_us = RDT_UNKNOWN });
	return &moments->at[moments->count - 1];
}

/* A boot is put at its first recognised line in a file, and a test in the last boot to begin before
 * it. */
#define STARTS_SQL                                                                                 \
	"SELECT source_id, min(line) AS line, time_us, host, boot FROM events GROUP BY host, "     \
	"boot, source_id"

static void add_boots(struct reader *reader, const struct rdt_moments *starts)
{
	struct rdt_show *show = reader->show;
	struct rdt_map earliest = { .heap = show->heap };

	rdt_vec_each(start, starts) {
		const struct rdt_show_boot *boot = start->at.boot;
		struct rdt_str key = { (const char *)&boot->id, sizeof(boot->id) };
		struct rdt_moment *other = rdt_map_get(&earliest, key);

		if (!other || start->at.time_us < other->at.time_us)
			rdt_map_put(&earliest, key, start);
	}
	rdt_vec_each(each, &show->boots) {
		const struct rdt_show_boot *boot = *each;
		const struct rdt_moment *start = rdt_map_get(
			&earliest, (struct rdt_str){ (const char *)&boot->id, sizeof(boot->id) });

		if (!start || boot->is_trace || (!boot->kernel && boot->number == 1))
			continue;
		add(reader, RDT_MOMENT_BOOT, start->at,
		    rdt_format(show->heap, "first seen: boot %" PRId64 "%s%s%s%s", boot->number,
		               boot->host ? " of " : "", boot->host ? boot->host : "",
		               boot->kernel ? ", kernel " : "", boot->kernel ? boot->kernel : ""))
			->subject = boot->host;
	}
}

static void read_boots_and_tests(struct reader *reader)
{
	struct rdt_show *show = reader->show;
	struct reader starts = { .show = show };
	struct rdt_query *query = rdt_show_query(show, STARTS_SQL " ORDER BY source_id, 2");

	while (rdt_query_next(query))
		(void)add(&starts, RDT_MOMENT_BOOT, rdt_show_place(show, query), "");
	add_boots(reader, &starts.moments);
	query = rdt_show_query(show, "SELECT source_id, line, time_us, host, 1, coalesce(name, "
	                             "''), runs FROM tests WHERE line ORDER BY id");
	while (rdt_query_next(query)) {
		struct rdt_show_place at = rdt_show_place(show, query);
		const char *name = rdt_show_word(show, query, FIRST), *host = at.boot->host;
		bool found = false;

		rdt_vec_each(start, &starts.moments) {
			if (start->at.source != at.source || start->at.boot->host != host ||
			    (found && start->at.line > at.line))
				continue;
			at.boot = start->at.boot;
			found = true;
		}
		struct rdt_moment *test =
			add(reader, RDT_MOMENT_TEST, at, rdt_format(show->heap, "%s begins", name));

		test->subject = name;
		test->count = rdt_show_int(query, FIRST + 1);
	}
}

static void read_controllers(struct reader *reader)
{
	struct rdt_show *show = reader->show;
	struct rdt_query *query = rdt_show_query(
		show,
		"WITH steps (suffix, words) AS (VALUES ('cm.up', 'is connected'), ('.created', 'is "
		"created'),"
		" ('.resetting', 'is being reset'), ('.removing', 'is being removed'),"
		" ('.recovering', 'begins error recovery'), ('.reconnecting', 'will try to "
		"reconnect')),"
		" named AS (SELECT *, CAST(coalesce(json_extract(fields, '$.ctrl'), "
		"json_extract(fields, '$.cntlid')) AS TEXT) AS ctrl"
		" FROM events CROSS JOIN steps WHERE substr(name, -length(suffix)) = suffix)"
		" SELECT " RDT_SHOW_PLACE
		", ctrl, 'controller ' || ctrl || ' ' || words FROM named WHERE ctrl IS NOT NULL"
		" UNION ALL SELECT " RDT_SHOW_PLACE
		", name, transport_label || coalesce(' controller ' || name, '') || ' is first "
		"seen, and never connects'"
		" FROM controllers WHERE state = 'failed'");

	while (rdt_query_next(query))
		add(reader, RDT_MOMENT_CONTROLLER, rdt_show_place(show, query),
		    rdt_show_word(show, query, FIRST + 1))
			->subject = rdt_show_word(show, query, FIRST);
}

static void add_queue(struct reader *reader, enum rdt_moment_kind kind,
                      const struct rdt_show_end *end, int64_t line, int64_t time_us)
{
	struct rdt_moment *moment =
		add(reader, kind,
	            (struct rdt_show_place){ end->at.boot, end->at.source, line, time_us }, "");

	moment->end = end;
	moment->subject = end->controller;
	moment->count = 1;
	moment->duration_us = time_us == RDT_UNKNOWN ? RDT_UNKNOWN : 0;
}

static void read_queues(struct reader *reader)
{
	struct rdt_show_ends ends = rdt_show_read_ends(reader->show);

	rdt_vec_each(end, &ends) {
		if (end->established)
			add_queue(reader, RDT_MOMENT_CONNECTED, end, end->established_line,
			          end->established_us);
		if (end->failed && end->failure)
			add_queue(reader, RDT_MOMENT_FAILED, end, end->failure_line,
			          end->failure_us);
		else if (end->closed_line != RDT_UNKNOWN)
			add_queue(reader, end->failed ? RDT_MOMENT_FAILED : RDT_MOMENT_CLOSED, end,
			          end->closed_line, end->closed_us);
		else if (end->failed)
			add_queue(reader, RDT_MOMENT_FAILED, end, end->at.line, end->at.time_us);
	}
}

/* The line that ends a finding is the last that it quotes. */
static void read_findings(struct reader *reader)
{
	enum {
		ID = FIRST,
		TITLE,
		SUBJECT,
		SEVERITY,
		RULE,
		COUNT,
		OUTCOME,
		END_SOURCE,
		END_LINE,
		END_US
	};
	struct rdt_show *show = reader->show;
	struct rdt_query *query = rdt_show_query(
		show, "SELECT f.source_id, f.line, f.time_us, host, boot, id, coalesce(title, ''), "
		      "subject, severity, rule,"
		      " count, outcome, e.source_id, e.line, e.time_us FROM findings f LEFT JOIN"
		      " (SELECT finding_id, max(position), source_id, line, time_us FROM evidence "
		      "GROUP BY finding_id) e"
		      " ON finding_id = id AND outcome IN ('recovered', 'gave-up') WHERE state = "
		      "'open' ORDER BY id");

	while (rdt_query_next(query)) {
		if (!show->all && rdt_str_is(rdt_query_value(query, SEVERITY).text, "info"))
			continue;
		struct rdt_moment *moment =
			add(reader, RDT_MOMENT_FINDING, rdt_show_place(show, query),
		            rdt_show_word(show, query, TITLE));

		moment->finding_id = rdt_show_int(query, ID);
		moment->subject = rdt_show_word(show, query, SUBJECT);
		moment->severity = rdt_show_word(show, query, SEVERITY);
		moment->rule = rdt_show_word(show, query, RULE);
		moment->count = rdt_show_int(query, COUNT);

		struct rdt_moment end = *moment;

		end.at = (struct rdt_show_place){ moment->at.boot, rdt_show_int(query, END_SOURCE),
			                          rdt_show_int(query, END_LINE),
			                          rdt_show_int(query, END_US) };
		if (end.at.line == RDT_UNKNOWN ||
		    (end.at.source == moment->at.source && end.at.line == moment->at.line))
			continue;
		end.kind = rdt_str_is(rdt_query_value(query, OUTCOME).text, "recovered")
		                   ? RDT_MOMENT_RECOVERED
		                   : RDT_MOMENT_GAVE_UP;
		end.count = RDT_UNKNOWN;
		if (moment->at.time_us != RDT_UNKNOWN && end.at.time_us >= moment->at.time_us)
			end.duration_us = end.at.time_us - moment->at.time_us;
		rdt_vec_push(show->heap, &reader->moments, end);
	}
}

static int in_order(const void *left, const void *right)
{
	const struct rdt_moment *a = left, *b = right;
	const int64_t keys[][2] = {
		{ a->at.boot->clock, b->at.boot->clock },
		{ rdt_moment_us(a), rdt_moment_us(b) },
		{ a->at.source, b->at.source },
		{ a->at.line, b->at.line },
		{ a->kind, b->kind },
		{ (int64_t)a->serial, (int64_t)b->serial },
	};

	for (size_t i = 0; i < RDT_COUNT(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return 0;
}

static bool joins_burst(struct rdt_moment *burst, const struct rdt_moment *queue)
{
	if (!burst || burst->kind != queue->kind)
		return false;
	if (burst->at.time_us != RDT_UNKNOWN && queue->at.time_us != RDT_UNKNOWN) {
		if (queue->at.time_us - burst->at.time_us - burst->duration_us > BURST_GAP_US)
			return false;
		burst->duration_us = queue->at.time_us - burst->at.time_us;
	}
	burst->count++;
	return true;
}

static void fold_bursts(struct reader *reader)
{
	struct rdt_map latest = { .heap = reader->show->heap };
	struct rdt_moments *moments = &reader->moments;
	size_t kept = 0;

	rdt_vec_each(moment, moments) {
		const struct rdt_show_end *end = moment->end;

		if (end) {
			const uintptr_t key[] = { (uintptr_t)end->at.boot,
				                  (uintptr_t)end->transport, end->active,
				                  (uintptr_t)end->controller };
			struct rdt_str bytes = { (const char *)key, sizeof(key) };

			if (joins_burst(rdt_map_get(&latest, bytes), moment))
				continue;
			rdt_map_put(&latest, bytes, &moments->at[kept]);
		}
		moments->at[kept++] = *moment;
	}
	moments->count = kept;
}

static const char *burst_text(struct rdt_heap *heap, const struct rdt_moment *burst)
{
	static const char *const verbs[] = {
		[RDT_MOMENT_CONNECTED] = "connected",
		[RDT_MOMENT_FAILED] = "failed to connect",
		[RDT_MOMENT_CLOSED] = "closed",
	};
	const struct rdt_show_end *end = burst->end;
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%" PRId64 " %s queue%s", burst->count, end->label,
	               rdt_show_plural(burst->count));
	if (end->controller)
		rdt_buf_printf(&text, " of %s%s", end->active ? "" : "controller ",
		               end->controller);
	rdt_buf_printf(&text, " %s", verbs[burst->kind]);
	if (burst->duration_us > 0)
		rdt_buf_printf(&text, " in %s", rdt_show_duration(heap, burst->duration_us));
	rdt_buf_printf(&text, " (%s)", end->active ? "active" : "passive");
	return rdt_buf_cstr(&text);
}

struct rdt_moments rdt_show_read_moments(struct rdt_show *show)
{
	struct reader reader = { .show = show };

	read_boots_and_tests(&reader);
	read_controllers(&reader);
	read_queues(&reader);
	read_findings(&reader);
	if (reader.moments.count)
		qsort(reader.moments.at, reader.moments.count, sizeof(*reader.moments.at),
		      in_order);
	fold_bursts(&reader);
	rdt_vec_each(moment, &reader.moments)
		if (moment->end)
			moment->text = burst_text(show->heap, moment);
	return reader.moments;
}
