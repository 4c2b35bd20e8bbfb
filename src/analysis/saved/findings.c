/* Adds a database's findings, incidents and jobs. */
#include "analysis/saved/saved.h"
#include "db/read/results.h"
#include "triage/triage.h"
#include "util/shell.h"

/* Version 2 saved its steps with the log's text in them unquoted, which a shell might run. */
static const char *quote_fields(struct rdt_heap *heap, const struct rdt_fields *fields,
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

/* Reports compare the names of tests by pointer. */
static const char *intern_test(const struct rdt_saved_file *file, const char *host,
                               const char *name)
{
	struct rdt_buf key = { .heap = file->heap };
	const struct rdt_test *test = rdt_tests_find(file->saved->tests, &key, host, name);

	return test ? test->name : name;
}

static void renumber(const struct rdt_saved_file *file, struct rdt_finding *finding)
{
	struct rdt_field *endpoint = rdt_fields_find(finding->fields, "endpoint");
	int64_t id = endpoint ? rdt_value_int(endpoint->value) : 0;
	size_t kept = 0;

	if (id > 0 && id < RDT_MAX_SAVED_ID)
		endpoint->value = rdt_int(id + file->endpoint_offset);
	finding->at.source = rdt_renumber(file->sources, finding->at.source);
	rdt_vec_each(line, &finding->evidence) {
		(*line)->at.source = rdt_renumber(file->sources, (*line)->at.source);
		if ((*line)->at.source)
			finding->evidence.at[kept++] = *line;
	}
	finding->evidence.count = kept;
}

/* Leaves it with no scope if its boot is a repeat, or its rule is off or will be run again. */
static void add_finding(const struct rdt_saved_file *file, struct rdt_finding_row *row)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_finding *finding = &row->finding;
	uint32_t scope_id = rdt_renumber(file->scopes, row->scope_id);
	const struct rdt_rule_info *rule = rdt_ruleset_find(saved->rules, finding->rule);

	if (!scope_id || (rule && (!rule->enabled || rdt_node_get(rule->node, "sql"))))
		return;
	rdt_vec_push(saved->heap, &saved->findings, finding);
	finding->scope = saved->scopes->at[scope_id - 1];
	finding->at.test = intern_test(file, finding->scope->host, finding->at.test);
	finding->began_in_test = intern_test(file, finding->scope->host, finding->began_in_test);
	renumber(file, finding);
	if (rdt_model_saved_version(file->model) == 2) {
		rdt_vec_each(step, &finding->next)
			*step = quote_fields(saved->heap, finding->fields, *step);
	}
}

/* Its cause may have been left out. */
static void add_member(struct rdt_heap *heap, struct rdt_incident *incident,
                       struct rdt_finding *finding, const struct rdt_finding_row *cause)
{
	finding->follows = cause && cause->finding.incident == incident ? &cause->finding : NULL;
	finding->incident = incident;
	if (!finding->follows) {
		finding->relation = NULL;
		finding->inferred = false;
	}
	incident->severity = RDT_MAX(incident->severity, finding->severity);
	incident->rdma |= finding->rdma && finding->severity > RDT_INFO;
	rdt_vec_push(heap, &incident->findings, finding);
}

/* With only info findings left, or none, it is no incident. */
static void add_incident(struct rdt_saved *saved, struct rdt_incident *incident)
{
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

/* `incidents` holds the new ones by their ids in the file. */
static void add_nearby(const struct rdt_saved_file *file, const struct rdt_map *incidents)
{
	struct rdt_heap *heap = file->saved->heap;
	struct rdt_nearby_rows rows = rdt_read_nearby(heap, file->model);

	rdt_vec_each(row, &rows) {
		struct rdt_incident *incident = rdt_map_get(incidents, RDT_BYTES(row->incident_id));
		struct rdt_place *at = &row->nearby.line.at;

		at->source = rdt_renumber(file->sources, at->source);
		if (!incident || !incident->cause || !at->source)
			continue;
		row->nearby.scope = incident->cause->scope;
		rdt_vec_push(heap, &incident->nearby, &row->nearby);
	}
}

/* They keep their origins, since the lines of each rank are gone. */
static void add_jobs(const struct rdt_saved_file *file, struct rdt_finding_rows findings)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_job_rows rows = rdt_read_jobs(saved->heap, file->model);

	rdt_vec_each(row, &rows) {
		const struct rdt_finding_row *cause = rdt_finding_row(findings, row->finding_id);

		/* Its boot may be a repeat, or its rule may be off. */
		if (row->job.failed && (!cause || !cause->finding.incident))
			continue;
		row->job.origin.finding = row->job.failed ? &cause->finding : NULL;
		row->job.number += row->job.number ? file->attempt_offset : 0;
		rdt_vec_push(saved->heap, &saved->result->jobs, row->job);
	}
}

static int by_incident(const void *left, const void *right)
{
	const struct rdt_finding_row *a = *(struct rdt_finding_row *const *)left,
				     *b = *(struct rdt_finding_row *const *)right;

	return a->incident_id != b->incident_id ? RDT_ORDER(a->incident_id, b->incident_id)
	                                        : RDT_ORDER(a->position, b->position);
}

void rdt_saved_add_findings(const struct rdt_saved_file *file)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_finding_rows rows = rdt_read_findings(saved->heap, file->model);
	struct rdt_incident_rows incidents = rdt_read_incidents(file->heap, file->model);
	RDT_VEC(struct rdt_finding_row *) members = { 0 };
	struct rdt_map by_id = { .heap = file->heap };
	size_t first = saved->findings.count, next = 0;

	rdt_vec_each(row, &rows) {
		add_finding(file, row);
		if (row->finding.scope && row->incident_id)
			rdt_vec_push(file->heap, &members, row);
	}
	rdt_vec_sort(&members, by_incident);
	rdt_vec_each(row, &incidents) {
		struct rdt_incident *incident = RDT_NEW(saved->heap, struct rdt_incident);

		incident->outcome = row->incident.outcome;
		incident->duration_us = row->incident.duration_us;
		incident->outages = row->incident.outages;
		rdt_map_put(&by_id, RDT_BYTES(row->incident.id), incident);
		for (; next < members.count && members.at[next]->incident_id <= row->incident.id;
		     next++) {
			struct rdt_finding_row *member = members.at[next];

			if (member->incident_id == row->incident.id)
				add_member(saved->heap, incident, &member->finding,
				           rdt_finding_row(rows, member->follows_id));
		}
		add_incident(saved, incident);
	}
	add_nearby(file, &by_id);
	add_jobs(file, rows);
	/* Last, because rdt_finding_row() searches by the file's ids. */
	for (size_t i = first; i < saved->findings.count; i++)
		saved->findings.at[i]->id = (uint32_t)i + 1;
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
