/* SARIF 2.1.0: a result for each finding. */
#include "output/report/phrases.h"
#include "output/report/report.h"
#include "output/writer/json.h"
#include "output/writer/notes.h"
#include "util/text.h"

#define SCHEMA                                                                                     \
	"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"                      \
	"sarif-schema-2.1.0.json"

struct sarif {
	struct rdt_json json;
	const struct rdt_judgement *judgement;
	json_t *rules, *results;
	struct rdt_map listed; /* the rules so far */
};

static json_t *object_at(struct sarif *sarif, json_t *parent, const char *key)
{
	return rdt_json_set(&sarif->json, parent, key, json_object());
}

static json_t *array_at(struct sarif *sarif, json_t *parent, const char *key)
{
	return rdt_json_set(&sarif->json, parent, key, json_array());
}

static json_t *new_item(struct sarif *sarif, json_t *array)
{
	return rdt_json_append(&sarif->json, array, json_object());
}

/* In a message, [text](target) is a link, and {0} stands for an argument. */
static void set_message(struct sarif *sarif, json_t *parent, const char *text)
{
	struct rdt_buf plain = { .heap = sarif->json.heap };
	bool has_link = strstr(text, "](");

	for (const char *at = text; *at; at++) {
		if (has_link && strchr("[]\\", *at))
			rdt_buf_putc(&plain, '\\');
		if (*at == '{' || *at == '}')
			rdt_buf_putc(&plain, *at);
		rdt_buf_putc(&plain, *at);
	}
	rdt_json_text(&sarif->json, object_at(sarif, parent, "message"), "text",
	              rdt_buf_cstr(&plain));
}

static const char *uri_of(struct rdt_heap *heap, const char *path)
{
	struct rdt_buf uri = { .heap = heap };

	rdt_buf_puts(&uri, *path == '/' ? "file://" : "");
	for (const char *at = strcmp(path, "-") ? path : "stdin"; *at; at++) {
		if (rdt_is_word(*at) || strchr("/.-~", *at))
			rdt_buf_putc(&uri, *at);
		else
			rdt_buf_printf(&uri, "%%%02X", (unsigned char)*at);
	}
	return rdt_buf_cstr(&uri);
}

static void add_location(struct sarif *sarif, json_t *result, const struct rdt_finding *finding)
{
	struct rdt_json *json = &sarif->json;
	const char *path = rdt_result_path(json->result, finding->at.source);

	if (!path || !finding->at.line)
		return;
	json_t *location = object_at(sarif, new_item(sarif, array_at(sarif, result, "locations")),
	                             "physicalLocation");

	rdt_json_text(json, object_at(sarif, location, "artifactLocation"), "uri",
	              uri_of(json->heap, path));
	json_t *region = object_at(sarif, location, "region");

	rdt_json_ordinal(json, region, "startLine", finding->at.line);
	if (finding->evidence.count)
		rdt_json_set(json, object_at(sarif, region, "snippet"), "text",
		             rdt_json_string(json, finding->evidence.at[0]->text));
}

static void list_rule(struct sarif *sarif, const char *id)
{
	if (rdt_map_get(&sarif->listed, rdt_str_of(id)))
		return;
	json_t *rule = new_item(sarif, sarif->rules);

	rdt_map_put(&sarif->listed, rdt_str_of(id), rule);
	rdt_json_text(&sarif->json, rule, "id", id);
	rdt_json_text(&sarif->json, object_at(sarif, rule, "help"), "text",
	              rdt_format(sarif->json.heap, "Run: rdmatriage rules show %s", id));
}

static void add_standing(struct sarif *sarif, json_t *result, const struct rdt_finding *finding)
{
	const struct rdt_policy *policy = sarif->judgement->policy;
	enum rdt_standing standing = rdt_standing_of(sarif->judgement, finding);

	if (policy->baseline.by_fingerprint.heap)
		rdt_json_text(&sarif->json, result, "baselineState",
		              rdt_baseline_find(&policy->baseline, finding) ? "unchanged" : "new");
	json_t *suppressions = array_at(sarif, result, "suppressions");

	if (standing != RDT_STANDING_WAIVED && standing != RDT_STANDING_EXPECTED)
		return;
	json_t *suppression = new_item(sarif, suppressions);

	rdt_json_text(&sarif->json, suppression, "kind", "external");
	rdt_json_text(&sarif->json, suppression, "justification",
	              rdt_phrase_excuse(sarif->json.heap, sarif->judgement, finding));
}

static void add_result(struct sarif *sarif, const struct rdt_finding *finding)
{
	static const char *const levels[] = { "note", "warning", "error", "error" };
	struct rdt_json *json = &sarif->json;
	struct rdt_names lines =
		rdt_phrase_finding(json->heap, json->result, sarif->judgement, finding);
	struct rdt_buf text = { .heap = json->heap };
	json_t *result = new_item(sarif, sarif->results);

	rdt_vec_each(line, &lines) {
		rdt_buf_puts(&text, text.len ? "\n" : "");
		rdt_text_escape(&text, rdt_str_trim(rdt_str_of(*line)));
	}
	list_rule(sarif, finding->rule);
	rdt_json_text(json, result, "ruleId", finding->rule);
	rdt_json_text(json, result, "level", levels[finding->severity]);
	set_message(sarif, result, rdt_buf_cstr(&text));
	add_location(sarif, result, finding);
	rdt_json_ordinal(json, result, "occurrenceCount", finding->count);
	rdt_json_fingerprint(json, object_at(sarif, result, "partialFingerprints"), "rdmatriage/v1",
	                     finding->fingerprint);
	add_standing(sarif, result, finding);
	json_t *properties = object_at(sarif, result, "properties");

	rdt_json_text(json, properties, "severity", rdt_severity_names[finding->severity]);
	rdt_json_text(json, properties, "host", finding->scope->host);
	rdt_json_text(json, properties, "test", finding->at.test);
	rdt_json_ordinal(json, properties, "incident",
	                 finding->incident ? finding->incident->id : 0);
}

static void notify(struct sarif *sarif, json_t *array, const char *level, const char *text)
{
	json_t *notification = new_item(sarif, array);

	rdt_json_text(&sarif->json, notification, "level", level);
	set_message(sarif, notification, rdt_text_safe(sarif->json.heap, text));
}

static void add_invocation(struct sarif *sarif, json_t *invocation)
{
	struct rdt_names notes = rdt_notes_text(sarif->json.heap, sarif->json.result->notes);
	struct rdt_names remarks = rdt_phrase_remarks(sarif->json.heap, sarif->judgement);

	rdt_json_set(&sarif->json, invocation, "executionSuccessful",
	             json_boolean(sarif->judgement->verdict != RDT_GATE_UNJUDGED));
	json_t *array = array_at(sarif, invocation, "toolExecutionNotifications");

	rdt_vec_each(item, &sarif->judgement->cases)
		if (item->problem && !item->findings.count)
			notify(sarif, array, "error", item->problem);
	rdt_vec_each(note, &notes)
		notify(sarif, array, "note", *note);
	rdt_vec_each(remark, &remarks)
		notify(sarif, array, "note", *remark);
}

void rdt_report_sarif(struct rdt_heap *heap, const struct rdt_result *result,
                      const struct rdt_report_options *options, FILE *out)
{
	struct sarif sarif = { .json = rdt_json_begin(heap, result) };
	struct rdt_json *json = &sarif.json;

	sarif.listed.heap = json->heap;
	sarif.judgement = rdt_report_judgement(json->heap, result, options);
	rdt_json_text(json, json->root, "$schema", SCHEMA);
	rdt_json_text(json, json->root, "version", "2.1.0");
	json_t *run = new_item(&sarif, array_at(&sarif, json->root, "runs"));
	json_t *driver = object_at(&sarif, object_at(&sarif, run, "tool"), "driver");

	rdt_json_text(json, driver, "name", "rdmatriage");
	rdt_json_text(json, driver, "version", RDT_VERSION);
	sarif.rules = array_at(&sarif, driver, "rules");
	add_invocation(&sarif, new_item(&sarif, array_at(&sarif, run, "invocations")));
	sarif.results = array_at(&sarif, run, "results");
	rdt_vec_each(item, &sarif.judgement->cases)
		rdt_vec_each(finding, &item->findings)
			add_result(&sarif, *finding);
	rdt_json_end(json, JSON_INDENT(2), out);
}
