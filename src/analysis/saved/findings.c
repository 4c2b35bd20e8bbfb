/* Brings a database's findings and incidents back. */
#include "analysis/saved/saved.h"
#include "triage/gate/waivers.h"
#include "triage/triage.h"
#include "util/shell.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

/* In the order of FINDINGS_SQL. */
enum column {
	ID,
	SCOPE,
	SOURCE,
	LINE,
	TIME,
	RULE,
	SEVERITY,
	TITLE,
	SUBJECT,
	TEST,
	COUNT,
	FINGERPRINT,
	FORMER,
	FIELDS,
	OUTCOME,
	EXPLANATION,
	NEXT,
	POINTS_TO,
	RDMA,
	RELATION,
	INFERRED,
	BEGAN_IN,
	MIXED,
	OUTLIVES_CAUSE,
};

#define FINDINGS_SQL                                                                               \
	"SELECT id, scope_id, source_id, line, time_us, rule, severity, title, subject, test, "    \
	"count,"                                                                                   \
	" fingerprint, former_fingerprints, fields, outcome, explanation, next, points_to, rdma,"  \
	" relation, inferred, began_in_test, mixed, outlives_cause FROM t_findings ORDER BY id"

static struct rdt_str key_of(const int64_t *id)
{
	return (struct rdt_str){ (const char *)id, sizeof(*id) };
}

static struct rdt_finding *finding_at(const struct rdt_map *by_old_id, struct rdt_query *row,
                                      size_t column)
{
	int64_t id = rdt_saved_number(row, column);

	return rdt_map_get(by_old_id, key_of(&id));
}

static int index_in(const char *const *names, struct rdt_query *row, size_t column)
{
	for (int i = 0; names[i]; i++)
		if (rdt_str_is(rdt_query_value(row, column).text, names[i]))
			return i;
	return 0;
}

static void release(void *json)
{
	json_decref(json);
}

/* Freed with `heap`. NULL if it is no JSON. */
static json_t *parse(struct rdt_heap *heap, struct rdt_str text)
{
	json_error_t error;
	json_t *json = json_loadb(text.ptr, text.len, 0, &error);

	if (!json && json_error_code(&error) == json_error_out_of_memory)
		rdt_raise_nomem(heap);
	rdt_defer(heap, release, json);
	return json;
}

struct rdt_fields *rdt_saved_fields(struct rdt_heap *heap, struct rdt_str json)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_fields *fields = RDT_NEW(heap, struct rdt_fields);
	json_t *object = parse(scratch, json), *value;
	const char *name;

	json_object_foreach(object, name, value)
	{
		struct rdt_value kept =
			json_is_integer(value)
				? rdt_int(json_integer_value(value))
				: rdt_text_or_null(
					  rdt_strdup(heap, rdt_str_of(json_string_value(value))));

		rdt_vec_push(heap, fields,
		             (struct rdt_field){ rdt_strdup(heap, rdt_str_of(name)), kept });
	}
	rdt_heap_free(scratch);
	return fields;
}

/* Version 2 saved its steps with the log's text unquoted. */
static const char *harmless(struct rdt_heap *heap, const struct rdt_fields *fields,
                            const char *step)
{
	rdt_vec_each(field, fields) {
		struct rdt_str value = field->value.text;
		struct rdt_buf quoted = { .heap = heap };
		const char *at;

		if (!rdt_shell_is_active(value) || value.len < 2)
			continue;
		for (; (at = memmem(step, strlen(step), value.ptr, value.len));
		     step = at + value.len) {
			rdt_buf_add(&quoted, (struct rdt_str){ step, (size_t)(at - step) });
			rdt_shell_add(&quoted, 0, value, field->name);
		}
		if (quoted.len) {
			rdt_buf_puts(&quoted, step);
			step = rdt_buf_cstr(&quoted);
		}
	}
	return step;
}

static void read_lists(const struct rdt_saved_file *file, struct rdt_finding *finding,
                       struct rdt_query *row)
{
	struct rdt_heap *heap = file->saved->heap;
	struct rdt_heap *scratch = rdt_heap_child(heap);
	const json_t *next = parse(scratch, rdt_query_value(row, NEXT).text);
	const json_t *former = parse(scratch, rdt_query_value(row, FORMER).text);
	uint64_t fingerprint;

	for (size_t i = 0; i < json_array_size(next); i++)
		rdt_vec_push(
			heap, &finding->next,
			rdt_strdup(heap, rdt_str_of(json_string_value(json_array_get(next, i)))));
	rdt_vec_each(step, &finding->next)
		*step = rdt_model_saved_version(file->model) < 3
		                ? harmless(heap, finding->fields, *step)
		                : *step;
	for (size_t i = 0; i < json_array_size(former); i++)
		if (rdt_fingerprint_parse(rdt_str_of(json_string_value(json_array_get(former, i))),
		                          &fingerprint))
			rdt_vec_push(heap, &finding->former_fingerprints, fingerprint);
	rdt_heap_free(scratch);
}

/* Reports tell tests apart by their names' addresses. */
static const char *test_at(const struct rdt_saved_file *file, const struct rdt_scope *scope,
                           struct rdt_query *row, size_t column)
{
	const char *name = rdt_saved_text(file->heap, row, column);
	struct rdt_buf key = { .heap = file->heap };
	const struct rdt_test *test = rdt_tests_find(file->saved->tests, &key, scope->host, name);

	return test ? test->name : rdt_saved_text(file->saved->heap, row, column);
}

static struct rdt_fields *read_fields(const struct rdt_saved_file *file, struct rdt_query *row)
{
	struct rdt_fields *fields =
		rdt_saved_fields(file->saved->heap, rdt_query_value(row, FIELDS).text);

	rdt_vec_each(field, fields) {
		int64_t id = rdt_value_int(field->value);

		if (!strcmp(field->name, "endpoint") && id > 0 && id < INT64_C(1) << 40)
			field->value = rdt_int(id + file->endpoint_offset);
	}
	return fields;
}

/* NULL if it is a repeat, or its rule is now off or is about to be run again. */
static struct rdt_finding *read_finding(const struct rdt_saved_file *file, struct rdt_query *row)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_heap *heap = saved->heap;
	uint32_t scope_id = rdt_renumber(file->scopes, rdt_saved_number(row, SCOPE));
	const char *id = rdt_strdup(heap, rdt_query_value(row, RULE).text);
	const struct rdt_rule_info *rule = rdt_ruleset_find(saved->rules, id);

	if (!scope_id || (rule && (!rule->enabled || rdt_node_get(rule->node, "sql"))))
		return NULL;
	const struct rdt_scope *scope = saved->scopes->at[scope_id - 1];
	struct rdt_finding *finding = RDT_NEW(heap, struct rdt_finding);

	*finding = (struct rdt_finding){
		.id = (uint32_t)saved->findings.count + 1,
		.rule = id,
		.severity = (enum rdt_severity)index_in(rdt_severity_names, row, SEVERITY),
		.title = rdt_strdup(heap, rdt_query_value(row, TITLE).text),
		.subject = rdt_saved_text(heap, row, SUBJECT),
		.explanation = rdt_saved_text(heap, row, EXPLANATION),
		.points_to = rdt_saved_text(heap, row, POINTS_TO),
		.rdma = rdt_saved_count(row, RDMA),
		.scope = scope,
		.at = { .source = rdt_renumber(file->sources, rdt_saved_number(row, SOURCE)),
		        .line = rdt_saved_count(row, LINE),
		        .time_us = rdt_saved_time(row, TIME),
		        .test = test_at(file, scope, row, TEST) },
		.began_in_test = test_at(file, scope, row, BEGAN_IN),
		.count = rdt_saved_count(row, COUNT),
		.fields = read_fields(file, row),
		.outcome = (enum rdt_outcome)index_in(rdt_outcome_names, row, OUTCOME),
		.relation = rdt_saved_text(heap, row, RELATION),
		.inferred = rdt_saved_count(row, INFERRED),
		.mixed = rdt_saved_count(row, MIXED),
		.outlives_cause = rdt_saved_count(row, OUTLIVES_CAUSE),
	};
	(void)rdt_fingerprint_parse(rdt_query_value(row, FINGERPRINT).text, &finding->fingerprint);
	read_lists(file, finding, row);
	return finding;
}

static void read_evidence(const struct rdt_saved_file *file, const struct rdt_map *by_old_id)
{
	struct rdt_query *row =
		rdt_query_tables(file->heap, file->model,
	                         "SELECT finding_id, source_id, line, time_us, text FROM "
	                         "t_evidence ORDER BY finding_id, position");

	while (rdt_query_next(row)) {
		struct rdt_finding *finding = finding_at(by_old_id, row, 0);
		struct rdt_line line = { { .source = rdt_renumber(file->sources,
			                                          rdt_saved_number(row, 1)),
			                   .line = rdt_saved_count(row, 2),
			                   .time_us = rdt_saved_time(row, 3) },
			                 rdt_query_value(row, 4).text };

		if (finding && line.at.source && finding->evidence.count < RDT_MAX_EVIDENCE)
			rdt_vec_push(file->saved->heap, &finding->evidence,
			             rdt_line_clone(file->saved->heap, &line));
	}
}

static void close_incident(struct rdt_saved *saved, struct rdt_incident *incident)
{
	if (!incident)
		return;
	if (incident->severity == RDT_INFO) {
		rdt_vec_each(finding, &incident->findings) {
			(*finding)->incident = NULL;
			(*finding)->follows = NULL;
		}
		return;
	}
	incident->cause = incident->findings.at[0];
	incident->title = incident->cause->title;
	incident->id = (uint32_t)saved->incidents.count + 1;
	rdt_vec_push(saved->heap, &saved->incidents, incident);
}

static void read_incidents(const struct rdt_saved_file *file, const struct rdt_map *by_old_id)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_query *row = rdt_query_tables(
		file->heap, file->model,
		"SELECT f.id, f.follows, i.id, i.outcome, i.duration_us FROM t_findings f"
		" JOIN t_incidents i ON i.id = f.incident ORDER BY i.id, f.position");
	struct rdt_incident *incident = NULL;
	int64_t old_id = RDT_UNKNOWN;

	while (rdt_query_next(row)) {
		struct rdt_finding *finding = finding_at(by_old_id, row, 0);
		const struct rdt_finding *cause = finding_at(by_old_id, row, 1);

		if (!finding || finding->incident)
			continue;
		if (!incident || old_id != rdt_saved_number(row, 2)) {
			close_incident(saved, incident);
			old_id = rdt_saved_number(row, 2);
			incident = RDT_NEW(saved->heap, struct rdt_incident);
			incident->outcome = (enum rdt_outcome)index_in(rdt_outcome_names, row, 3);
			incident->duration_us = rdt_saved_time(row, 4);
		}
		finding->follows = cause && cause->incident == incident ? cause : NULL;
		finding->incident = incident;
		if (!finding->follows) {
			finding->relation = NULL;
			finding->inferred = false;
		}
		if (finding->severity > incident->severity)
			incident->severity = finding->severity;
		incident->rdma |= finding->rdma && finding->severity > RDT_INFO;
		rdt_vec_push(saved->heap, &incident->findings, finding);
	}
	close_incident(saved, incident);
}

void rdt_saved_add_findings(const struct rdt_saved_file *file)
{
	struct rdt_query *row = rdt_query_tables(file->heap, file->model, FINDINGS_SQL);
	struct rdt_map by_old_id = { .heap = file->heap };

	while (rdt_query_next(row)) {
		struct rdt_finding *finding = read_finding(file, row);
		int64_t old_id = rdt_saved_number(row, ID);

		if (!finding)
			continue;
		rdt_map_put(&by_old_id, key_of(&old_id), finding);
		rdt_vec_push(file->saved->heap, &file->saved->findings, finding);
	}
	read_evidence(file, &by_old_id);
	read_incidents(file, &by_old_id);
}

void rdt_saved_join(struct rdt_saved *saved)
{
	struct rdt_result *result = saved->result;
	struct rdt_findings findings = { 0 };
	struct rdt_incidents incidents = { 0 };

	if (!saved->findings.count)
		return;
	struct rdt_heap *heap = rdt_heap_child(saved->heap);

	rdt_vec_each(finding, &saved->findings)
		rdt_vec_push(heap, &findings, *finding);
	rdt_vec_each(finding, &result->findings)
		rdt_vec_push(heap, &findings, *finding);
	rdt_vec_each(incident, &saved->incidents)
		rdt_vec_push(heap, &incidents, *incident);
	rdt_vec_each(incident, &result->incidents)
		rdt_vec_push(heap, &incidents, *incident);
	rdt_heap_free(saved->joined);
	saved->joined = heap;
	result->findings = findings;
	result->incidents = incidents;
	rdt_result_rank(result);
}
