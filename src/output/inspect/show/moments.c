#include "output/inspect/show/moments.h"

#include "db/json_columns.h"
#include "db/read/event_summaries.h"
#include "db/read/results.h"

#include <inttypes.h>

/* Queues that connect, fail or close within this time of each other are one burst. */
#define BURST_GAP_US 1000000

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

static struct rdt_show_place place_in(const struct rdt_show_boot *boot, struct rdt_place at)
{
	return (struct rdt_show_place){ boot, at.source ? (int64_t)at.source : RDT_UNKNOWN,
		                        at.line ? (int64_t)at.line : RDT_UNKNOWN, at.time_us };
}

/* The first recognised line of each boot in each file. */
struct starts {
	struct rdt_show_place *at;
	size_t count, room;
};

static void add_boots(struct reader *reader, const struct starts *starts)
{
	struct rdt_map earliest = { .heap = reader->show->heap };

	rdt_vec_each(start, starts) {
		struct rdt_show_place *other =
			rdt_map_get(&earliest, RDT_BYTES(start->boot->scope.id));

		if (!other || start->time_us < other->time_us)
			rdt_map_put(&earliest, RDT_BYTES(start->boot->scope.id), start);
	}
	rdt_vec_each(each, &reader->show->boots) {
		const struct rdt_scope *boot = &each->scope;
		const struct rdt_show_place *start = rdt_map_get(&earliest, RDT_BYTES(boot->id));

		if (!start || boot->trace || (!boot->kernel && boot->boot == 1))
			continue;
		add(reader, RDT_MOMENT_BOOT, *start,
		    rdt_format(earliest.heap, "first seen: boot %u%s%s%s%s", boot->boot,
		               boot->host ? " of " : "", boot->host ? boot->host : "",
		               boot->kernel ? ", kernel " : "", boot->kernel ? boot->kernel : ""))
			->subject = boot->host;
	}
}

/* A test belongs to the last boot of its host that began before it in its file. */
static void add_test(struct reader *reader, const struct starts *starts,
                     const struct rdt_test *test)
{
	struct rdt_show_place at =
		place_in(rdt_show_boot_named(reader->show, test->host, 1), test->at);
	const char *name = rdt_str_of(test->name).ptr;
	bool found = false;

	rdt_vec_each(start, starts) {
		if (start->source != at.source || !rdt_show_same_host(start->boot, at.boot) ||
		    (found && start->line > at.line))
			continue;
		at.boot = start->boot;
		found = true;
	}
	struct rdt_moment *moment =
		add(reader, RDT_MOMENT_TEST, at, rdt_format(reader->show->heap, "%s begins", name));

	moment->subject = name;
	moment->count = (int64_t)test->runs;
}

static void read_boots_and_tests(struct reader *reader)
{
	struct rdt_show *show = reader->show;
	struct rdt_test_rows tests = rdt_read_tests(show->heap, show->model);
	const struct rdt_event_summary *first = rdt_read_boot_starts(show->heap, show->model);
	struct starts starts = { 0 };

	while (rdt_cursor_next(first))
		rdt_vec_push(show->heap, &starts,
		             place_in(rdt_show_boot(show, first->boot_id), first->at));
	add_boots(reader, &starts);
	rdt_vec_each(test, &tests)
		if (test->at.line)
			add_test(reader, &starts, test);
}

static void add_step(struct reader *reader, const struct rdt_event_row *event)
{
	struct rdt_show *show = reader->show;
	const struct rdt_display *display = show->display;
	struct rdt_heap *scratch = rdt_heap_child(show->heap);
	struct rdt_fields fields = { 0 };
	struct rdt_buf text = { .heap = show->heap };

	(void)rdt_fields_from_json(scratch, &fields, event->fields);
	for (size_t i = 0; i < display->controller_fields.count && !text.len; i++)
		rdt_value_print(&text, rdt_fields_get(&fields, display->controller_fields.at[i]));
	rdt_heap_free(scratch);
	for (size_t i = 0; i < display->step_events.count && text.len; i++) {
		const char *name = rdt_buf_cstr(&text);

		if (rdt_glob(display->step_events.at[i], event->name))
			add(reader, RDT_MOMENT_CONTROLLER,
			    place_in(rdt_show_boot(show, event->scope_id), event->line.at),
			    rdt_format(show->heap, "controller %s %s", name,
			               display->step_words.at[i]))
				->subject = name;
	}
}

static void read_controllers(struct reader *reader)
{
	struct rdt_show *show = reader->show;
	struct rdt_query *events = rdt_events_open(
		show->heap, show->model, &show->display->step_events, RDT_EVENTS_AS_WRITTEN);
	const struct rdt_controller_row *row = rdt_read_controllers(show->heap, show->model);

	for (struct rdt_event_row event; rdt_events_next(events, &event);)
		add_step(reader, &event);
	while (rdt_cursor_next(row)) {
		if (!rdt_same_text(row->state, "failed"))
			continue;
		const char *text =
			rdt_format(show->heap, "%s%s%s is first seen, and never connects",
		                   rdt_str_of(row->transport_label).ptr,
		                   row->name ? " controller " : "", row->name ? row->name : "");

		add(reader, RDT_MOMENT_CONTROLLER, rdt_show_place(show, row->at, row->boot_id),
		    text)
			->subject = row->name;
	}
}

static void add_queue(struct reader *reader, enum rdt_moment_kind kind,
                      const struct rdt_endpoint_row *end, int64_t line, int64_t time_us)
{
	struct rdt_show_place at = { rdt_show_boot(reader->show, end->boot_id), end->at.source,
		                     line, time_us };
	struct rdt_moment *moment = add(reader, kind, at, "");

	moment->end = end;
	moment->subject = end->controller;
	moment->count = 1;
	moment->duration_us = time_us == RDT_UNKNOWN ? RDT_UNKNOWN : 0;
}

static void read_queues(struct reader *reader)
{
	struct rdt_show *show = reader->show;
	struct rdt_endpoint_rows ends = rdt_read_endpoints(show->heap, show->model, SIZE_MAX);

	rdt_read_cm_failures(show->heap, show->model, &ends);
	rdt_vec_each(end, &ends) {
		if (end->established)
			add_queue(reader, RDT_MOMENT_CONNECTED, end, end->established_line,
			          end->established_us);
		if (end->failed && end->failure)
			add_queue(reader, RDT_MOMENT_FAILED, end, end->failure->line,
			          end->failure->time_us);
		else if (end->closed_line != RDT_UNKNOWN)
			add_queue(reader, end->failed ? RDT_MOMENT_FAILED : RDT_MOMENT_CLOSED, end,
			          end->closed_line, end->closed_us);
		else if (end->failed)
			add_queue(reader, RDT_MOMENT_FAILED, end, end->at.line, end->at.time_us);
	}
}

static void add_finding(struct reader *reader, const struct rdt_finding *finding,
                        const struct rdt_show_boot *boot)
{
	struct rdt_moment *moment =
		add(reader, RDT_MOMENT_FINDING, place_in(boot, finding->at), finding->title);

	moment->finding_id = finding->id;
	moment->subject = finding->subject;
	moment->severity = rdt_severity_names[finding->severity];
	moment->rule = finding->rule;
	moment->count = (int64_t)finding->count;
	if (!finding->evidence.count ||
	    (finding->outcome != RDT_OUTCOME_RECOVERED && finding->outcome != RDT_OUTCOME_GAVE_UP))
		return;
	/* The line that ends a finding is the last that it quotes. */
	struct rdt_place last = finding->evidence.at[finding->evidence.count - 1]->at;
	struct rdt_moment end = *moment;

	if (!last.line || (last.source == finding->at.source && last.line == finding->at.line))
		return;
	end.at = place_in(boot, last);
	end.kind = finding->outcome == RDT_OUTCOME_RECOVERED ? RDT_MOMENT_RECOVERED
	                                                     : RDT_MOMENT_GAVE_UP;
	end.count = RDT_UNKNOWN;
	if (finding->at.time_us != RDT_UNKNOWN && last.time_us >= finding->at.time_us)
		end.duration_us = last.time_us - finding->at.time_us;
	rdt_vec_push(reader->show->heap, &reader->moments, end);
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
			return RDT_ORDER(keys[i][0], keys[i][1]);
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
		const struct rdt_endpoint_row *end = moment->end;

		if (end) {
			const uintptr_t key[] = { (uintptr_t)moment->at.boot,
				                  (uintptr_t)end->transport, end->active,
				                  (uintptr_t)end->controller };

			if (joins_burst(rdt_map_get(&latest, RDT_BYTES(key)), moment))
				continue;
			rdt_map_put(&latest, RDT_BYTES(key), &moments->at[kept]);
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
	const struct rdt_endpoint_row *end = burst->end;
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%" PRId64 " %s queue%s", burst->count,
	               rdt_show_label(end->transport_label), burst->count == 1 ? "" : "s");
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
	struct rdt_finding_rows findings = rdt_read_findings(show->heap, show->model);

	read_boots_and_tests(&reader);
	read_controllers(&reader);
	read_queues(&reader);
	rdt_vec_each(row, &findings)
		if (!row->finding.withdrawn && (show->all || row->finding.severity != RDT_INFO))
			add_finding(&reader, &row->finding, rdt_show_boot(show, row->scope_id));
	rdt_vec_sort(&reader.moments, in_order);
	fold_bursts(&reader);
	rdt_vec_each(moment, &reader.moments)
		if (moment->end)
			moment->text = burst_text(show->heap, moment);
	return reader.moments;
}
