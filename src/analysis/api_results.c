/* What a finished analysis gives out. */
#include "analysis/shown.h"
#include "output/report/gate.h"
#include "output/report/metrics.h"
#include "output/report/report.h"

#include <errno.h>

int rdt_analysis_verdict(struct rdt_analysis *analysis, enum rdt_verdict *verdict)
{
	int code = rdt_analysis_check_stage(analysis, RDT_STAGE_FINISHED);

	if (!code)
		*verdict = analysis->result->verdict;
	return code;
}

static void judge(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;
	const struct rdt_judgement *judgement =
		analysis->judgement
			? analysis->judgement
			: rdt_judge(analysis->heap, analysis->result, &analysis->settings.policy);

	*(const char **)call->answer = rdt_phrase_reason(analysis->heap, judgement);
	*call->status = (enum rdt_status)judgement->verdict;
}

int rdt_analysis_gate(struct rdt_analysis *analysis, enum rdt_status *status, const char **reason)
{
	return rdt_analysis_status(analysis, judge, status, reason);
}

const char *rdt_analysis_damage(const struct rdt_analysis *analysis)
{
	return analysis->damage;
}

static void write_report(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;
	const struct rdt_report_options options = { .colour = analysis->settings.colour,
		                                    .verbose = analysis->settings.verbose,
		                                    .judgement = analysis->judgement };
	size_t format =
		rdt_choice_index(analysis->heap, RDT_CHOICES_REPORT, "report format", call->format);
	struct rdt_heap *heap = rdt_call_heap(call);

	if (rdt_formats[format].write == rdt_report_bug ||
	    rdt_formats[format].write == rdt_report_html)
		rdt_require_events(analysis);
	if (rdt_formats[format].write == rdt_report_bug)
		rdt_report_write(
			&rdt_formats[format], heap, rdt_result_to_post(call->analysis, heap),
			&(struct rdt_report_options){ .verbose = options.verbose }, call->out);
	else
		rdt_report_write(&rdt_formats[format], heap, analysis->result, &options, call->out);
}

int rdt_analysis_report(struct rdt_analysis *analysis, const char *format, FILE *out)
{
	return rdt_analysis_try(
		RDT_STAGE_FINISHED, write_report,
		(struct rdt_call){ .analysis = analysis, .format = format, .out = out });
}

static void write_metrics(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;

	rdt_report_metrics(rdt_call_heap(call), analysis->result, analysis->damage, time(NULL),
	                   call->out);
}

int rdt_analysis_metrics(struct rdt_analysis *analysis, FILE *out)
{
	/* A log that is being followed has a result before it has finished. */
	return rdt_analysis_try(analysis->result ? ~0U : RDT_STAGE_FINISHED, write_metrics,
	                        (struct rdt_call){ .analysis = analysis, .out = out });
}

static void save(struct rdt_call *call)
{
	rdt_require(call->scratch, call->name, "a path");
	if (call->analysis->settings.no_save)
		rdt_raise(call->scratch, -EDOM, "an analysis with no-save set cannot be saved");
	rdt_require_events(call->analysis);
	rdt_model_check_target(call->analysis->heap, call->name);
	rdt_model_save_watched(call->analysis->model, call->name,
	                       rdt_analysis_watcher(call->analysis));
}

int rdt_analysis_save(struct rdt_analysis *analysis, const char *path)
{
	return rdt_analysis_try(RDT_STAGE_FINISHED, save,
	                        (struct rdt_call){ .analysis = analysis, .name = path });
}

static void redact_message(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;
	struct rdt_names paths = rdt_require_list(call->scratch, call->list, call->count);

	rdt_redactor_learn_host(analysis->redactor, analysis->settings.host);
	rdt_vec_each(path, &paths)
		rdt_redactor_learn_path(analysis->redactor, *path);
	*(const char **)call->answer =
		rdt_redacted(analysis->redactor, analysis->heap, rdt_redact_note, call->name);
}

const char *rdt_analysis_redact(struct rdt_analysis *analysis, const char *message,
                                const char *const *paths, size_t count)
{
	const char *shown = NULL;
	struct rdt_call call = { .analysis = analysis,
		                 .name = message,
		                 .list = paths,
		                 .count = count,
		                 .answer = &shown };

	if (!analysis->redactor)
		return message;
	(void)rdt_call_try(analysis->heap, redact_message, call);
	return shown;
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

const char *rdt_analysis_source(const struct rdt_analysis *analysis, size_t index)
{
	const struct rdt_result *result = analysis->result;

	return result && index < result->sources->count ? result->sources->at[index]->path : NULL;
}

const char *rdt_analysis_note(const struct rdt_analysis *analysis, size_t index)
{
	return index < analysis->notes.count ? analysis->notes.at[index] : NULL;
}
