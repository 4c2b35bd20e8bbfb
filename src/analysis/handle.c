/* What all public calls share. Here raised errors become return values. */
#include "analysis/handle.h"

#include "log/format/prefix.h"

#include <errno.h>

struct allocation {
	struct rdt_heap *heap, **handle;
	size_t bytes;
};

static void allocate(void *arg)
{
	struct allocation *allocation = arg;

	allocation->handle = rdt_alloc(allocation->heap, allocation->bytes);
	*allocation->handle = allocation->heap;
}

void *rdt_handle_new(size_t bytes)
{
	struct allocation allocation = { rdt_heap_new(), NULL, bytes };

	if (allocation.heap && rdt_try(allocation.heap, allocate, &allocation))
		rdt_heap_free(allocation.heap);
	return allocation.handle;
}

struct attempt {
	struct rdt_heap *heap;
	rdt_call_work *work;
	struct rdt_call call;
};

struct rdt_heap *rdt_call_heap(const struct rdt_call *call)
{
	rdt_require(call->scratch, call->out, "a stream");
	return call->scratch;
}

void rdt_call_flush(const struct rdt_call *call)
{
	int error = fflush(call->out) ? errno : 0;

	if (!error && ferror(call->out))
		error = EIO;
	if (error)
		rdt_raise(call->scratch, -error, "cannot write the report: %s", strerror(error));
}

bool rdt_call_wants_json(const struct rdt_call *call)
{
	bool is_json = rdt_same_text(call->format, "json");

	if (!is_json && !rdt_same_text(call->format, "text"))
		rdt_raise(call->scratch, -EINVAL, "no format is called '%s'; try text or json",
		          call->format ? call->format : "");
	return is_json;
}

static void run_attempt(void *arg)
{
	struct attempt *attempt = arg;

	attempt->call.scratch = rdt_heap_child(attempt->heap);
	attempt->work(&attempt->call);
	if (attempt->call.out)
		rdt_call_flush(&attempt->call);
}

int rdt_call_try(struct rdt_heap *heap, rdt_call_work *work, struct rdt_call call)
{
	struct attempt attempt = { heap, work, call };
	int code = rdt_try(heap, run_attempt, &attempt);

	rdt_heap_free(attempt.call.scratch);
	return code;
}

static void raise_refusal(struct rdt_call *call)
{
	rdt_raise(call->answer, (int)call->number, "%s", call->name);
}

int rdt_refuse(struct rdt_heap *heap, int code, const char *message)
{
	return rdt_call_try(heap, raise_refusal,
	                    (struct rdt_call){ .name = message, .number = code, .answer = heap });
}

struct rdt_names rdt_require_list(struct rdt_heap *heap, const char *const *list, size_t count)
{
	struct rdt_names names = { 0 };

	for (size_t i = 0; i < count; i++) {
		if (!list || !list[i])
			rdt_raise(heap, -EINVAL, "item %zu of a list of %zu is NULL", i, count);
		rdt_vec_push(heap, &names, list[i]);
	}
	return names;
}

static const char *why_out_of_order(enum rdt_stage stage, unsigned wanted)
{
	if (stage == RDT_STAGE_LOADED)
		return "a loaded database can only be queried and shown; add it as a path instead";
	if (stage >= RDT_STAGE_FINISHED)
		return "the analysis is finished; open another";
	if (stage == RDT_STAGE_COMMAND)
		return "call rdt_command_end() first";
	if (wanted & RDT_STAGE_FINISHED)
		return "there are no results before rdt_analysis_finish()";
	if (wanted == RDT_STAGE_COMMAND)
		return "call rdt_command_begin() first";
	if (wanted == RDT_STAGE_FEEDING)
		return "call rdt_analysis_begin() before feeding";
	return "the analysis has other input already; open another";
}

int rdt_analysis_refuse(struct rdt_analysis *analysis, int code, const char *message)
{
	return analysis->failure ? analysis->failure : rdt_refuse(analysis->heap, code, message);
}

int rdt_analysis_check_stage(struct rdt_analysis *analysis, unsigned stages)
{
	if (analysis->stage & stages)
		return analysis->failure;
	return rdt_analysis_refuse(analysis, -EINVAL, why_out_of_order(analysis->stage, stages));
}

int rdt_analysis_try(unsigned stages, rdt_call_work *work, struct rdt_call call)
{
	int code = rdt_analysis_check_stage(call.analysis, stages);

	return code ? code : rdt_call_try(call.analysis->heap, work, call);
}

int rdt_analysis_advance(unsigned stages, rdt_call_work *work, struct rdt_call call)
{
	int code = rdt_analysis_check_stage(call.analysis, stages);

	if (code)
		return code;
	return call.analysis->failure = rdt_call_try(call.analysis->heap, work, call);
}

int rdt_analysis_status(struct rdt_analysis *analysis, rdt_call_work *work, enum rdt_status *status,
                        const char **reason)
{
	const char *why = NULL;
	struct rdt_call call = { .analysis = analysis, .status = status, .answer = (void *)&why };

	*status = RDT_STATUS_UNJUDGED;
	int code = rdt_analysis_try(RDT_STAGE_FINISHED, work, call);

	if (reason)
		*reason = code ? rdt_heap_error(analysis->heap) : why;
	return code;
}

void rdt_analysis_learn_path(const struct rdt_analysis *analysis, const char *path)
{
	if (analysis->redactor && path)
		rdt_redactor_learn_path(analysis->redactor, path);
}

void rdt_analysis_warn(void *self, const char *message)
{
	const struct rdt_analysis *analysis = self;

	if (analysis->options.warn)
		analysis->options.warn(
			analysis->options.context,
			rdt_redacted(analysis->redactor, analysis->heap, rdt_redact_note, message));
}

void rdt_analysis_warn_damage(struct rdt_analysis *analysis, const char *message)
{
	const char *kept = rdt_strdup(analysis->heap, rdt_str_of(message));

	if (!analysis->damage)
		analysis->damage = kept;
	rdt_analysis_warn(analysis, kept);
}

static void learn_left_out(void *redactor, struct rdt_str host, struct rdt_str text,
                           struct rdt_str message)
{
	rdt_redactor_learn_line(redactor, host, text, message);
}

static void learn_hosts(void *redactor, struct rdt_str text, struct rdt_str message)
{
	rdt_redactor_learn_hosts(redactor, text, message);
}

void rdt_require_events(const struct rdt_analysis *analysis)
{
	if (analysis->settings.no_query)
		rdt_raise(analysis->heap, -EDOM,
		          "this needs every event, and an analysis with no-query set keeps few");
}

struct rdt_pipeline_options rdt_analysis_start(struct rdt_analysis *analysis, enum rdt_stage stage,
                                               bool endless)
{
	struct rdt_settings *settings = &analysis->settings;
	struct rdt_pipeline_options options = settings->pipeline;

	if (endless && options.reader.selection.boot < 0)
		rdt_raise(analysis->heap, -EDOM,
		          "--boot %s counts from the last boot, which is not known in a log that "
		          "goes on; count from 1, or scan a saved log",
		          settings->boot);
	analysis->stage = stage;
	options.reader.digest = !settings->no_save;
	/* The search for fixes reads every event. */
	options.no_query = settings->no_query && !settings->paths[RDT_FIX_PATHS].count && !endless;
	if (options.no_query && analysis->redactor) {
		options.wants_stored = rdt_sifter_wants;
		options.sifter = rdt_sifter_new(analysis->redactor);
	}
	options.first_note = analysis->rules->note;
	settings->policy.selecting = !rdt_selects_all(&options.reader.selection);
	if (settings->gate)
		options.judge = rdt_policy_fold_judge(&settings->policy);
	/* A line that no report quotes may be all that shows a word to be a host's name. */
	if (!analysis->redactor && !settings->no_redact)
		analysis->bug_redactor =
			rdt_redactor_new(analysis->heap, analysis->rules->set, rdt_prefix_split);
	struct rdt_redactor *redactor =
		analysis->redactor ? analysis->redactor : analysis->bug_redactor;

	if (redactor) {
		options.reader.left_out = learn_left_out;
		options.reader.left_out_self = options.see_notable_self = redactor;
		options.see_notable = learn_hosts;
		options.notable = rdt_redactor_host_patterns(redactor);
	}
	return options;
}
