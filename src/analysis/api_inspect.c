/* Looking into models: queries, the subjects of `show`, and comparing or merging runs. */
#include "analysis/paths.h"
#include "log/source/operands.h"
#include "output/inspect/diff/diff.h"
#include "output/inspect/show/show.h"
#include "output/writer/page.h"
#include "util/text.h"

#include <errno.h>

#define HAS_MODEL (RDT_STAGE_FINISHED | RDT_STAGE_LOADED)

/* These calls name their own input, or take only databases. */
static void refuse_added_paths(const struct rdt_analysis *analysis)
{
	if (analysis->paths.count)
		rdt_raise(analysis->heap, -EINVAL, "the analysis has other input; open another");
}

static void load(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_heap *heap = analysis->heap;

	refuse_added_paths(analysis);
	rdt_require(heap, call->name, "a path");
	rdt_refuse_settings_for_logs(analysis, NULL);
	struct rdt_model *model = rdt_model_open(heap, rdt_text_copy(heap, call->name));

	if (analysis->redactor) {
		rdt_redactor_learn_model(analysis->redactor, model);
		model = rdt_redact_model(analysis->redactor, heap, model);
	}
	analysis->model = model;
	analysis->stage = RDT_STAGE_LOADED;
}

int rdt_analysis_load(struct rdt_analysis *analysis, const char *path)
{
	return rdt_analysis_try(RDT_STAGE_OPEN, load,
	                        (struct rdt_call){ .analysis = analysis, .name = path });
}

static int row_format(const struct rdt_call *call)
{
	return (int)rdt_choice_index(call->analysis->heap, RDT_CHOICES_ROWS, "format of rows",
	                             call->format);
}

static void query(struct rdt_call *call)
{
	struct rdt_heap *heap = call->scratch;

	rdt_require(heap, call->name, "an SQL statement");
	if (!call->out) {
		rdt_query_close(rdt_query_open(heap, rdt_model_new(heap), call->name));
		return;
	}
	int format = row_format(call);

	rdt_require_events(call->analysis);
	rdt_rows_write(heap, rdt_query_open(heap, call->analysis->model, call->name), format,
	               call->out);
}

int rdt_analysis_query(struct rdt_analysis *analysis, const char *sql, const char *format,
                       FILE *out)
{
	struct rdt_call call = { .analysis = analysis, .name = sql, .format = format, .out = out };

	return rdt_analysis_try(out ? HAS_MODEL : ~0U, query, call);
}

static const struct {
	const char *name;
	void (*print)(struct rdt_show *show);
} subjects[] = {
	{ "connections", rdt_show_connections },
	{ "stacks", rdt_show_stacks },
	{ "registers", rdt_show_registers },
	{ "timeline", rdt_show_timeline },
	{ "ports", rdt_show_ports },
	{ "counters", rdt_show_counters },
	{ "ranks", rdt_show_ranks },
	{ "lives", rdt_show_lives },
};

const char *rdt_subject_name(size_t index)
{
	return index < RDT_COUNT(subjects) ? subjects[index].name : NULL;
}

static void show(struct rdt_call *call)
{
	const struct rdt_analysis *analysis = call->analysis;
	struct rdt_show show = { .heap = rdt_call_heap(call),
		                 .model = analysis->model,
		                 .out = call->out,
		                 .format = row_format(call),
		                 .all = analysis->settings.all };
	size_t subject = rdt_choice_index(show.heap, RDT_CHOICES_SUBJECT, "subject", call->name);

	rdt_require_events(analysis);
	show.raw = analysis->settings.raw && subjects[subject].print == rdt_show_stacks &&
	           show.format == RDT_SHOW_TABLE;
	rdt_show_begin(&show, analysis->rules->set);
	subjects[subject].print(&show);
	rdt_call_flush(call);
	/* What a program will read gets nothing but rows. */
	rdt_vec_each(remark, &show.remarks) {
		if (!show.raw && show.format == RDT_SHOW_TABLE)
			rdt_page_text(&show.page, "", *remark);
		else if (analysis->options.warn)
			analysis->options.warn(analysis->options.context, *remark);
	}
}

int rdt_analysis_show(struct rdt_analysis *analysis, const char *subject, const char *format,
                      FILE *out)
{
	struct rdt_call call = {
		.analysis = analysis, .name = subject, .format = format, .out = out
	};

	return rdt_analysis_try(HAS_MODEL, show, call);
}

/* Both are checked before either is read, so that a mistyped name does not cost a long wait. */
static void open_runs(const struct rdt_call *call, struct rdt_diff *diff)
{
	struct rdt_diff_run *good = &diff->runs[RDT_GOOD], *bad = &diff->runs[RDT_BAD];
	struct stat status[RDT_RUN_COUNT];

	for (int i = 0; i < RDT_RUN_COUNT; i++) {
		struct rdt_diff_run *run = &diff->runs[i];

		run->path = i == RDT_GOOD ? call->name : call->value;
		rdt_require(diff->heap, run->path, "two paths");
		status[i] = rdt_input_check(diff->heap, run->path);
		run->saved = rdt_model_is_saved(diff->heap, run->path);
		if (run->saved)
			run->model = rdt_model_open(diff->heap, run->path);
	}
	if (rdt_is_same_file(&status[RDT_GOOD], &status[RDT_BAD]) &&
	    (S_ISFIFO(status[RDT_BAD].st_mode) ||
	     (rdt_path_is_stdin(good->path) && rdt_path_is_stdin(bad->path))))
		rdt_raise(diff->heap, -EDOM,
		          "%s can be read only once, so it cannot be both GOOD and BAD", bad->path);
	if (good->saved && bad->saved)
		rdt_refuse_settings_for_logs(call->analysis, NULL);
}

static void read_runs(struct rdt_analysis *analysis, struct rdt_diff *diff)
{
	struct rdt_pipeline_options options = rdt_analysis_start(analysis, RDT_STAGE_TAKEN, false);

	options.reader.digest = false;
	options.observe_no_state = true; /* which is compared by its readings */
	if (!diff->runs[RDT_GOOD].saved && !diff->runs[RDT_BAD].saved)
		options.observer = rdt_shapes_new(diff);
	for (int i = 0; i < RDT_RUN_COUNT; i++) {
		struct rdt_diff_run *run = &diff->runs[i];

		if (run->saved)
			continue;
		if (options.observer)
			options.observe =
				i == RDT_GOOD ? rdt_shapes_observe_good : rdt_shapes_observe_bad;
		struct rdt_pipeline *pipeline = rdt_pipeline_new(diff->heap, diff->rules, &options);

		rdt_paths_read_logs(analysis, pipeline, &(struct rdt_names){ &run->path, 1, 1 },
		                    false);
		run->model = rdt_paths_finish(analysis, pipeline)->model;
	}
	analysis->damage =
		rdt_redacted(analysis->redactor, diff->heap, rdt_redact_note, analysis->damage);
}

static void compare(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_diff diff = { .heap = analysis->heap,
		                 .rules = analysis->rules->set,
		                 .redactor = analysis->redactor };
	bool json = rdt_call_wants_json(call);

	rdt_require(diff.heap, call->out, "a stream");
	refuse_added_paths(analysis);
	open_runs(call, &diff);
	read_runs(analysis, &diff);
	rdt_diff_compare(&diff);
	(json ? rdt_diff_print_json : rdt_diff_print_text)(&diff, call->out);
	if (rdt_diff_new_faults(&diff) || diff.risen_errors || diff.risen_register_errors)
		*call->status = RDT_STATUS_FAIL;
	/* Two logs of no known kind can still be compared by their messages. */
	else if (!diff.runs[RDT_BAD].unknown || diff.runs[RDT_GOOD].unknown)
		*call->status = RDT_STATUS_PASS;
}

int rdt_analysis_diff(struct rdt_analysis *analysis, const char *good, const char *bad,
                      const char *format, FILE *out, enum rdt_status *status)
{
	struct rdt_call call = { .analysis = analysis,
		                 .name = good,
		                 .value = bad,
		                 .format = format,
		                 .out = out,
		                 .status = status };

	*status = RDT_STATUS_UNJUDGED;
	return rdt_analysis_try(RDT_STAGE_OPEN, compare, call);
}

static void merge(struct rdt_call *call)
{
	struct rdt_analysis *analysis = call->analysis;
	struct rdt_pipeline_options options = { .name_saved_hosts = true };
	struct rdt_heap *heap = call->scratch;
	struct rdt_map hosts = { .heap = heap };
	const char *target = call->name;

	rdt_require(heap, target, "a database to write");
	rdt_model_check_target(heap, target);
	/* Adding to it, not replacing it, also saves the first file of a careless `merge *.db`. */
	if (rdt_model_is_saved(heap, target))
		rdt_vec_push(heap, &options.saved, target);
	rdt_vec_each(path, &analysis->paths) {
		(void)rdt_input_check(heap, *path);
		rdt_vec_push(heap, &options.saved, *path);
	}
	analysis->stage = RDT_STAGE_TAKEN;
	const struct rdt_result *result =
		rdt_pipeline_finish(rdt_pipeline_new(heap, analysis->rules->set, &options));

	rdt_model_save_watched(result->model, target, rdt_analysis_watcher(analysis));
	rdt_vec_each(scope, result->scopes)
		rdt_map_put(&hosts, rdt_str_of((*scope)->host), *scope);
	if (call->out)
		fprintf(call->out, "%s: %s, %s, %s\n", rdt_text_safe(heap, target),
		        rdt_count_text(heap, hosts.count, "host"),
		        rdt_count_text(heap, result->sources->count, "log"),
		        rdt_count_text(heap, result->incidents.count, "incident"));
}

int rdt_analysis_merge(struct rdt_analysis *analysis, const char *target, FILE *out)
{
	struct rdt_call call = { .analysis = analysis, .name = target, .out = out };

	return rdt_analysis_try(RDT_STAGE_OPEN, merge, call);
}
