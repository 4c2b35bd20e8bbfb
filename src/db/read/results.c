#include "db/read/results.h"

#include "db/database.h"

#define FINGERPRINT_DIGITS 16

/* Defines the reader of a table whose rows need no more work. */
#define PLAIN_READER(function, list, layout)                                                       \
	struct list function(struct rdt_heap *heap, struct rdt_model *model)                       \
	{                                                                                          \
		struct list rows = { 0 };                                                          \
                                                                                                   \
		rows.at = rdt_layout_read(heap, model, &(layout), "ORDER BY id", &rows.count);     \
		return rows;                                                                       \
	}

PLAIN_READER(rdt_read_tests, rdt_test_rows, rdt_test_layout)
PLAIN_READER(rdt_read_notes, rdt_names, rdt_note_layout)
PLAIN_READER(rdt_read_unread, rdt_unread_rows, rdt_unread_layout)
PLAIN_READER(rdt_read_nearby, rdt_nearby_rows, rdt_nearby_layout)
PLAIN_READER(rdt_read_unexplained, rdt_unexplained_rows, rdt_unexplained_layout)
PLAIN_READER(rdt_read_jobs, rdt_job_rows, rdt_job_layout)
PLAIN_READER(rdt_read_incidents, rdt_incident_rows, rdt_incident_layout)

struct rdt_source_rows rdt_read_sources(struct rdt_heap *heap, struct rdt_model *model)
{
	struct rdt_source_rows rows;

	rows.at = rdt_layout_read(heap, model, &rdt_source_layout, "ORDER BY id", &rows.count);
	rdt_vec_each(source, &rows)
		source->path = rdt_str_of(source->path).ptr;
	return rows;
}

struct rdt_boot_rows rdt_read_boots(struct rdt_heap *heap, struct rdt_model *model)
{
	struct rdt_boot_rows rows;

	rows.at = rdt_layout_read(heap, model, &rdt_boot_layout, "ORDER BY id", &rows.count);
	rdt_vec_each(row, &rows) {
		row->scope.redacted = row->redaction != RDT_UNKNOWN;
		row->scope.redaction = row->scope.redacted ? row->redaction : 0;
		row->scope.now_us = RDT_UNKNOWN;
		row->scope.wake_us = INT64_MAX;
		if (row->scope.to_log_us == RDT_UNKNOWN)
			row->scope.to_log_us = 0;
	}
	return rows;
}

struct rdt_analysis_row rdt_read_analysis(struct rdt_heap *heap, struct rdt_model *model)
{
	size_t count;
	const struct rdt_analysis_row *rows =
		rdt_layout_read(heap, model, &rdt_analysis_layout, "LIMIT 1", &count);

	return count ? rows[0] : (struct rdt_analysis_row){ 0 };
}

static int compare_id(const void *id, const void *row)
{
	uint32_t a = *(const uint32_t *)id, b = ((const struct rdt_finding_row *)row)->finding.id;

	return RDT_ORDER(a, b);
}

struct rdt_finding_row *rdt_finding_row(struct rdt_finding_rows rows, uint32_t id)
{
	return id ? bsearch(&id, rows.at, rows.count, sizeof(*rows.at), compare_id) : NULL;
}

/* 0 if it is none. */
static uint64_t fingerprint_of(struct rdt_str hex)
{
	int64_t number;

	return hex.len == FINGERPRINT_DIGITS && rdt_str_to_int(hex, 16, &number) ? (uint64_t)number
	                                                                         : 0;
}

static void add_evidence(struct rdt_heap *heap, struct rdt_model *model,
                         struct rdt_finding_rows findings)
{
	struct rdt_query *query = rdt_layout_select(heap, model, &rdt_evidence_layout,
	                                            "ORDER BY finding_id, position");

	for (struct rdt_evidence_row row;
	     rdt_layout_next(NULL, query, &rdt_evidence_layout, &row);) {
		struct rdt_finding_row *owner = rdt_finding_row(findings, row.finding_id);

		if (owner && owner->finding.evidence.count < RDT_MAX_EVIDENCE)
			rdt_vec_push(heap, &owner->finding.evidence,
			             rdt_line_clone(heap, &row.line));
	}
	rdt_query_close(query);
}

struct rdt_finding_rows rdt_read_findings(struct rdt_heap *heap, struct rdt_model *model)
{
	struct rdt_finding_rows rows;

	rows.at = rdt_layout_read(heap, model, &rdt_finding_layout, "ORDER BY id", &rows.count);
	rdt_vec_each(row, &rows) {
		struct rdt_finding *finding = &row->finding;

		finding->rule = rdt_str_of(finding->rule).ptr;
		finding->title = rdt_str_of(finding->title).ptr;
		finding->withdrawn = rdt_str_is(row->state, "withdrawn");
		finding->fingerprint = fingerprint_of(row->fingerprint);
		rdt_vec_each(hex, &row->former_fingerprints)
			if (fingerprint_of(rdt_str_of(*hex)))
				rdt_vec_push(heap, &finding->former_fingerprints,
				             fingerprint_of(rdt_str_of(*hex)));
	}
	add_evidence(heap, model, rows);
	return rows;
}

/* The view puts an event's text together, and only the table has its scope's id. */
#define RDT_ROW struct rdt_event_row
static const struct rdt_layout event_layout = RDT_LAYOUT(
	"t_events e CROSS JOIN events v ON v.id = e.id", RDT_MEMBER("name", name),
	RDT_MEMBER("fields", fields), RDT_MEMBER("e.source_id", line.at.source),
	RDT_MEMBER("e.line", line.at.line), RDT_MEMBER("e.time_us", line.at.time_us),
	RDT_MEMBER("text", line.text), RDT_MEMBER("scope_id", scope_id), RDT_MEMBER("boot", boot),
	RDT_MEMBER("host", host), RDT_MEMBER("repeats", repeats));

struct rdt_query *rdt_events_open(struct rdt_heap *heap, struct rdt_model *model,
                                  const struct rdt_names *globs, enum rdt_event_order order)
{
	struct rdt_buf rest = { .heap = heap };

	if (globs) {
		rdt_buf_puts(&rest, "WHERE e.form_id IN (SELECT id FROM t_forms WHERE 0");
		/* SQLite makes one lookup of many equalities, but tries each glob on each row. */
		rdt_vec_each(glob, globs)
			rdt_buf_printf(&rest, " OR name %s '%s'",
			               strpbrk(*glob, "*?[") ? "GLOB" : "=", *glob);
		rdt_buf_puts(&rest, ") ");
	}
	rdt_buf_printf(&rest, "ORDER BY %se.id",
	               order == RDT_EVENTS_BY_LINE ? "e.source_id, e.line, " : "");
	rdt_db_build(model, RDT_STAGE_VIEWS);
	return rdt_layout_select(heap, model, &event_layout, rdt_buf_cstr(&rest));
}

bool rdt_events_next(struct rdt_query *events, struct rdt_event_row *row)
{
	return rdt_layout_next(NULL, events, &event_layout, row);
}
