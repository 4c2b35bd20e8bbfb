/* The life of an analysis: opening it, giving it input, and finishing it. */
#include "analysis/fixes.h"
#include "analysis/machine/machine.h"
#include "analysis/paths.h"
#include "analysis/shown.h"
#include "analysis/sites.h"
#include "log/source/content.h"
#include "output/writer/notes.h"
#include "util/cursor.h"

#include <errno.h>

#define TAKES_INPUT (RDT_STAGE_OPEN | RDT_STAGE_FEEDING)

const char *rdt_version(void)
{
	return RDT_VERSION;
}

/* The caller may have been built against an older or a newer header. */
static struct rdt_analysis_options read_options(struct rdt_heap *heap,
                                                const struct rdt_analysis_options *given)
{
	struct rdt_analysis_options options = { 0 };

	if (!given)
		return options;
	if (given->size < sizeof(given->size))
		rdt_raise(heap, -EINVAL, "set the options' size to that of their struct");
	for (size_t at = sizeof(options); at < given->size; at++)
		if (((const char *)given)[at])
			rdt_raise(heap, -ENOTSUP, "an option needs a newer rdmatriage than %s",
			          RDT_VERSION);
	memcpy(&options, given, RDT_MIN(given->size, sizeof(options)));
	return options;
}

static void free_rules(void *rules)
{
	rdt_rules_free(rules);
}

static void open_analysis(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_heap *heap = analysis->head.heap = analysis->heap;

	analysis->options = read_options(heap, call->answer);
	struct rdt_rules *rules = analysis->options.rules;

	if (!rules) {
		(void)rdt_rules_open(NULL, 0, RDT_RULES_NO_TESTS, &rules);
		rdt_defer(heap, free_rules, rules);
	}
	if (!rules)
		rdt_raise_nomem(heap);
	/* The rules' errors are on their own heap, so they are raised again on this one. */
	if (rdt_rules_seal(rules, false))
		rdt_raise(heap, rules->failure, "%s", rdt_rules_error(rules));
	analysis->rules = rules;
	analysis->settings = rdt_default_settings(rules->set);
}

int rdt_analysis_open(const struct rdt_analysis_options *options, struct rdt_analysis **analysis)
{
	*analysis = rdt_handle_new(sizeof(**analysis));
	if (!*analysis)
		return -ENOMEM;
	(*analysis)->stage = RDT_STAGE_OPEN;
	return rdt_analysis_advance(
		RDT_STAGE_OPEN, open_analysis,
		(struct rdt_call){ .analysis = *analysis, .answer = (void *)options });
}

const char *rdt_analysis_error(const struct rdt_analysis *analysis)
{
	return analysis ? rdt_heap_error(analysis->heap) : "out of memory";
}

void rdt_analysis_close(struct rdt_analysis *analysis)
{
	if (analysis)
		rdt_heap_free(analysis->heap);
}

static void add_path(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;

	rdt_require(analysis->heap, call->name, "a path");
	rdt_vec_push(analysis->heap, &analysis->paths, rdt_text_copy(analysis->heap, call->name));
}

int rdt_analysis_add_path(struct rdt_analysis *analysis, const char *path)
{
	return rdt_analysis_try(TAKES_INPUT, add_path,
	                        (struct rdt_call){ .analysis = analysis, .name = path });
}

/* Leaves the analysis with a pipeline that is ready for another source. */
static void end_source(struct rdt_analysis *analysis)
{
	if (analysis->stage == RDT_STAGE_FEEDING)
		rdt_reader_end(rdt_pipeline_reader(analysis->pipeline));
	analysis->head.len = 0;
	if (analysis->pipeline)
		return;
	struct rdt_pipeline_options options =
		rdt_analysis_start(analysis, RDT_STAGE_FEEDING, false);

	analysis->pipeline = rdt_pipeline_new(analysis->heap, analysis->rules->set, &options);
}

/* The reader takes only text, and finds that out when it is fed or when the source ends. */
static int explain_refusal(struct rdt_analysis *analysis, int code)
{
	if (!code || code == -ENOMEM || code != analysis->failure ||
	    rdt_content_packing(rdt_buf_str(&analysis->head)) == RDT_PLAIN)
		return code;
	return rdt_refuse(analysis->heap, code,
	                  "rdt_analysis_feed() takes text, and was given compressed data or an "
	                  "archive; pass the file to rdt_analysis_add_path()");
}

static void begin_source(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;

	end_source(analysis);
	rdt_reader_begin(
		rdt_pipeline_reader(analysis->pipeline), rdt_text_copy(analysis->heap, call->name),
		call->value ? rdt_text_copy(analysis->heap, call->value) : analysis->settings.host);
}

int rdt_analysis_begin(struct rdt_analysis *analysis, const char *name, const char *host)
{
	struct rdt_call call = { .analysis = analysis, .name = name, .value = host };

	if (!name)
		return rdt_analysis_refuse(analysis, -EINVAL, "a source needs a name");
	return explain_refusal(analysis, rdt_analysis_advance(TAKES_INPUT, begin_source, call));
}

static void feed(struct rdt_call *call)
{
	struct rdt_buf *head = &call->analysis->head;

	if (!call->bytes.len)
		return;
	rdt_buf_add(head, rdt_first_bytes(call->bytes, RDT_MAGIC_BYTES - head->len));
	rdt_reader_feed(rdt_pipeline_reader(call->analysis->pipeline), call->bytes);
}

int rdt_analysis_feed(struct rdt_analysis *analysis, const void *bytes, size_t len_bytes)
{
	struct rdt_call call = { .analysis = analysis, .bytes = { bytes, len_bytes } };

	if (len_bytes && !bytes)
		return rdt_analysis_refuse(analysis, -EINVAL, "the bytes to feed are NULL");
	return explain_refusal(analysis, rdt_analysis_advance(RDT_STAGE_FEEDING, feed, call));
}

/* What reports quote from the policy. What it matches by stays, and meets the originals. */
static void redact_policy(struct rdt_redactor *redactor, struct rdt_heap *heap,
                          struct rdt_policy *policy)
{
	rdt_vec_each(waiver, &policy->waivers) {
		waiver->place = rdt_redacted(redactor, heap, rdt_redact_text, waiver->place);
		waiver->reason = rdt_redacted(redactor, heap, rdt_redact_text, waiver->reason);
	}
	rdt_vec_each(known, &policy->baseline)
		(*known)->title = rdt_redacted(redactor, heap, rdt_redact_text, (*known)->title);
	if (!policy->command)
		return;
	struct rdt_command_result *command = RDT_NEW(heap, struct rdt_command_result);

	command->name = rdt_redacted(redactor, heap, rdt_redact_path, policy->command->name);
	command->failure = rdt_redacted(redactor, heap, rdt_redact_text, policy->command->failure);
	policy->command = command;
}

static void finish(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_policy *policy = &analysis->settings.policy;
	struct rdt_heap *heap = analysis->heap;

	end_source(analysis);
	(analysis->settings.machine.doctor ? rdt_doctor_read : rdt_paths_read)(analysis);
	const struct rdt_result *result = rdt_paths_finish(analysis, analysis->pipeline);

	rdt_find_sites(analysis, result);
	rdt_find_fixes(analysis, result);
	result = rdt_result_to_show(analysis, result);
	analysis->damage =
		rdt_redacted(analysis->redactor, heap, rdt_redact_note, analysis->damage);
	policy->damage = analysis->damage;
	if (analysis->settings.gate) {
		redact_policy(analysis->redactor, heap, policy);
		analysis->judgement = rdt_judge(heap, result, policy);
	}
	analysis->notes = rdt_notes_text(heap, result->notes);
	analysis->result = result;
	analysis->model = result->model;
	analysis->stage = RDT_STAGE_FINISHED;
}

int rdt_analysis_finish(struct rdt_analysis *analysis)
{
	struct rdt_call call = { .analysis = analysis };

	return explain_refusal(analysis,
	                       rdt_analysis_advance(TAKES_INPUT | RDT_STAGE_RAN, finish, call));
}
