/* Writes a result into the model, so that a saved database stands without the logs. */
#include "core/lookup.h"
#include "db/database.h"
#include "db/schema/rows.h"

void rdt_model_put_scope(struct rdt_model *model, const struct rdt_scope *scope)
{
	struct rdt_boot_row row = { *scope, scope->partner ? scope->partner->id : 0,
		                    scope->redacted ? scope->redaction : RDT_UNKNOWN };

	rdt_layout_put(model, &rdt_boot_layout, &row);
}

static void store_inputs(struct rdt_model *model, const struct rdt_result *result)
{
	rdt_vec_each(each, result->sources) {
		struct rdt_source source = **each;

		source.log_lines = rdt_source_is_understood(*each);
		rdt_layout_put(model, &rdt_source_layout, &source);
	}
	rdt_vec_each(scope, result->scopes)
		rdt_model_put_scope(model, *scope);
	rdt_vec_each(test, result->tests)
		rdt_layout_put(model, &rdt_test_layout, *test);
	rdt_vec_each(file, &result->notes->unread)
		rdt_layout_put(model, &rdt_unread_layout, file);
	rdt_vec_each(line, &result->unexplained)
		rdt_layout_put(model, &rdt_unexplained_layout,
		               &(struct rdt_unexplained_row){ **line, (*line)->scope->id });
}

/* `position` is its place in its incident, or 0. */
static void store_finding(struct rdt_heap *heap, struct rdt_model *model,
                          const struct rdt_finding *finding, uint32_t position)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_finding_row row = {
		.finding = *finding,
		.scope_id = finding->scope ? finding->scope->id : 0,
		.incident_id = finding->incident ? finding->incident->id : 0,
		.follows_id = finding->follows ? finding->follows->id : 0,
		.position = position,
		.state = rdt_str_of(finding->withdrawn ? "withdrawn" : "open"),
		.fingerprint =
			rdt_str_of(rdt_format(scratch, RDT_FINGERPRINT, finding->fingerprint)),
	};

	rdt_vec_each(former, &finding->former_fingerprints)
		rdt_vec_push(scratch, &row.former_fingerprints,
		             rdt_format(scratch, RDT_FINGERPRINT, *former));
	rdt_layout_put(model, &rdt_finding_layout, &row);
	for (uint32_t i = 0; i < finding->evidence.count; i++)
		rdt_layout_put(
			model, &rdt_evidence_layout,
			&(struct rdt_evidence_row){ *finding->evidence.at[i], finding->id, i + 1 });
	rdt_heap_free(scratch);
}

void rdt_result_store(struct rdt_heap *heap, const struct rdt_result *result,
                      const struct rdt_names *notes)
{
	static const struct rdt_layout *const replaced[] = {
		&rdt_finding_layout,  &rdt_evidence_layout, &rdt_source_layout,
		&rdt_boot_layout,     &rdt_test_layout,     &rdt_note_layout,
		&rdt_analysis_layout, &rdt_unread_layout,   &rdt_unexplained_layout,
		&rdt_incident_layout, &rdt_nearby_layout,   &rdt_job_layout,
	};
	struct rdt_model *model = result->model;

	for (size_t i = 0; i < RDT_COUNT(replaced); i++)
		rdt_table_clear(rdt_model_table(model, replaced[i]->table));
	store_inputs(model, result);
	rdt_vec_each(note, notes)
		rdt_layout_put(model, &rdt_note_layout, (const void *)note);
	rdt_layout_put(model, &rdt_analysis_layout,
	               &(struct rdt_analysis_row){ result->verdict, result->events, RDT_VERSION });
	for (uint32_t rank = 0; rank < result->incidents.count; rank++) {
		const struct rdt_incident *incident = result->incidents.at[rank];

		rdt_layout_put(
			model, &rdt_incident_layout,
			&(struct rdt_incident_row){ *incident, rank + 1, incident->cause->id });
		rdt_vec_each(line, &incident->nearby)
			rdt_layout_put(model, &rdt_nearby_layout,
			               &(struct rdt_nearby_row){ **line, incident->id });
		for (uint32_t i = 0; i < incident->findings.count; i++)
			store_finding(heap, model, incident->findings.at[i], i + 1);
	}
	rdt_vec_each(finding, &result->findings)
		if (!(*finding)->incident)
			store_finding(heap, model, *finding, 0);
	rdt_vec_each(job, &result->jobs)
		rdt_layout_put(model, &rdt_job_layout,
		               &(struct rdt_job_row){
				       *job, job->origin.finding ? job->origin.finding->id : 0 });
}

void rdt_model_drop_findings(struct rdt_model *model, const char *rule)
{
	rdt_db_insert_held(model, true);
	rdt_db_exec(model, "DELETE FROM t_findings WHERE rule = '%s'", rule);
}
