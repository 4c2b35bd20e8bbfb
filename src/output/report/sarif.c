/* SARIF 2.1.0: a result for each finding. */
#include "output/report/gate.h"
#include "output/report/json.h"
#include "output/report/sites.h"
#include "util/text.h"

#define SCHEMA                                                                                     \
	"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"                      \
	"sarif-schema-2.1.0.json"

static void close_levels(struct rdt_json *json, int count)
{
	while (count--)
		rdt_json_close(json);
}

/* "key": { "name": text } */
static void put_wrapped(struct rdt_json *json, const char *key, const char *name,
                        struct rdt_str text)
{
	rdt_json_object(json, key);
	rdt_json_value(json, name, rdt_text(text));
	rdt_json_close(json);
}

/* In a message, [text](target) is a link, and {0} stands for an argument. */
static void put_message(struct rdt_json *json, const char *text)
{
	struct rdt_buf plain = { .heap = json->heap };
	bool has_link = strstr(text, "](");

	for (const char *at = text; *at; at++) {
		if (has_link && strchr("[]\\", *at))
			rdt_buf_putc(&plain, '\\');
		if (*at == '{' || *at == '}')
			rdt_buf_putc(&plain, *at);
		rdt_buf_putc(&plain, *at);
	}
	put_wrapped(json, "message", "text", rdt_buf_str(&plain));
}

static struct rdt_str uri_of(struct rdt_heap *heap, const char *path)
{
	struct rdt_buf uri = { .heap = heap };

	rdt_buf_puts(&uri, *path == '/' ? "file://" : "");
	for (const char *at = strcmp(path, "-") ? path : "stdin"; *at; at++) {
		if (rdt_is_word(*at) || strchr("/.-~", *at))
			rdt_buf_putc(&uri, *at);
		else
			rdt_buf_printf(&uri, "%%%02X", (unsigned char)*at);
	}
	return rdt_buf_str(&uri);
}

static void put_location(struct rdt_json *json, const char *path, const struct rdt_finding *finding)
{
	if (!path || !finding->at.line)
		return;
	rdt_json_array(json, "locations");
	rdt_json_object(json, NULL);
	rdt_json_object(json, "physicalLocation");
	put_wrapped(json, "artifactLocation", "uri", uri_of(json->heap, path));
	rdt_json_object(json, "region");
	rdt_json_ordinal(json, "startLine", finding->at.line);
	if (finding->evidence.count)
		put_wrapped(json, "snippet", "text", finding->evidence.at[0]->text);
	close_levels(json, 4);
}

/* A relative name is of a file in the source tree, and not beside the logs. */
static void put_site(struct rdt_json *json, const struct rdt_site *site)
{
	if (site->file) {
		rdt_json_object(json, "physicalLocation");
		rdt_json_object(json, "artifactLocation");
		rdt_json_value(json, "uri", rdt_text(uri_of(json->heap, site->file)));
		if (*site->file != '/')
			rdt_json_text(json, "uriBaseId", "SRCROOT");
		rdt_json_close(json);
		if (site->line) {
			rdt_json_object(json, "region");
			rdt_json_ordinal(json, "startLine", site->line);
			rdt_json_close(json);
		}
		rdt_json_close(json);
	}
	if (site->function) {
		rdt_json_array(json, "logicalLocations");
		rdt_json_object(json, NULL);
		rdt_json_text(json, "name", site->function);
		rdt_json_text(json, "kind", "function");
		close_levels(json, 2);
	}
}

static void put_sites(struct rdt_json *json, const struct rdt_finding *finding)
{
	if (finding->site) {
		rdt_json_array(json, "relatedLocations");
		rdt_json_object(json, NULL);
		put_site(json, finding->site);
		put_message(json, "The line is printed here.");
		close_levels(json, 2);
	}
	if (!rdt_has_frame_sites(finding))
		return;
	rdt_json_array(json, "stacks");
	rdt_json_object(json, NULL);
	rdt_json_array(json, "frames");
	rdt_vec_each(frame, &finding->frame_sites) {
		for (size_t i = 0; !i || i < frame->sites.count; i++) {
			rdt_json_object(json, NULL);
			rdt_json_object(json, "location");
			if (frame->sites.count)
				put_site(json, &frame->sites.at[i]);
			put_message(json, rdt_text_safe(json->heap, frame->frame));
			close_levels(json, 2);
		}
	}
	close_levels(json, 3);
}

static void put_standing(struct rdt_json *json, const struct rdt_judgement *judgement,
                         const struct rdt_finding *finding)
{
	const struct rdt_policy *policy = judgement->policy;
	enum rdt_standing standing = rdt_standing_of(judgement, finding);

	if (policy->baseline.by_fingerprint.heap)
		rdt_json_text(json, "baselineState",
		              rdt_baseline_find(&policy->baseline, finding) ? "unchanged" : "new");
	rdt_json_array(json, "suppressions");
	if (standing == RDT_STANDING_WAIVED || standing == RDT_STANDING_EXPECTED) {
		rdt_json_object(json, NULL);
		rdt_json_text(json, "kind", "external");
		rdt_json_text(json, "justification",
		              rdt_phrase_excuse(json->heap, judgement, finding));
		rdt_json_close(json);
	}
	rdt_json_close(json);
}

static void put_result(struct rdt_json *json, const struct rdt_report *report,
                       const struct rdt_finding *finding)
{
	static const char *const levels[] = { "note", "warning", "error", "error" };
	struct rdt_names lines = rdt_phrase_finding(report, finding);
	struct rdt_buf text = { .heap = json->heap };

	rdt_vec_each(line, &lines) {
		rdt_buf_puts(&text, text.len ? "\n" : "");
		rdt_text_escape(&text, rdt_str_trim(rdt_str_of(*line)));
	}
	rdt_json_object(json, NULL);
	rdt_json_text(json, "ruleId", finding->rule);
	rdt_json_text(json, "level", levels[finding->severity]);
	put_message(json, rdt_buf_cstr(&text));
	put_location(json, rdt_result_path(report->result, finding->at.source), finding);
	put_sites(json, finding);
	rdt_json_ordinal(json, "occurrenceCount", finding->count);
	rdt_json_object(json, "partialFingerprints");
	rdt_json_fingerprint(json, "rdmatriage/v1", finding->fingerprint);
	rdt_json_close(json);
	put_standing(json, report->judgement, finding);
	rdt_json_object(json, "properties");
	rdt_json_text(json, "severity", rdt_severity_names[finding->severity]);
	rdt_json_text(json, "host", finding->scope->host);
	rdt_json_text(json, "test", finding->at.test);
	rdt_json_fixes(json, &finding->fixes);
	rdt_json_ordinal(json, "incident", finding->incident ? finding->incident->id : 0);
	close_levels(json, 2);
}

static void put_rule(struct rdt_json *json, struct rdt_map *listed, const char *id)
{
	if (!rdt_map_add(listed, rdt_str_of(id)))
		return;
	rdt_json_object(json, NULL);
	rdt_json_text(json, "id", id);
	put_wrapped(json, "help", "text",
	            rdt_str_of(rdt_format(json->heap, "Run: rdmatriage rules show %s", id)));
	rdt_json_close(json);
}

static void put_tool(struct rdt_json *json, const struct rdt_judgement *judgement)
{
	struct rdt_map listed = { .heap = json->heap };

	rdt_json_object(json, "tool");
	rdt_json_object(json, "driver");
	rdt_json_text(json, "name", "rdmatriage");
	rdt_json_text(json, "version", RDT_VERSION);
	rdt_json_array(json, "rules");
	rdt_vec_each(item, &judgement->cases)
		rdt_vec_each(finding, &item->findings)
			put_rule(json, &listed, (*finding)->rule);
	close_levels(json, 3);
}

static void notify(struct rdt_json *json, const char *level, const char *text)
{
	rdt_json_object(json, NULL);
	rdt_json_text(json, "level", level);
	put_message(json, rdt_text_safe(json->heap, text));
	rdt_json_close(json);
}

static void put_invocation(struct rdt_json *json, const struct rdt_report *report)
{
	const struct rdt_judgement *judgement = report->judgement;
	struct rdt_names notes = rdt_phrase_notes_and_remarks(report);

	rdt_json_array(json, "invocations");
	rdt_json_object(json, NULL);
	rdt_json_bool(json, "executionSuccessful", judgement->verdict != RDT_GATE_UNJUDGED);
	rdt_json_array(json, "toolExecutionNotifications");
	rdt_vec_each(item, &judgement->cases)
		if (rdt_is_failed_check(item))
			notify(json, "error", rdt_phrase_problem(json->heap, &item->problem));
	rdt_vec_each(note, &notes)
		notify(json, "note", *note);
	close_levels(json, 3);
}

void rdt_report_sarif(const struct rdt_report *report)
{
	struct rdt_json *json = rdt_json_begin(report->heap, RDT_JSON_DOCUMENT, report->out);

	rdt_json_text(json, "$schema", SCHEMA);
	rdt_json_text(json, "version", "2.1.0");
	rdt_json_array(json, "runs");
	rdt_json_object(json, NULL);
	put_tool(json, report->judgement);
	put_invocation(json, report);
	rdt_json_array(json, "results");
	rdt_vec_each(item, &report->judgement->cases)
		rdt_vec_each(finding, &item->findings)
			put_result(json, report, *finding);
	rdt_json_end(json);
}
