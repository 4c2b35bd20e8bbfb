#include "output/report/json.h"

#include "output/report/fleet.h"
#include "output/report/gate.h"
#include "output/writer/notes.h"

#define FORMAT_VERSION 1

static void put_place(struct rdt_json *json, const struct rdt_result *result,
                      const struct rdt_place *at)
{
	rdt_json_text(json, "source", rdt_result_path(result, at->source));
	rdt_json_ordinal(json, "line", at->line);
}

static void put_line(struct rdt_json *json, const struct rdt_result *result,
                     const struct rdt_line *line)
{
	put_place(json, result, &line->at);
	rdt_json_value(json, "text", rdt_text(line->text));
}

static const char *const basis_names[] = {
	[RDT_SITE_FROM_LOG] = "log",
	[RDT_SITE_FROM_TREE] = "tree",
	[RDT_SITE_FROM_DEBUG] = "debug",
};

static const char *const status_names[] = {
	[RDT_FIX_UNKNOWN] = "unknown",
	[RDT_FIX_MISSING] = "missing",
	[RDT_FIX_PRESENT] = "present",
};

static void put_site(struct rdt_json *json, const struct rdt_site *site)
{
	rdt_json_text(json, "file", site->file);
	rdt_json_ordinal(json, "line", site->line);
	rdt_json_text(json, "function", site->function);
	rdt_json_text(json, "basis", basis_names[site->basis]);
	rdt_json_text(json, "tree", site->tree);
}

void rdt_json_fixes(struct rdt_json *json, const struct rdt_fixes *fixes)
{
	rdt_json_each(fix, fixes, json, "fixes") {
		rdt_json_text(json, "commit", fix->commit);
		rdt_json_text(json, "subject", fix->subject);
		rdt_json_texts(json, "fixed_in", &fix->fixed_in);
		rdt_json_text(json, "status", status_names[fix->status]);
		rdt_json_text(json, "why", fix->why);
		rdt_json_text(json, "patch", fix->patch);
	}
}

static void put_sites(struct rdt_json *json, const struct rdt_finding *finding)
{
	if (finding->site) {
		rdt_json_object(json, "site");
		put_site(json, finding->site);
		rdt_json_each(line, &finding->site->code, json, "code") {
			rdt_json_ordinal(json, "line", line->number);
			rdt_json_text(json, "text", line->text);
			rdt_json_bool(json, "is_condition", line->is_condition);
			rdt_json_bool(json, "is_message", line->is_message);
		}
		rdt_json_close(json);
	} else {
		rdt_json_text(json, "site", NULL);
	}
	rdt_json_each(frame, &finding->frame_sites, json, "frame_sites") {
		rdt_json_text(json, "frame", frame->frame);
		rdt_json_each(site, &frame->sites, json, "sites")
			put_site(json, site);
		rdt_json_ordinal(json, "call_line", frame->call_line);
	}
	rdt_json_fixes(json, &finding->fixes);
}

static void put_finding(struct rdt_json *json, const struct rdt_result *result,
                        const struct rdt_finding *finding)
{
	const struct rdt_scope *scope = finding->scope;

	rdt_json_ordinal(json, "id", finding->id);
	rdt_json_text(json, "rule", finding->rule);
	rdt_json_text(json, "severity", rdt_severity_names[finding->severity]);
	rdt_json_text(json, "title", finding->title);
	rdt_json_text(json, "subject", finding->subject);
	put_place(json, result, &finding->at);
	rdt_json_text(json, "host", scope ? scope->host : NULL);
	rdt_json_ordinal(json, "boot", scope ? scope->boot : 0);
	rdt_json_number(json, "time_us", finding->at.time_us);
	rdt_json_text(json, "test", finding->at.test);
	rdt_json_text(json, "began_in_test", finding->began_in_test);
	rdt_json_number(json, "count", (int64_t)finding->count);
	rdt_json_fingerprint(json, "fingerprint", finding->fingerprint);
	rdt_json_object(json, "fields");
	rdt_vec_each(field, finding->fields)
		rdt_json_value(json, field->name, field->value);
	rdt_json_close(json);
	rdt_json_ordinal(json, "incident", finding->incident ? finding->incident->id : 0);
	rdt_json_ordinal(json, "follows", finding->follows ? finding->follows->id : 0);
	rdt_json_text(json, "relation", finding->relation);
	rdt_json_bool(json, "inferred", finding->inferred);
	rdt_json_text(json, "outcome", rdt_outcome_names[finding->outcome]);
	rdt_json_text(json, "state", finding->withdrawn ? "withdrawn" : "open");
	rdt_json_text(json, "points_to", finding->points_to);
	rdt_json_each(line, &finding->evidence, json, "evidence")
		put_line(json, result, *line);
	rdt_json_text(json, "explanation", finding->explanation);
	rdt_json_texts(json, "next", &finding->next);
	put_sites(json, finding);
}

static void put_ids(struct rdt_json *json, const struct rdt_findings *findings)
{
	rdt_json_array(json, "findings");
	rdt_vec_each(finding, findings)
		rdt_json_number(json, NULL, (*finding)->id);
	rdt_json_close(json);
}

static void put_unexplained(struct rdt_json *json, const struct rdt_result *result, const char *key,
                            const struct rdt_unexplained_lines *lines)
{
	rdt_json_each(each, lines, json, key) {
		put_line(json, result, &(*each)->line);
		rdt_json_number(json, "count", (int64_t)(*each)->count);
	}
}

static void put_incident(struct rdt_json *json, const struct rdt_result *result,
                         const struct rdt_incident *incident)
{
	rdt_json_ordinal(json, "id", incident->id);
	rdt_json_text(json, "severity", rdt_severity_names[incident->severity]);
	rdt_json_text(json, "title", incident->title);
	rdt_json_bool(json, "rdma", incident->rdma);
	rdt_json_text(json, "outcome", rdt_outcome_names[incident->outcome]);
	rdt_json_number(json, "duration_us", incident->duration_us);
	rdt_json_text(json, "points_to", incident->cause->points_to);
	rdt_json_ordinal(json, "cause", incident->cause->id);
	put_ids(json, &incident->findings);
	put_unexplained(json, result, "nearby", &incident->nearby);
}

static void put_findings(struct rdt_json *json, const struct rdt_result *result,
                         const struct rdt_judgement *judgement)
{
	rdt_json_each(finding, &result->findings, json, "findings") {
		put_finding(json, result, *finding);
		if (judgement) {
			const struct rdt_ruling *ruling = &judgement->rulings[(*finding)->id];

			rdt_json_text(json, "standing", rdt_standing_names[ruling->standing]);
			rdt_json_text(json, "waived_for",
			              ruling->waiver ? ruling->waiver->reason : NULL);
		}
	}
}

static void put_jobs(struct rdt_json *json, const struct rdt_jobs *jobs)
{
	rdt_json_each(job, jobs, json, "jobs") {
		rdt_json_text(json, "id", job->id);
		rdt_json_number(json, "ranks", job->ranks);
		rdt_json_bool(json, "failed", job->failed);
		rdt_json_text(json, "failed_at", job->failed_at);
		rdt_json_text(json, "blame", rdt_blame_names[job->blame]);
		rdt_json_text(json, "way", rdt_way_names[job->way]);
		rdt_json_object(json, "origin");
		rdt_json_text(json, "host", job->origin.host);
		rdt_json_number(json, "rank", job->origin.rank);
		rdt_json_text(json, "device", job->origin.device);
		rdt_json_ordinal(json, "finding",
		                 job->origin.finding ? job->origin.finding->id : 0);
		rdt_json_close(json);
		rdt_json_text(json, "affected", job->affected);
		rdt_json_text(json, "explanation", job->explanation);
		rdt_json_texts(json, "next", &job->next);
	}
}

static void put_outcome(struct rdt_json *json, const struct rdt_test_outcome *outcome)
{
	if (!outcome->status)
		return;
	rdt_json_text(json, "harness", outcome->harness);
	rdt_json_text(json, "status", rdt_test_status_names[outcome->status]);
	rdt_json_text(json, "reason", outcome->reason);
	rdt_json_text(json, "variant", outcome->variant);
	rdt_json_text(json, "kernel", outcome->kernel);
}

static void put_tests(struct rdt_json *json, const struct rdt_result *result,
                      const struct rdt_judgement *judgement)
{
	rdt_vec_each(item, &judgement->cases) {
		if (!item->test)
			continue;
		rdt_json_object(json, NULL);
		rdt_json_text(json, "name", item->name);
		rdt_json_text(json, "host", item->host);
		put_place(json, result, &item->test->at);
		rdt_json_ordinal(json, "runs", item->test->runs);
		rdt_json_text(json, "verdict", rdt_gate_names[item->verdict]);
		put_outcome(json, &item->test->outcome);
		put_ids(json, &item->findings);
		rdt_json_close(json);
	}
}

static void put_gate(struct rdt_json *json, const struct rdt_judgement *judgement)
{
	rdt_json_object(json, "gate");
	rdt_json_text(json, "verdict", rdt_gate_names[judgement->verdict]);
	rdt_json_text(json, "reason", rdt_phrase_reason(json->heap, judgement));
	rdt_json_text(json, "fail_on", rdt_severity_names[judgement->policy->fail_on]);
	rdt_json_texts(json, "missing", &judgement->missing);
	rdt_json_each(use, &judgement->waivers, json, "waivers") {
		rdt_json_text(json, "place", use->waiver->place);
		rdt_json_text(json, "reason", use->waiver->reason);
		rdt_json_text(json, "state", rdt_waiver_state_names[use->state]);
		rdt_json_number(json, "count", (int64_t)use->count);
	}
	rdt_json_each(known, &judgement->gone, json, "gone") {
		rdt_json_text(json, "rule", (*known)->rule);
		rdt_json_text(json, "severity", rdt_severity_names[(*known)->severity]);
		rdt_json_text(json, "title", (*known)->title);
		rdt_json_fingerprint(json, "fingerprint", (*known)->fingerprint);
	}
	rdt_json_close(json);
}

static void put_unknown(struct rdt_json *json, const struct rdt_result *result)
{
	rdt_json_each(file, &result->notes->unread, json, "unread") {
		rdt_json_text(json, "path", file->path);
		rdt_json_text(json, "why", file->why);
	}
	put_unexplained(json, result, "unexplained", &result->unexplained);
}

static void put_hosts(struct rdt_json *json, const char *key, const struct rdt_fleet_hosts *hosts)
{
	rdt_json_array(json, key);
	rdt_vec_each(host, hosts)
		rdt_json_text(json, NULL, (*host)->name);
	rdt_json_close(json);
}

static void put_suspect(struct rdt_json *json, const struct rdt_fleet *fleet,
                        const struct rdt_fleet_suspect *suspect)
{
	rdt_json_text(json, "host", suspect->host ? suspect->host->name : NULL);
	rdt_json_text(json, "address", suspect->address);
	rdt_json_text(json, "confidence", rdt_confidence_names[suspect->confidence]);
	rdt_json_text(json, "reason", rdt_fleet_reason(json->heap, fleet, suspect));
	if (suspect->fault)
		rdt_json_fingerprint(json, "fault", suspect->fault->fingerprint);
	else
		rdt_json_text(json, "fault", NULL);
	put_hosts(json, "witnesses", &suspect->witnesses);
	rdt_json_number(json, "lead_us", suspect->lead_us);
}

static void put_group(struct rdt_json *json, const struct rdt_fleet *fleet,
                      const struct rdt_fleet_group *group)
{
	const struct rdt_fleet_burst *burst = &group->together;

	rdt_json_fingerprint(json, "fingerprint", group->example->fingerprint);
	rdt_json_text(json, "rule", group->example->rule);
	rdt_json_text(json, "severity", rdt_severity_names[group->severity]);
	rdt_json_text(json, "title", group->example->title);
	rdt_json_bool(json, "is_cause", rdt_is_cause(group->example));
	rdt_json_number(json, "count", (int64_t)group->count);
	put_hosts(json, "hosts", &group->hosts);
	rdt_json_text(json, "hostlist", rdt_fleet_ranges(json->heap, &group->hosts));
	if (burst->hosts.count) {
		rdt_json_object(json, "together");
		put_hosts(json, "hosts", &burst->hosts);
		rdt_json_text(json, "began", rdt_fleet_time(json->heap, fleet, burst->first_us));
		rdt_json_number(json, "span_us", burst->last_us - burst->first_us);
		rdt_json_close(json);
	} else {
		rdt_json_text(json, "together", NULL);
	}
}

static void put_fleet(struct rdt_json *json, const struct rdt_fleet *fleet)
{
	rdt_json_object(json, "fleet");
	put_hosts(json, "hosts", &fleet->hosts);
	put_hosts(json, "missing", &fleet->missing);
	put_hosts(json, "faulty", &fleet->faulty);
	put_hosts(json, "undated", &fleet->undated);
	rdt_json_each(suspect, &fleet->suspects, json, "suspects")
		put_suspect(json, fleet, suspect);
	rdt_json_each(group, &fleet->groups, json, "groups")
		put_group(json, fleet, group);
	rdt_json_each(difference, &fleet->differences, json, "differences") {
		rdt_json_text(json, "host", difference->host->name);
		rdt_json_text(json, "in", rdt_aspect_names[difference->aspect]);
		rdt_json_texts(json, "subjects", &difference->subjects);
		rdt_json_text(json, "value", difference->value);
		rdt_json_text(json, "usual", difference->usual);
		rdt_json_number(json, "usual_hosts", (int64_t)difference->usual_hosts);
	}
	rdt_json_close(json);
}

void rdt_report_json(const struct rdt_report *report)
{
	const struct rdt_result *result = report->result;
	struct rdt_json *json = rdt_json_begin(report->heap, RDT_JSON_DOCUMENT, report->out);
	struct rdt_names notes = rdt_notes_text(json->heap, result->notes);

	rdt_json_number(json, "format", FORMAT_VERSION);
	rdt_json_text(json, "verdict", rdt_verdict_names[result->verdict]);
	rdt_json_each(source, result->sources, json, "sources") {
		rdt_json_text(json, "path", (*source)->path);
		rdt_json_number(json, "lines", (int64_t)(*source)->lines);
	}
	rdt_json_each(scope, result->scopes, json, "boots") {
		rdt_json_text(json, "host", (*scope)->host);
		rdt_json_ordinal(json, "boot", (*scope)->boot);
		rdt_json_text(json, "kernel", (*scope)->kernel);
	}
	rdt_json_texts(json, "notes", &notes);
	put_jobs(json, &result->jobs);
	rdt_json_each(incident, &result->incidents, json, "incidents")
		put_incident(json, result, *incident);
	put_findings(json, result, report->gate);
	put_unknown(json, result);
	rdt_json_array(json, "tests");
	if (result->tests->count)
		put_tests(json, result, report->judgement);
	rdt_json_close(json);
	if (result->fleet)
		put_fleet(json, result->fleet);
	if (result->own_faults)
		rdt_json_texts(json, "own_faults", result->own_faults);
	if (report->gate)
		put_gate(json, report->gate);
	rdt_json_end(json);
}

void rdt_report_json_finding(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_finding *finding, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(heap, RDT_JSON_LINE, out);

	put_finding(json, result, finding);
	rdt_json_end(json);
}
