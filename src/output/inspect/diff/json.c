/* Writes a comparison as JSON. */
#include "output/writer/json.h"
#include "output/inspect/diff/diff.h"

struct writer {
	const struct rdt_diff *diff;
	struct rdt_json json;
};

static const char *const run_keys[RDT_RUN_COUNT] = { "good", "bad" };

static json_t *new_list(struct writer *writer, const char *key)
{
	return rdt_json_set(&writer->json, writer->json.root, key, json_array());
}

static void set_place(struct writer *writer, json_t *object, enum rdt_run run,
                      struct rdt_diff_place at)
{
	const char *source = rdt_diff_source(writer->diff, run, at);

	rdt_json_text(&writer->json, object, "source", source);
	rdt_json_number(&writer->json, object, "line", source ? at.line : RDT_UNKNOWN);
}

static void add_faults(struct writer *writer, const char *key, const struct rdt_diff_faults *faults,
                       enum rdt_run run)
{
	struct rdt_json *json = &writer->json;
	json_t *list = new_list(writer, key);

	rdt_vec_each(fault, faults) {
		json_t *object = rdt_json_append(json, list, json_object());

		rdt_json_text(json, object, "rule", fault->rule);
		rdt_json_text(json, object, "severity", rdt_severity_names[fault->severity]);
		rdt_json_text(json, object, "title", fault->title);
		rdt_json_text(json, object, "subject", fault->subject);
		rdt_json_text(json, object, "fingerprint", fault->fingerprint);
		rdt_json_number(json, object, "count", fault->count);
		set_place(writer, object, run, fault->at);
		if (!fault->good_count)
			continue;
		rdt_json_number(json, object, "good_count", fault->good_count);
		rdt_json_text(json, object, "good_severity",
		              rdt_severity_names[fault->good_severity]);
		rdt_json_texts(json, object, "new_subjects", &fault->new_subjects);
	}
}

/* Each run gets an object with its place, or null if it lacks the connections. */
static json_t *add_queues(struct writer *writer, json_t *list, const struct rdt_diff_queues *queues)
{
	struct rdt_json *json = &writer->json;
	json_t *object = rdt_json_append(json, list, json_object());

	rdt_json_text(json, object, "transport", queues->transport);
	rdt_json_text(json, object, "side", queues->side);
	rdt_json_text(json, object, "controller", queues->controller);
	json_t *qids = rdt_json_set(json, object, "qids", json_array());

	rdt_vec_each(qid, &queues->qids)
		rdt_json_append(json, qids, json_integer(*qid));
	rdt_json_number(json, object, "connections", queues->connections);
	for (enum rdt_run run = RDT_GOOD; run < RDT_RUN_COUNT; run++) {
		if (queues->at[run].source)
			set_place(writer, rdt_json_set(json, object, run_keys[run], json_object()),
			          run, queues->at[run]);
		else
			rdt_json_text(json, object, run_keys[run], NULL);
	}
	return object;
}

static void add_connections(struct writer *writer)
{
	struct rdt_json *json = &writer->json;
	json_t *list = new_list(writer, "departures");

	rdt_vec_each(departure, &writer->diff->departures) {
		json_t *object = add_queues(writer, list, &departure->queues);

		rdt_json_ordinal(json, object, "step", (uint64_t)departure->step);
		rdt_json_text(json, object, "after", departure->after);
		for (int run = 0; run < RDT_RUN_COUNT; run++)
			if (departure->queues.at[run].source)
				rdt_json_text(json, json_object_get(object, run_keys[run]), "next",
				              departure->next[run]);
	}
	list = new_list(writer, "connect_times");
	rdt_vec_each(timing, &writer->diff->timings) {
		json_t *object = add_queues(writer, list, &timing->queues);

		for (int run = 0; run < RDT_RUN_COUNT; run++)
			if (timing->queues.at[run].source)
				rdt_json_number(json, json_object_get(object, run_keys[run]),
				                "connect_us", timing->connect_us[run]);
	}
}

static void add_registers(struct writer *writer)
{
	struct rdt_json *json = &writer->json;
	json_t *list = new_list(writer, "registers");

	rdt_vec_each(change, &writer->diff->registers) {
		json_t *object = rdt_json_append(json, list, json_object());

		rdt_json_text(json, object, "name", change->name);
		rdt_json_number(json, object, "address", change->address);
		rdt_json_number(json, object, "queue", change->queue);
		for (int run = 0; run < RDT_RUN_COUNT; run++)
			rdt_json_texts(json, object, run_keys[run], &change->values[run]);
		rdt_json_texts(json, object, "fields", &change->fields);
		set_place(writer, object, RDT_BAD, change->at);
	}
}

static void add_messages(struct writer *writer)
{
	json_t *list = new_list(writer, "messages");

	rdt_vec_each(message, &writer->diff->messages) {
		json_t *object = rdt_json_append(&writer->json, list, json_object());

		rdt_json_text(&writer->json, object, "shape", message->shape);
		rdt_json_number(&writer->json, object, "count", message->count);
		set_place(writer, object, RDT_BAD, message->at);
	}
}

void rdt_diff_print_json(const struct rdt_diff *diff, FILE *out)
{
	struct writer writer = { diff, rdt_json_begin(diff->heap, NULL) };
	struct rdt_json *json = &writer.json;

	rdt_json_number(json, json->root, "format", 1);
	rdt_json_text(json, json->root, "answer", rdt_diff_answer(diff));
	rdt_json_number(json, json->root, "new_faults", (int64_t)rdt_diff_new_faults(diff));
	for (int run = 0; run < RDT_RUN_COUNT; run++)
		rdt_json_text(json, json->root, run_keys[run], diff->runs[run].path);
	add_faults(&writer, "new", &diff->fresh, RDT_BAD);
	add_faults(&writer, "worse", &diff->worse, RDT_BAD);
	add_faults(&writer, "gone", &diff->gone, RDT_GOOD);
	add_connections(&writer);
	add_registers(&writer);
	add_messages(&writer);
	rdt_json_texts(json, json->root, "notes", &diff->notes);
	rdt_json_end(json, JSON_INDENT(2), out);
}
