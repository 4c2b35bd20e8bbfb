#include "output/report/json.h"

#include "output/writer/json.h"
#include "output/writer/notes.h"

#define FORMAT_VERSION 1

static void set_place(struct rdt_json *writer, json_t *object, const struct rdt_place *at)
{
	rdt_json_text(writer, object, "source", rdt_result_path(writer->result, at->source));
	rdt_json_ordinal(writer, object, "line", at->line);
}

static void fill_evidence(struct rdt_json *writer, json_t *array, const struct rdt_finding *finding)
{
	rdt_vec_each(line, &finding->evidence) {
		json_t *object = rdt_json_append(writer, array, json_object());

		set_place(writer, object, &(*line)->at);
		rdt_json_set(writer, object, "text", rdt_json_string(writer, (*line)->text));
	}
}

static void fill_finding(struct rdt_json *writer, json_t *object, const struct rdt_finding *finding)
{
	const struct rdt_scope *scope = finding->scope;

	rdt_json_ordinal(writer, object, "id", finding->id);
	rdt_json_text(writer, object, "rule", finding->rule);
	rdt_json_text(writer, object, "severity", rdt_severity_names[finding->severity]);
	rdt_json_text(writer, object, "title", finding->title);
	rdt_json_text(writer, object, "subject", finding->subject);
	set_place(writer, object, &finding->at);
	rdt_json_text(writer, object, "host", scope ? scope->host : NULL);
	rdt_json_ordinal(writer, object, "boot", scope ? scope->boot : 0);
	rdt_json_number(writer, object, "time_us", finding->at.time_us);
	rdt_json_text(writer, object, "test", finding->at.test);
	rdt_json_text(writer, object, "began_in_test", finding->began_in_test);
	rdt_json_number(writer, object, "count", (int64_t)finding->count);
	rdt_json_fingerprint(writer, object, "fingerprint", finding->fingerprint);
	rdt_json_fields(writer, rdt_json_set(writer, object, "fields", json_object()),
	                finding->fields);
	rdt_json_ordinal(writer, object, "incident", finding->incident ? finding->incident->id : 0);
	rdt_json_ordinal(writer, object, "follows", finding->follows ? finding->follows->id : 0);
	rdt_json_text(writer, object, "relation", finding->relation);
	rdt_json_set(writer, object, "inferred", json_boolean(finding->inferred));
	rdt_json_text(writer, object, "outcome", rdt_outcome_names[finding->outcome]);
	rdt_json_text(writer, object, "state", finding->withdrawn ? "withdrawn" : "open");
	rdt_json_text(writer, object, "points_to", finding->points_to);
	fill_evidence(writer, rdt_json_set(writer, object, "evidence", json_array()), finding);
	rdt_json_text(writer, object, "explanation", finding->explanation);
	rdt_json_texts(writer, object, "next", &finding->next);
}

static void fill_incident(struct rdt_json *writer, json_t *object,
                          const struct rdt_incident *incident)
{
	rdt_json_ordinal(writer, object, "id", incident->id);
	rdt_json_text(writer, object, "severity", rdt_severity_names[incident->severity]);
	rdt_json_text(writer, object, "title", incident->title);
	rdt_json_set(writer, object, "rdma", json_boolean(incident->rdma));
	rdt_json_text(writer, object, "outcome", rdt_outcome_names[incident->outcome]);
	rdt_json_number(writer, object, "duration_us", incident->duration_us);
	rdt_json_text(writer, object, "points_to", incident->cause->points_to);
	rdt_json_ordinal(writer, object, "cause", incident->cause->id);
	json_t *ids = rdt_json_set(writer, object, "findings", json_array());

	rdt_vec_each(finding, &incident->findings)
		rdt_json_append(writer, ids, json_integer((*finding)->id));
}

static void fill_standing(struct rdt_json *writer, json_t *object, const struct rdt_ruling *ruling)
{
	rdt_json_text(writer, object, "standing", rdt_standing_names[ruling->standing]);
	rdt_json_text(writer, object, "waived_for", ruling->waiver ? ruling->waiver->reason : NULL);
}

static void fill_tests(struct rdt_json *writer, json_t *array,
                       const struct rdt_judgement *judgement)
{
	rdt_vec_each(item, &judgement->cases) {
		if (!item->test)
			continue;
		json_t *object = rdt_json_append(writer, array, json_object());

		rdt_json_text(writer, object, "name", item->name);
		rdt_json_text(writer, object, "host", item->host);
		set_place(writer, object, &item->test->at);
		rdt_json_ordinal(writer, object, "runs", item->test->runs);
		rdt_json_text(writer, object, "verdict", rdt_gate_names[item->verdict]);
		json_t *ids = rdt_json_set(writer, object, "findings", json_array());

		rdt_vec_each(finding, &item->findings)
			rdt_json_append(writer, ids, json_integer((*finding)->id));
	}
}

static void fill_gate(struct rdt_json *writer, json_t *object,
                      const struct rdt_judgement *judgement)
{
	rdt_json_text(writer, object, "verdict", rdt_gate_names[judgement->verdict]);
	rdt_json_text(writer, object, "reason", judgement->reason);
	rdt_json_text(writer, object, "fail_on", rdt_severity_names[judgement->policy->fail_on]);
	rdt_json_texts(writer, object, "missing", &judgement->missing);
	json_t *array = rdt_json_set(writer, object, "waivers", json_array());

	rdt_vec_each(use, &judgement->waivers) {
		json_t *item = rdt_json_append(writer, array, json_object());

		rdt_json_text(writer, item, "place", use->waiver->place);
		rdt_json_text(writer, item, "reason", use->waiver->reason);
		rdt_json_text(writer, item, "state", rdt_waiver_state_names[use->state]);
		rdt_json_number(writer, item, "count", (int64_t)use->count);
	}
	array = rdt_json_set(writer, object, "gone", json_array());
	rdt_vec_each(known, &judgement->gone) {
		json_t *item = rdt_json_append(writer, array, json_object());

		rdt_json_text(writer, item, "rule", (*known)->rule);
		rdt_json_text(writer, item, "severity", rdt_severity_names[(*known)->severity]);
		rdt_json_text(writer, item, "title", (*known)->title);
		rdt_json_fingerprint(writer, item, "fingerprint", (*known)->fingerprint);
	}
}

static void fill_unknown(struct rdt_json *writer, json_t *object)
{
	json_t *array = rdt_json_set(writer, object, "unread", json_array());

	rdt_vec_each(file, &writer->result->notes->unread) {
		json_t *item = rdt_json_append(writer, array, json_object());

		rdt_json_text(writer, item, "path", file->path);
		rdt_json_text(writer, item, "why", file->why);
	}
	array = rdt_json_set(writer, object, "unexplained", json_array());
	rdt_vec_each(each, &writer->result->unexplained) {
		json_t *item = rdt_json_append(writer, array, json_object());

		set_place(writer, item, &(*each)->line.at);
		rdt_json_set(writer, item, "text", rdt_json_string(writer, (*each)->line.text));
		rdt_json_number(writer, item, "count", (int64_t)(*each)->count);
	}
}

static void fill_report(struct rdt_json *writer, json_t *object,
                        const struct rdt_report_options *options)
{
	const struct rdt_result *result = writer->result;
	struct rdt_names notes = rdt_notes_text(writer->heap, result->notes);

	rdt_json_number(writer, object, "format", FORMAT_VERSION);
	rdt_json_text(writer, object, "verdict", rdt_verdict_names[result->verdict]);
	json_t *array = rdt_json_set(writer, object, "sources", json_array());

	rdt_vec_each(source, result->sources) {
		json_t *item = rdt_json_append(writer, array, json_object());

		rdt_json_text(writer, item, "path", (*source)->path);
		rdt_json_number(writer, item, "lines", (int64_t)(*source)->lines);
	}
	rdt_json_texts(writer, object, "notes", &notes);
	array = rdt_json_set(writer, object, "incidents", json_array());
	rdt_vec_each(incident, &result->incidents)
		fill_incident(writer, rdt_json_append(writer, array, json_object()), *incident);
	array = rdt_json_set(writer, object, "findings", json_array());
	rdt_vec_each(finding, &result->findings) {
		json_t *item = rdt_json_append(writer, array, json_object());

		fill_finding(writer, item, *finding);
		if (options->judgement)
			fill_standing(writer, item, &options->judgement->rulings[(*finding)->id]);
	}
	fill_unknown(writer, object);
	array = rdt_json_set(writer, object, "tests", json_array());
	if (result->tests->count)
		fill_tests(writer, array, rdt_report_judgement(writer->heap, result, options));
	if (result->fleet)
		rdt_json_fleet(writer, result->fleet);
	if (options->judgement)
		fill_gate(writer, rdt_json_set(writer, object, "gate", json_object()),
		          options->judgement);
}

void rdt_report_json(struct rdt_heap *heap, const struct rdt_result *result,
                     const struct rdt_report_options *options, FILE *out)
{
	struct rdt_json writer = rdt_json_begin(heap, result);

	fill_report(&writer, writer.root, options);
	rdt_json_end(&writer, JSON_INDENT(2), out);
}

void rdt_report_json_finding(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_finding *finding, FILE *out)
{
	struct rdt_json writer = rdt_json_begin(heap, result);

	fill_finding(&writer, writer.root, finding);
	rdt_json_end(&writer, JSON_COMPACT, out);
}
