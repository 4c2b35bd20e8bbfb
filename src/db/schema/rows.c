/* Each column of these tables is named here once, for both its writer and its reader. */
#include "db/schema/rows.h"

#define RDT_ROW struct rdt_source
const struct rdt_layout rdt_source_layout = RDT_LAYOUT(
	"t_sources", RDT_COLUMN("id", id), RDT_COLUMN("path", path), RDT_COLUMN("lines", lines),
	RDT_COLUMN_WITH("digest", digest, .type = RDT_COLUMN_DIGEST),
	RDT_COLUMN("prefixed_lines", prefixed_lines), RDT_COLUMN("lost_lines", lost_lines),
	RDT_COLUMN("cut_lines", cut_lines), RDT_COLUMN("unread_lines", unread_lines),
	RDT_COLUMN("understood", log_lines));
#undef RDT_ROW

#define RDT_ROW struct rdt_boot_row
const struct rdt_layout rdt_boot_layout = RDT_LAYOUT(
	"t_scopes", RDT_COLUMN("id", scope.id), RDT_COLUMN("host", scope.host),
	RDT_COLUMN("boot", scope.boot), RDT_COLUMN("kernel", scope.kernel),
	RDT_COLUMN("trace", scope.trace), RDT_COLUMN("wall_offset_us", scope.wall_offset_us),
	RDT_COLUMN("wall_has_year", scope.wall_has_year), RDT_OPTIONAL("partner_id", partner_id),
	RDT_COLUMN("offset_us", scope.to_log_us), RDT_COLUMN("first_source_id", scope.first_source),
	RDT_COLUMN("last_source_id", scope.last_source), RDT_COLUMN("last_us", scope.logged_us),
	RDT_COLUMN_WITH("redaction", redaction, .type = RDT_COLUMN_NUMBER));
#undef RDT_ROW

#define RDT_ROW struct rdt_test
const struct rdt_layout rdt_test_layout =
	RDT_LAYOUT("t_tests", RDT_ROWID, RDT_COLUMN("name", name), RDT_COLUMN("host", host),
                   RDT_COLUMN("source_id", at.source), RDT_COLUMN("line", at.line),
                   RDT_COLUMN("time_us", at.time_us), RDT_COLUMN("runs", runs),
                   RDT_COLUMN("duration_us", duration_us));
#undef RDT_ROW

#define RDT_ROW struct rdt_analysis_row
const struct rdt_layout rdt_analysis_layout =
	RDT_LAYOUT("t_analysis", RDT_WORD("verdict", verdict, rdt_verdict_names),
                   RDT_COLUMN("events", events), RDT_COLUMN("version", version));
#undef RDT_ROW

#define RDT_ROW const char *
const struct rdt_layout rdt_note_layout =
	RDT_LAYOUT("t_notes", RDT_ROWID, { .name = "text", .type = RDT_COLUMN_STRING });
#undef RDT_ROW

#define RDT_ROW struct rdt_unread
const struct rdt_layout rdt_unread_layout =
	RDT_LAYOUT("t_unread", RDT_ROWID, RDT_COLUMN("path", path), RDT_COLUMN("why", why),
                   RDT_COLUMN("host", host));
#undef RDT_ROW

#define RDT_ROW struct rdt_unexplained_row
const struct rdt_layout rdt_unexplained_layout =
	RDT_LAYOUT("t_unexplained", RDT_ROWID, RDT_COLUMN("scope_id", scope_id),
                   RDT_COLUMN("source_id", unexplained.line.at.source),
                   RDT_COLUMN("line", unexplained.line.at.line),
                   RDT_COLUMN("time_us", unexplained.line.at.time_us),
                   RDT_COLUMN("text", unexplained.line.text),
                   RDT_COLUMN("count", unexplained.count), RDT_COLUMN("rank", unexplained.rank),
                   RDT_COLUMN_WITH("shape", unexplained.shape, .type = RDT_COLUMN_NUMBER));
#undef RDT_ROW

#define RDT_ROW struct rdt_finding_row
const struct rdt_layout rdt_finding_layout = RDT_LAYOUT(
	"t_findings", RDT_COLUMN("id", finding.id), RDT_OPTIONAL("scope_id", scope_id),
	RDT_OPTIONAL("source_id", finding.at.source), RDT_OPTIONAL("line", finding.at.line),
	RDT_COLUMN("time_us", finding.at.time_us), RDT_COLUMN("rule", finding.rule),
	RDT_WORD("severity", finding.severity, rdt_severity_names),
	RDT_COLUMN("title", finding.title), RDT_COLUMN("subject", finding.subject),
	RDT_COLUMN("test", finding.at.test), RDT_COLUMN("count", finding.count),
	RDT_COLUMN("fingerprint", fingerprint),
	RDT_COLUMN("former_fingerprints", former_fingerprints),
	RDT_COLUMN("fields", finding.fields),
	RDT_WORD("outcome", finding.outcome, rdt_outcome_names), RDT_COLUMN("state", state),
	RDT_COLUMN("explanation", finding.explanation), RDT_COLUMN("next", finding.next),
	RDT_COLUMN("points_to", finding.points_to), RDT_COLUMN("rdma", finding.rdma),
	RDT_OPTIONAL("incident", incident_id), RDT_OPTIONAL("position", position),
	RDT_OPTIONAL("follows", follows_id), RDT_COLUMN("relation", finding.relation),
	RDT_COLUMN("inferred", finding.inferred),
	RDT_COLUMN("began_in_test", finding.began_in_test), RDT_COLUMN("mixed", finding.mixed),
	RDT_COLUMN("outlives_cause", finding.outlives_cause));
#undef RDT_ROW

#define RDT_ROW struct rdt_evidence_row
const struct rdt_layout rdt_evidence_layout = RDT_LAYOUT(
	"t_evidence", RDT_COLUMN("finding_id", finding_id), RDT_COLUMN("position", position),
	RDT_OPTIONAL("source_id", line.at.source), RDT_OPTIONAL("line", line.at.line),
	RDT_COLUMN("time_us", line.at.time_us), RDT_COLUMN("text", line.text));
#undef RDT_ROW

#define RDT_ROW struct rdt_incident_row
const struct rdt_layout rdt_incident_layout =
	RDT_LAYOUT("t_incidents", RDT_COLUMN("id", incident.id), RDT_COLUMN("rank", rank),
                   RDT_WORD("severity", incident.severity, rdt_severity_names),
                   RDT_COLUMN("title", incident.title), RDT_COLUMN("rdma", incident.rdma),
                   RDT_WORD("outcome", incident.outcome, rdt_outcome_names),
                   RDT_COLUMN("cause", cause_id), RDT_COLUMN("duration_us", incident.duration_us));
