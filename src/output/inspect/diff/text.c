/* Writes a comparison for people. */
#include "output/inspect/diff/diff.h"
#include "output/report/phrases.h"
#include "output/writer/page.h"

#include <inttypes.h>

#define MAX_ENTRIES 15
#define MAX_LISTED 8

struct writer {
	const struct rdt_diff *diff;
	struct rdt_heap *heap;
	struct rdt_page page;
	size_t shown; /* entries under the current heading */
};

static void add_count(struct rdt_heap *heap, struct rdt_names *parts, size_t count,
                      const char *noun, const char *rest)
{
	if (count)
		rdt_names_printf(heap, parts, "%s%s", rdt_count_text(heap, count, noun), rest);
}

static const char *rise_text(struct rdt_heap *heap, const struct rdt_diff_counter *counter)
{
	return rdt_format(heap, "%s of %s rose by %s", counter->bad->name,
	                  rdt_port_full_name(heap, &counter->id),
	                  rdt_count_text(heap, (uint64_t)counter->rise, NULL));
}

static const char *moved_text(struct rdt_heap *heap, const struct rdt_counter_history *moved)
{
	const char *text = rdt_format(heap, "%s%s%s %s", moved->at.host ? moved->at.host : "",
	                              moved->at.host ? " " : "", moved->map,
	                              rdt_counter_history_text(heap, moved));

	return moved->counter->counting.clear_on_read
	               ? rdt_format(heap, "%s; by %" PRIu64 " in GOOD", text,
	                            (uint64_t)moved->first)
	               : text;
}

static const char *chief_rise(const struct rdt_diff *diff)
{
	rdt_vec_each(moved, &diff->moved)
		if (!diff->risen_errors && rdt_diff_is_risen_error(moved))
			return moved_text(diff->heap, moved);
	return rise_text(diff->heap, diff->counters.at);
}

const char *rdt_diff_answer(const struct rdt_diff *diff)
{
	struct rdt_heap *heap = diff->heap;
	const char *bad = diff->runs[RDT_BAD].path;
	size_t faults = rdt_diff_new_faults(diff);
	const char *faultless =
		diff->runs[RDT_BAD].unknown
			? "verdict unknown, as it was not understood or not read whole"
			: "no new faults";
	struct rdt_names parts = { 0 };
	size_t errors = diff->risen_errors + diff->risen_register_errors;
	const char *risen = rdt_count_text(heap, errors, "error counter");

	if (errors && !faults)
		return rdt_format(heap, "%s: %s%s", bad,
		                  errors > 1 ? rdt_format(heap, "%s rose; chiefly, ", risen) : "",
		                  chief_rise(diff));
	if (faults)
		return rdt_format(heap, "%s: %s%s%s: %s", bad,
		                  errors ? rdt_format(heap, "%s rose; ", risen) : "",
		                  rdt_count_text(heap, faults, "new finding"),
		                  faults > 1 ? ", chiefly" : "",
		                  rdt_phrase_title(heap, diff->fresh.at->finding));
	add_count(heap, &parts, diff->worse.count, "known fault", " worse");
	add_count(heap, &parts, diff->gone.count, "finding", " gone");
	add_count(heap, &parts, diff->fresh.count, "new info finding", "");
	add_count(heap, &parts, diff->departures.count, "departure", " in connections");
	add_count(heap, &parts, diff->timings.count, "connect time", " moved");
	add_count(heap, &parts, diff->registers.count, "register", " changed");
	add_count(heap, &parts, diff->moved.count, "register counter", " moved");
	add_count(heap, &parts, diff->changes.count, "change", " of state");
	add_count(heap, &parts, diff->counters.count, "counter", " rose (no error counter)");
	add_count(heap, &parts, diff->messages.count, "new message", "");
	if (!parts.count)
		return rdt_format(heap, "%s: %s, and no differences found from %s", bad, faultless,
		                  diff->runs[RDT_GOOD].path);
	return rdt_format(heap, "%s: %s; %s", bad, faultless,
	                  rdt_list_text(heap, &parts, MAX_LISTED));
}

static const char *place(const struct writer *writer, enum rdt_run run, struct rdt_diff_place at)
{
	const char *path = rdt_diff_source(writer->diff, run, at);
	struct rdt_str member = rdt_str_of(path);

	if (!path)
		return NULL;
	if (writer->diff->runs[run].sources.count == 1)
		path = rdt_run_names[run];
	else if (rdt_str_take(&member, writer->diff->runs[run].path) && rdt_str_starts(member, ":"))
		path = rdt_format(writer->heap, "%s%s", rdt_run_names[run], member.ptr);
	return rdt_phrase_place(writer->heap, path, (uint64_t)at.line);
}

static void put(const struct writer *writer, const char *lead, const char *text, const char *tail)
{
	RDT_PARAGRAPH(&writer->page, .lead = lead, .text = text, .tail = tail);
}

/* Call it before each of a section's `count` entries. False once enough have been shown. */
static bool next_entry(struct writer *writer, const char *heading, size_t count)
{
	if (!writer->shown) {
		rdt_page_blank(&writer->page);
		put(writer, NULL, heading, NULL);
	}
	bool room = ++writer->shown <= MAX_ENTRIES;

	if (writer->shown == MAX_ENTRIES + 1)
		rdt_page_printf(&writer->page, "  ", "and %zu more; --format json has them all",
		                count - MAX_ENTRIES);
	if (writer->shown == count)
		writer->shown = 0;
	return room;
}

static const char *against_good(struct rdt_heap *heap, const struct rdt_diff_fault *fault)
{
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%s, %s", fault->finding->rule,
	               rdt_count_text(heap, (uint64_t)fault->count, "time"));
	if (fault->good_count && fault->good_severity == fault->finding->severity)
		rdt_buf_printf(&text, " (%" PRId64 " in GOOD)", fault->good_count);
	else if (fault->good_count)
		rdt_buf_printf(&text, " (%" PRId64 " in GOOD, as %s)", fault->good_count,
		               rdt_severity_names[fault->good_severity]);
	if (fault->new_subjects.count)
		rdt_buf_printf(&text, "; now also on %s",
		               rdt_list_text(heap, &fault->new_subjects, MAX_LISTED));
	return rdt_buf_cstr(&text);
}

static void print_faults(struct writer *writer, const char *heading,
                         const struct rdt_diff_faults *faults, enum rdt_run run)
{
	rdt_vec_each(fault, faults) {
		if (!next_entry(writer, heading, faults->count))
			continue;
		put(writer,
		    rdt_format(writer->heap, "  %-10s",
		               rdt_severity_names[fault->finding->severity]),
		    rdt_phrase_title(writer->heap, fault->finding),
		    place(writer, run, RDT_DIFF_PLACE(fault->finding->at)));
		put(writer, "            ", against_good(writer->heap, fault), NULL);
	}
}

/* Such as "NVMe nvme0 queues 1-16, 18". */
static const char *queues_text(struct rdt_heap *heap, const struct rdt_diff_queues *queues)
{
	struct rdt_names ranges = { 0 };
	struct rdt_buf text = { .heap = heap };
	const int64_t *qids = queues->qids.at;

	for (size_t first = 0, last = 0; first < queues->qids.count; first = ++last) {
		while (last + 1 < queues->qids.count && qids[last + 1] - 1 == qids[last])
			last++;
		rdt_vec_push(heap, &ranges,
		             first == last ? rdt_format(heap, "%" PRId64, qids[first])
		                           : rdt_format(heap, "%" PRId64 "-%" PRId64, qids[first],
		                                        qids[last]));
	}
	rdt_buf_puts(&text, queues->label);
	if (queues->controller)
		rdt_buf_printf(&text, " %s%s",
		               rdt_is_digit(*queues->controller) ? "controller " : "",
		               queues->controller);
	if (ranges.count)
		rdt_buf_printf(&text, " queue%s %s", queues->qids.count > 1 ? "s" : "",
		               rdt_list_text(heap, &ranges, MAX_LISTED));
	if ((size_t)queues->connections != queues->qids.count)
		rdt_buf_printf(&text, " (%s)",
		               rdt_count_text(heap, (uint64_t)queues->connections, "connection"));
	return rdt_buf_cstr(&text);
}

static void print_departure(const struct writer *writer, const struct rdt_diff_departure *departure)
{
	struct rdt_heap *heap = writer->heap;
	const struct rdt_diff_queues *queues = &departure->queues;
	enum rdt_run only = queues->at[RDT_BAD].source ? RDT_BAD : RDT_GOOD;

	if (!departure->step) {
		put(writer, "  ",
		    rdt_format(heap, "%s: connects that only %s has", queues_text(heap, queues),
		               rdt_run_names[only]),
		    place(writer, only, queues->at[only]));
		return;
	}
	rdt_page_printf(&writer->page, "  ", "%s, %s side, at step %" PRId64 "%s%s",
	                queues_text(heap, queues), queues->side, departure->step,
	                departure->after ? ", after " : "",
	                departure->after ? departure->after : "");
	for (enum rdt_run run = RDT_GOOD; run < RDT_RUN_COUNT; run++)
		put(writer, rdt_format(heap, "    %-6s", rdt_run_names[run]),
		    departure->next[run] ? departure->next[run] : "nothing more is logged",
		    place(writer, run, queues->at[run]));
}

static void print_timing(const struct writer *writer, const struct rdt_diff_timing *timing)
{
	struct rdt_heap *heap = writer->heap;
	int64_t good = timing->connect_us[RDT_GOOD], bad = timing->connect_us[RDT_BAD];

	put(writer, "  ",
	    rdt_format(heap, "%s: %s%s -> %s, %" PRId64 " times %s",
	               queues_text(heap, &timing->queues),
	               timing->queues.connections > 1 ? "median " : "",
	               rdt_phrase_duration(heap, good), rdt_phrase_duration(heap, bad),
	               bad > good ? bad / good : good / bad, bad > good ? "slower" : "faster"),
	    place(writer, RDT_BAD, timing->queues.at[RDT_BAD]));
}

static void print_register(const struct writer *writer, const struct rdt_diff_register *change)
{
	struct rdt_heap *heap = writer->heap;
	struct rdt_buf text = { .heap = heap };

	rdt_buf_puts(&text, change->name ? change->name : rdt_hex_text(heap, change->address));
	if (change->queue != RDT_UNKNOWN)
		rdt_buf_printf(&text, " of %s %" PRId64, change->queue_key, change->queue);
	rdt_buf_printf(&text, ": %s -> %s",
	               rdt_list_text(heap, &change->values[RDT_GOOD], MAX_LISTED),
	               rdt_list_text(heap, &change->values[RDT_BAD], MAX_LISTED));
	put(writer, "  ", rdt_buf_cstr(&text), place(writer, RDT_BAD, change->at));
	if (change->fields.count)
		put(writer, "    ", rdt_list_text(heap, &change->fields, MAX_LISTED), NULL);
}

static void print_change(const struct writer *writer, const struct rdt_diff_change *change)
{
	const struct rdt_diff_readings *good = change->in[RDT_GOOD], *bad = change->in[RDT_BAD];
	enum rdt_run last = bad ? RDT_BAD : RDT_GOOD;
	const char *machine = rdt_machine_name(writer->heap, &change->id);
	struct rdt_buf text = { .heap = writer->heap };

	if (machine)
		rdt_buf_printf(&text, "%s ", machine);
	rdt_buf_printf(&text, "%s%s%s", change->object, *change->id.device ? " " : "",
	               change->id.device);
	if (!good || !bad)
		rdt_buf_printf(&text, ", only in %s", rdt_run_names[last]);
	rdt_vec_each(name, &change->readings) {
		rdt_buf_printf(&text, "%s %s ", name == change->readings.at ? ":" : ",", *name);
		if (good)
			rdt_value_print(&text, rdt_fields_get(good->fields, *name));
		rdt_buf_puts(&text, good && bad ? " -> " : "");
		if (bad)
			rdt_value_print(&text, rdt_fields_get(bad->fields, *name));
	}
	put(writer, "  ", rdt_buf_cstr(&text), place(writer, last, change->at));
}

static void print_counters(struct writer *writer, const char *heading, size_t first, size_t count)
{
	struct rdt_heap *heap = writer->heap;

	for (size_t i = first; i < first + count; i++) {
		const struct rdt_diff_counter *counter = &writer->diff->counters.at[i];
		const struct rdt_inventory_counter *bad = counter->bad;

		if (next_entry(writer, heading, count))
			put(writer, "  ",
			    rdt_format(heap, "%s: %" PRId64 " -> %" PRId64 "%s",
			               rise_text(heap, counter), bad->value - counter->rise,
			               bad->value, bad->is_stuck ? ", its maximum" : ""),
			    place(writer, RDT_BAD, RDT_DIFF_PLACE(bad->at)));
	}
}

/* A map has few counters, so all are shown. */
static void print_moved(const struct writer *writer, const char *heading, bool traffic)
{
	rdt_vec_each(moved, &writer->diff->moved) {
		if ((moved->counter->counting.of == RDT_COUNTS_TRAFFIC) != traffic)
			continue;
		if (heading) {
			rdt_page_blank(&writer->page);
			put(writer, NULL, heading, NULL);
		}
		heading = NULL;
		put(writer, "  ", moved_text(writer->heap, moved),
		    place(writer, RDT_BAD, RDT_DIFF_PLACE(moved->at)));
	}
}

void rdt_diff_print_text(const struct rdt_diff *diff, FILE *out)
{
	struct writer writer = { diff, diff->heap, { diff->heap, out, false }, 0 };

	/* Never wrapped, so that the first line is the whole answer. */
	rdt_page_line(&writer.page, rdt_diff_answer(diff));
	print_faults(&writer, "New findings", &diff->fresh, RDT_BAD);
	print_faults(&writer, "Known, and worse", &diff->worse, RDT_BAD);
	print_faults(&writer, "Gone", &diff->gone, RDT_GOOD);
	print_counters(&writer, "Error counters, GOOD -> BAD", 0, diff->risen_errors);
	print_moved(&writer, "Errors and drops in registers, GOOD -> BAD", false);
	rdt_vec_each(change, &diff->changes)
		if (next_entry(&writer, "State, GOOD -> BAD", diff->changes.count))
			print_change(&writer, change);
	print_counters(&writer, "Other counters, GOOD -> BAD", diff->risen_errors,
	               diff->counters.count - diff->risen_errors);
	rdt_vec_each(departure, &diff->departures)
		if (next_entry(&writer, "Where connections depart", diff->departures.count))
			print_departure(&writer, departure);
	rdt_vec_each(timing, &diff->timings)
		if (next_entry(&writer, "Connect times, GOOD -> BAD", diff->timings.count))
			print_timing(&writer, timing);
	rdt_vec_each(change, &diff->registers)
		if (next_entry(&writer, "Registers, GOOD -> BAD", diff->registers.count))
			print_register(&writer, change);
	print_moved(&writer, "Other counters in registers, GOOD -> BAD", true);
	rdt_vec_each(message, &diff->messages)
		if (next_entry(&writer, "Messages only in BAD", diff->messages.count))
			put(&writer, rdt_format(diff->heap, "  %5" PRId64 "  ", message->count),
			    message->shape, place(&writer, RDT_BAD, message->at));
	if (diff->notes.count)
		rdt_page_blank(&writer.page);
	rdt_vec_each(note, &diff->notes)
		put(&writer, "Note: ", *note, NULL);
}
