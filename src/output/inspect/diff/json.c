/* Writes a comparison as JSON. */
#include "output/writer/json.h"
#include "output/inspect/diff/diff.h"

static const char *const run_keys[RDT_RUN_COUNT] = { "good", "bad" };

static void put_place(struct rdt_json *json, const struct rdt_diff *diff, enum rdt_run run,
                      struct rdt_diff_place at)
{
	const char *source = rdt_diff_source(diff, run, at);

	rdt_json_text(json, "source", source);
	rdt_json_number(json, "line", source ? at.line : RDT_UNKNOWN);
}

static void put_faults(struct rdt_json *json, const struct rdt_diff *diff, const char *key,
                       const struct rdt_diff_faults *faults, enum rdt_run run)
{
	rdt_json_each(fault, faults, json, key) {
		rdt_json_text(json, "rule", fault->finding->rule);
		rdt_json_text(json, "severity", rdt_severity_names[fault->finding->severity]);
		rdt_json_text(json, "title", fault->finding->title);
		rdt_json_text(json, "subject", fault->finding->subject);
		rdt_json_fingerprint(json, "fingerprint", fault->finding->fingerprint);
		rdt_json_number(json, "count", fault->count);
		put_place(json, diff, run, RDT_DIFF_PLACE(fault->finding->at));
		if (fault->good_count) {
			rdt_json_number(json, "good_count", fault->good_count);
			rdt_json_text(json, "good_severity",
			              rdt_severity_names[fault->good_severity]);
			rdt_json_texts(json, "new_subjects", &fault->new_subjects);
		}
	}
}

/* Each run gets an object with its place and its value, or null if it lacks the connections. */
static void put_queues(struct rdt_json *json, const struct rdt_diff *diff,
                       const struct rdt_diff_queues *queues, const char *key, struct rdt_value good,
                       struct rdt_value bad)
{
	rdt_json_text(json, "transport", queues->transport);
	rdt_json_text(json, "side", queues->side);
	rdt_json_text(json, "controller", queues->controller);
	rdt_json_array(json, "qids");
	rdt_vec_each(qid, &queues->qids)
		rdt_json_number(json, NULL, *qid);
	rdt_json_close(json);
	rdt_json_number(json, "connections", queues->connections);
	for (enum rdt_run run = RDT_GOOD; run < RDT_RUN_COUNT; run++) {
		if (!queues->at[run].source) {
			rdt_json_text(json, run_keys[run], NULL);
			continue;
		}
		rdt_json_object(json, run_keys[run]);
		put_place(json, diff, run, queues->at[run]);
		rdt_json_value(json, key, run == RDT_GOOD ? good : bad);
		rdt_json_close(json);
	}
}

static void put_connections(struct rdt_json *json, const struct rdt_diff *diff)
{
	rdt_json_each(departure, &diff->departures, json, "departures") {
		put_queues(json, diff, &departure->queues, "next",
		           rdt_text_or_null(departure->next[RDT_GOOD]),
		           rdt_text_or_null(departure->next[RDT_BAD]));
		rdt_json_ordinal(json, "step", (uint64_t)departure->step);
		rdt_json_text(json, "after", departure->after);
	}
	rdt_json_each(timing, &diff->timings, json, "connect_times") {
		put_queues(json, diff, &timing->queues, "connect_us",
		           rdt_int_or_null(timing->connect_us[RDT_GOOD]),
		           rdt_int_or_null(timing->connect_us[RDT_BAD]));
	}
}

static void put_registers(struct rdt_json *json, const struct rdt_diff *diff)
{
	rdt_json_each(change, &diff->registers, json, "registers") {
		rdt_json_text(json, "name", change->name);
		rdt_json_number(json, "address", change->address);
		rdt_json_number(json, "queue", change->queue);
		for (int run = 0; run < RDT_RUN_COUNT; run++)
			rdt_json_texts(json, run_keys[run], &change->values[run]);
		rdt_json_texts(json, "fields", &change->fields);
		put_place(json, diff, RDT_BAD, change->at);
	}
}

static void put_moved(struct rdt_json *json, const struct rdt_diff *diff)
{
	static const char *const counted[] = { NULL, "errors", "drops", "traffic" };

	rdt_json_each(moved, &diff->moved, json, "register_counters") {
		rdt_json_text(json, "host", moved->at.host);
		rdt_json_text(json, "map", moved->map);
		rdt_json_text(json, "name", moved->name);
		rdt_json_text(json, "of", counted[moved->counter->counting.of]);
		rdt_json_bool(json, "error", rdt_diff_is_risen_error(moved));
		rdt_json_number(json, "good", moved->first);
		rdt_json_number(json, "bad", moved->last);
		rdt_json_number(json, "rise", moved->fell ? RDT_UNKNOWN : (int64_t)moved->rise);
		rdt_json_bool(json, "wrapped", moved->wrapped);
		put_place(json, diff, RDT_BAD, RDT_DIFF_PLACE(moved->at));
	}
}

/* Each run gets an object with its place and the readings, or null if it lacks the object. */
static void put_change(struct rdt_json *json, const struct rdt_diff *diff,
                       const struct rdt_diff_change *change)
{
	rdt_json_text(json, "host", change->id.host);
	rdt_json_text(json, "object", change->object);
	rdt_json_text(json, "name", change->id.device);
	for (enum rdt_run run = RDT_GOOD; run < RDT_RUN_COUNT; run++) {
		if (!change->in[run]) {
			rdt_json_text(json, run_keys[run], NULL);
			continue;
		}
		rdt_json_object(json, run_keys[run]);
		put_place(json, diff, run, change->in[run]->at);
		rdt_json_object(json, "readings");
		rdt_vec_each(name, &change->readings)
			rdt_json_value(json, *name, rdt_fields_get(change->in[run]->fields, *name));
		rdt_json_close(json);
		rdt_json_close(json);
	}
}

static void put_state(struct rdt_json *json, const struct rdt_diff *diff)
{
	rdt_json_each(change, &diff->changes, json, "state")
		put_change(json, diff, change);
	rdt_json_each(counter, &diff->counters, json, "counters") {
		rdt_json_text(json, "host", counter->id.host);
		rdt_json_text(json, "dev", counter->id.device);
		rdt_json_number(json, "port", counter->id.port);
		rdt_json_text(json, "name", counter->bad->name);
		rdt_json_bool(json, "error", counter->bad->is_error);
		rdt_json_number(json, "good", counter->bad->value - counter->rise);
		rdt_json_number(json, "bad", counter->bad->value);
		rdt_json_number(json, "rise", counter->rise);
		put_place(json, diff, RDT_BAD, RDT_DIFF_PLACE(counter->bad->at));
	}
}

static void put_messages(struct rdt_json *json, const struct rdt_diff *diff)
{
	rdt_json_each(message, &diff->messages, json, "messages") {
		rdt_json_text(json, "shape", message->shape);
		rdt_json_number(json, "count", message->count);
		put_place(json, diff, RDT_BAD, message->at);
	}
}

void rdt_diff_print_json(const struct rdt_diff *diff, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(diff->heap, RDT_JSON_DOCUMENT, out);

	rdt_json_number(json, "format", 1);
	rdt_json_text(json, "answer", rdt_diff_answer(diff));
	rdt_json_number(json, "new_faults", (int64_t)rdt_diff_new_faults(diff));
	for (int run = 0; run < RDT_RUN_COUNT; run++)
		rdt_json_text(json, run_keys[run], diff->runs[run].path);
	put_faults(json, diff, "new", &diff->fresh, RDT_BAD);
	put_faults(json, diff, "worse", &diff->worse, RDT_BAD);
	put_faults(json, diff, "gone", &diff->gone, RDT_GOOD);
	put_connections(json, diff);
	put_registers(json, diff);
	put_moved(json, diff);
	put_state(json, diff);
	put_messages(json, diff);
	rdt_json_texts(json, "notes", &diff->notes);
	rdt_json_end(json);
}
