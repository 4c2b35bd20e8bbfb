/* Writes a result into the model, so that a saved database stands without the logs. */
#include "core/lookup.h"
#include "db/model.h"

#include "util/text.h"

struct store {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	struct rdt_table *findings, *evidence;
	struct rdt_buf fields, next, former;
};

static struct rdt_table *emptied(const struct store *store, const char *name)
{
	struct rdt_table *table = rdt_model_table(store->result->model, name);

	rdt_table_clear(table);
	return table;
}

static struct rdt_value count_of(uint64_t count)
{
	return rdt_int((int64_t)count);
}

/* Ids and line numbers start at 1. */
static struct rdt_value unless_zero(uint64_t number)
{
	return number ? count_of(number) : RDT_NO_VALUE;
}

static void store_inputs(const struct store *store)
{
	struct rdt_table *sources = emptied(store, "t_sources");

	rdt_vec_each(each, store->result->sources) {
		const struct rdt_source *source = *each;

		RDT_PUT(sources, rdt_int(source->id), rdt_text_or_null(source->path),
		        count_of(source->lines),
		        rdt_text_or_null(source->digest[0] ? source->digest : NULL),
		        count_of(source->prefixed_lines), count_of(source->lost_lines),
		        count_of(source->cut_lines), count_of(source->unread_lines),
		        rdt_int(rdt_source_is_understood(source)));
	}
	(void)emptied(store, "t_scopes");
	rdt_vec_each(scope, store->result->scopes)
		rdt_model_put_scope(store->result->model, *scope);
}

static void store_tests(const struct store *store)
{
	struct rdt_table *table = emptied(store, "t_tests");

	rdt_vec_each(each, store->result->tests) {
		const struct rdt_test *test = *each;

		RDT_PUT(table, count_of(test->index + 1), rdt_text_or_null(test->name),
		        rdt_text_or_null(test->host), rdt_int(test->at.source),
		        count_of(test->at.line), rdt_int_or_null(test->at.time_us),
		        count_of(test->runs), rdt_int(test->duration_us));
	}
}

static void store_summary(const struct store *store, const struct rdt_names *notes)
{
	struct rdt_table *table = emptied(store, "t_notes");

	for (size_t i = 0; i < notes->count; i++)
		RDT_PUT(table, count_of(i + 1), rdt_text_or_null(notes->at[i]));
	RDT_PUT(emptied(store, "t_analysis"),
	        rdt_text_or_null(rdt_verdict_names[store->result->verdict]),
	        count_of(store->result->events), rdt_text_or_null(RDT_VERSION));
}

static void store_unknown(const struct store *store)
{
	struct rdt_table *table = emptied(store, "t_unread");

	rdt_vec_each(file, &store->result->notes->unread)
		RDT_PUT(table, RDT_NO_VALUE, rdt_text_or_null(file->path),
		        rdt_text_or_null(file->why), rdt_text_or_null(file->host));
	table = emptied(store, "t_unexplained");
	rdt_vec_each(each, &store->result->unexplained)
		RDT_PUT(table, RDT_NO_VALUE, RDT_PLACE_COLUMNS((*each)->scope, (*each)->line.at),
		        rdt_text((*each)->line.text), count_of((*each)->count),
		        rdt_int((*each)->rank), rdt_int((*each)->shape));
}

static void encode_lists(struct store *store, const struct rdt_finding *finding)
{
	store->fields.len = store->next.len = store->former.len = 0;
	rdt_text_json_fields(&store->fields, finding->fields);
	rdt_buf_putc(&store->next, '[');
	for (size_t i = 0; i < finding->next.count; i++) {
		rdt_buf_puts(&store->next, i ? "," : "");
		rdt_text_json(&store->next, rdt_str_of(finding->next.at[i]));
	}
	rdt_buf_putc(&store->next, ']');
	rdt_buf_putc(&store->former, '[');
	for (size_t i = 0; i < finding->former_fingerprints.count; i++)
		rdt_buf_printf(&store->former, "%s\"" RDT_FINGERPRINT "\"", i ? "," : "",
		               finding->former_fingerprints.at[i]);
	rdt_buf_putc(&store->former, ']');
}

/* `position` is its place in its incident, or 0. */
static void store_finding(struct store *store, const struct rdt_finding *finding, size_t position)
{
	char *fingerprint = rdt_format(store->heap, RDT_FINGERPRINT, finding->fingerprint);

	encode_lists(store, finding);
	RDT_PUT(store->findings, rdt_int(finding->id),
	        unless_zero(finding->scope ? finding->scope->id : 0),
	        unless_zero(finding->at.source), unless_zero(finding->at.line),
	        rdt_int_or_null(finding->at.time_us), rdt_text_or_null(finding->rule),
	        rdt_text_or_null(rdt_severity_names[finding->severity]),
	        rdt_text_or_null(finding->title), rdt_text_or_null(finding->subject),
	        rdt_text_or_null(finding->at.test), count_of(finding->count),
	        rdt_text_or_null(fingerprint), rdt_text(rdt_buf_str(&store->former)),
	        rdt_text(rdt_buf_str(&store->fields)),
	        rdt_text_or_null(rdt_outcome_names[finding->outcome]),
	        rdt_text_or_null(finding->withdrawn ? "withdrawn" : "open"),
	        rdt_text_or_null(finding->explanation), rdt_text(rdt_buf_str(&store->next)),
	        rdt_text_or_null(finding->points_to), rdt_int(finding->rdma),
	        unless_zero(finding->incident ? finding->incident->id : 0), unless_zero(position),
	        unless_zero(finding->follows ? finding->follows->id : 0),
	        rdt_text_or_null(finding->relation), rdt_int(finding->inferred),
	        rdt_text_or_null(finding->began_in_test), rdt_int(finding->mixed),
	        rdt_int(finding->outlives_cause));
	rdt_free(fingerprint);
	for (size_t i = 0; i < finding->evidence.count; i++) {
		const struct rdt_line *line = finding->evidence.at[i];

		RDT_PUT(store->evidence, rdt_int(finding->id), count_of(i + 1),
		        unless_zero(line->at.source), unless_zero(line->at.line),
		        rdt_int_or_null(line->at.time_us), rdt_text(line->text));
	}
}

static void store_incidents(struct store *store)
{
	struct rdt_table *table = emptied(store, "t_incidents");

	for (size_t rank = 0; rank < store->result->incidents.count; rank++) {
		const struct rdt_incident *incident = store->result->incidents.at[rank];

		RDT_PUT(table, rdt_int(incident->id), count_of(rank + 1),
		        rdt_text_or_null(rdt_severity_names[incident->severity]),
		        rdt_text_or_null(incident->title), rdt_int(incident->rdma),
		        rdt_text_or_null(rdt_outcome_names[incident->outcome]),
		        rdt_int(incident->cause->id), rdt_int_or_null(incident->duration_us));
		for (size_t i = 0; i < incident->findings.count; i++)
			store_finding(store, incident->findings.at[i], i + 1);
	}
}

void rdt_result_store(struct rdt_heap *heap, const struct rdt_result *result,
                      const struct rdt_names *notes)
{
	struct store store = { .heap = rdt_heap_child(heap), .result = result };

	store.fields.heap = store.next.heap = store.former.heap = store.heap;
	store.findings = emptied(&store, "t_findings");
	store.evidence = emptied(&store, "t_evidence");
	store_inputs(&store);
	store_tests(&store);
	store_summary(&store, notes);
	store_unknown(&store);
	store_incidents(&store);
	rdt_vec_each(finding, &result->findings) {
		if (!(*finding)->incident)
			store_finding(&store, *finding, 0);
	}
	rdt_heap_free(store.heap);
}
