/* The handles of rdmatriage.h. Here raised errors become return values. */
#include "rdmatriage.h"

#include "analysis/analysis.h"
#include "output/report/report.h"
#include "output/writer/notes.h"

#include <errno.h>

struct rdt_rules {
	struct rdt_heap *heap;
	struct rdt_ruleset *set;
	bool sealed;
	int failure; /* that left the set half built */
};

enum stage {
	STAGE_OPEN,
	STAGE_READING,
	STAGE_FINISHED,
};

struct rdt_analysis {
	struct rdt_heap *heap;
	struct rdt_pipeline *pipeline;
	const struct rdt_result *result;
	struct rdt_names notes;
	enum stage stage;
	int failure; /* that left the pipeline half way through a change */
};

/* The arguments of a public call, on their way through rdt_try(). */
struct call {
	struct rdt_rules *rules;
	struct rdt_analysis *analysis;
	const struct rdt_analysis_options *options;
	const char *name;
	const char *host;
	struct rdt_str bytes;
	FILE *out;
	struct rdt_heap *scratch;
};

struct refusal {
	struct rdt_heap *heap;
	int code;
	const char *message;
};

static void raise_refusal(void *arg)
{
	const struct refusal *refusal = arg;

	rdt_raise(refusal->heap, refusal->code, "%s", refusal->message);
}

/* Leaves `message` as the heap's error, and returns `code`. */
static int refuse(struct rdt_heap *heap, int code, const char *message)
{
	return rdt_try(heap, raise_refusal, &(struct refusal){ heap, code, message });
}

const char *rdt_version(void)
{
	return RDT_VERSION;
}

static void new_rules(void *arg)
{
	struct call *call = arg;

	call->rules = RDT_NEW(call->scratch, struct rdt_rules);
	call->rules->heap = call->scratch;
	call->rules->set = rdt_ruleset_new(call->scratch);
}

struct rdt_rules *rdt_rules_new(void)
{
	struct call call = { .scratch = rdt_heap_new() };

	if (call.scratch && !rdt_try(call.scratch, new_rules, &call))
		return call.rules;
	rdt_heap_free(call.scratch);
	return NULL;
}

static void add_path(void *arg)
{
	const struct call *call = arg;

	rdt_ruleset_add_path(call->rules->set,
	                     rdt_strdup(call->rules->heap, rdt_str_of(call->name)));
}

int rdt_rules_add_path(struct rdt_rules *rules, const char *path)
{
	if (rules->failure)
		return rules->failure;
	if (!path)
		return refuse(rules->heap, -EINVAL, "a rule file needs a path");
	if (rules->sealed)
		return refuse(rules->heap, -EBUSY,
		              "rules cannot change once an analysis has used them");
	rules->failure =
		rdt_try(rules->heap, add_path, &(struct call){ .rules = rules, .name = path });
	return rules->failure;
}

const char *rdt_rules_error(const struct rdt_rules *rules)
{
	return rdt_heap_error(rules->heap);
}

void rdt_rules_free(struct rdt_rules *rules)
{
	if (rules)
		rdt_heap_free(rules->heap);
}

static void seal_rules(void *arg)
{
	struct rdt_rules *rules = arg;

	rdt_ruleset_seal(rules->set, false);
	rules->sealed = true;
}

/* The rules' errors are on their own heap, so they are raised again on the analysis's. */
static const struct rdt_ruleset *sealed_rules(struct rdt_heap *heap, struct rdt_rules *rules)
{
	if (!rules) {
		struct rdt_ruleset *builtin = rdt_ruleset_new(heap);

		rdt_ruleset_seal(builtin, false);
		return builtin;
	}
	if (!rules->sealed && !rules->failure)
		rules->failure = rdt_try(rules->heap, seal_rules, rules);
	if (rules->failure)
		rdt_raise(heap, rules->failure, "%s", rdt_rules_error(rules));
	return rules->set;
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
	memcpy(&options, given, given->size < sizeof(options) ? given->size : sizeof(options));
	return options;
}

static void open_analysis(void *arg)
{
	struct call *call = arg;
	struct rdt_heap *heap = call->scratch;
	/* Whether the model will be saved is not known yet, and a saved one needs the digests. */
	static const struct rdt_pipeline_options pipeline_options = { .reader.digest = true };

	call->analysis = RDT_NEW(heap, struct rdt_analysis);
	call->analysis->heap = heap;
	struct rdt_analysis_options options = read_options(heap, call->options);

	call->analysis->pipeline =
		rdt_pipeline_new(heap, sealed_rules(heap, options.rules), &pipeline_options);
}

int rdt_analysis_open(const struct rdt_analysis_options *options, struct rdt_analysis **analysis)
{
	struct call call = { .options = options, .scratch = rdt_heap_new() };
	int code = call.scratch ? rdt_try(call.scratch, open_analysis, &call) : -ENOMEM;

	if (call.analysis)
		call.analysis->failure = code;
	else
		rdt_heap_free(call.scratch);
	*analysis = call.analysis;
	return code;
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

static int require_unfinished(struct rdt_analysis *analysis)
{
	if (!analysis->failure && analysis->stage == STAGE_FINISHED)
		return refuse(analysis->heap, -EINVAL, "the analysis is finished; open another");
	return analysis->failure;
}

static int require_finished(struct rdt_analysis *analysis)
{
	if (!analysis->failure && analysis->stage != STAGE_FINISHED)
		return refuse(analysis->heap, -EINVAL,
		              "there are no results before rdt_analysis_finish()");
	return analysis->failure;
}

/* Runs work that changes the pipeline, which cannot go on if it fails. */
static int advance(void (*work)(void *), struct call call)
{
	call.analysis->failure = rdt_try(call.analysis->heap, work, &call);
	return call.analysis->failure;
}

static void end_source(struct rdt_analysis *analysis)
{
	if (analysis->stage == STAGE_READING)
		rdt_reader_end(rdt_pipeline_reader(analysis->pipeline));
}

static void begin_source(void *arg)
{
	const struct call *call = arg;
	struct rdt_analysis *analysis = call->analysis;

	end_source(analysis);
	rdt_reader_begin(rdt_pipeline_reader(analysis->pipeline),
	                 rdt_strdup(analysis->heap, rdt_str_of(call->name)),
	                 call->host ? rdt_strdup(analysis->heap, rdt_str_of(call->host)) : NULL);
	analysis->stage = STAGE_READING;
}

int rdt_analysis_begin(struct rdt_analysis *analysis, const char *name, const char *host)
{
	int code = require_unfinished(analysis);

	if (code)
		return code;
	if (!name)
		return refuse(analysis->heap, -EINVAL, "a source needs a name");
	return advance(begin_source,
	               (struct call){ .analysis = analysis, .name = name, .host = host });
}

static void feed(void *arg)
{
	const struct call *call = arg;

	rdt_reader_feed(rdt_pipeline_reader(call->analysis->pipeline), call->bytes);
}

int rdt_analysis_feed(struct rdt_analysis *analysis, const void *bytes, size_t len_bytes)
{
	int code = require_unfinished(analysis);

	if (code)
		return code;
	if (analysis->stage != STAGE_READING)
		return refuse(analysis->heap, -EINVAL, "call rdt_analysis_begin() before feeding");
	if (!len_bytes)
		return 0;
	if (!bytes)
		return refuse(analysis->heap, -EINVAL, "the bytes to feed are NULL");
	return advance(feed, (struct call){ .analysis = analysis, .bytes = { bytes, len_bytes } });
}

static void finish(void *arg)
{
	struct rdt_analysis *analysis = ((const struct call *)arg)->analysis;

	end_source(analysis);
	analysis->result = rdt_pipeline_finish(analysis->pipeline);
	analysis->notes = rdt_notes_text(analysis->heap, analysis->result->notes);
	analysis->stage = STAGE_FINISHED;
}

int rdt_analysis_finish(struct rdt_analysis *analysis)
{
	int code = require_unfinished(analysis);

	return code ? code : advance(finish, (struct call){ .analysis = analysis });
}

int rdt_analysis_verdict(struct rdt_analysis *analysis, enum rdt_verdict *verdict)
{
	int code = require_finished(analysis);

	if (!code)
		*verdict = analysis->result->verdict;
	return code;
}

static void report(void *arg)
{
	struct call *call = arg;
	struct rdt_heap *heap = call->analysis->heap;
	const struct rdt_format *format = rdt_format_find(call->name);

	if (!format)
		rdt_raise(heap, -EINVAL, "no report format is called '%s'", call->name);
	call->scratch = rdt_heap_child(heap);
	format->write(call->scratch, call->analysis->result, &(struct rdt_report_options){ 0 },
	              call->out);
	int error = fflush(call->out) ? errno : 0;

	if (!error && ferror(call->out))
		error = EIO;
	if (error)
		rdt_raise(heap, -error, "cannot write the report: %s", strerror(error));
}

int rdt_analysis_report(struct rdt_analysis *analysis, const char *format, FILE *out)
{
	struct call call = { .analysis = analysis, .name = format, .out = out };
	int code = require_finished(analysis);

	if (code)
		return code;
	if (!format || !out)
		return refuse(analysis->heap, -EINVAL, "a report needs a format and a stream");
	code = rdt_try(analysis->heap, report, &call);
	rdt_heap_free(call.scratch);
	return code;
}

static void save(void *arg)
{
	const struct call *call = arg;

	rdt_model_check_target(call->analysis->heap, call->name);
	rdt_model_save(call->analysis->result->model, call->name);
}

int rdt_analysis_save(struct rdt_analysis *analysis, const char *path)
{
	int code = require_finished(analysis);

	if (code)
		return code;
	if (!path)
		return refuse(analysis->heap, -EINVAL, "a database needs a path");
	return rdt_try(analysis->heap, save, &(struct call){ .analysis = analysis, .name = path });
}

const struct rdt_incident *rdt_analysis_incident(const struct rdt_analysis *analysis, size_t index)
{
	const struct rdt_result *result = analysis->result;

	return result && index < result->incidents.count ? result->incidents.at[index] : NULL;
}

const struct rdt_finding *rdt_analysis_finding(const struct rdt_analysis *analysis, size_t index)
{
	const struct rdt_result *result = analysis->result;

	return result && index < result->findings.count ? result->findings.at[index] : NULL;
}

const char *rdt_analysis_note(const struct rdt_analysis *analysis, size_t index)
{
	return index < analysis->notes.count ? analysis->notes.at[index] : NULL;
}
