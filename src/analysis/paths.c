#include "analysis/paths.h"

#include "log/source/file.h"
#include "log/source/kmsg.h"
#include "output/writer/notes.h"

#include <errno.h>

struct progress {
	struct rdt_progress base;
	const struct rdt_analysis_options *options;
	uint64_t total_bytes;
};

static void tell_progress(struct rdt_progress *base, uint64_t bytes)
{
	const struct progress *progress = (struct progress *)base;

	if (bytes)
		progress->options->progress(progress->options->context, bytes,
		                            progress->total_bytes);
}

/* 0 unless all that exist are regular files. */
static uint64_t total_bytes(const struct rdt_names *paths)
{
	uint64_t total = 0;
	struct stat status;

	rdt_vec_each(path, paths) {
		if (rdt_input_status(*path, &status))
			continue;
		if (!S_ISREG(status.st_mode))
			return 0;
		total += (uint64_t)status.st_size;
	}
	return total;
}

void rdt_paths_read_logs(struct rdt_analysis *analysis, struct rdt_pipeline *pipeline,
                         const struct rdt_names *logs, bool has_others)
{
	struct rdt_notes *notes = rdt_pipeline_notes(pipeline);
	struct progress *progress = RDT_NEW(analysis->heap, struct progress);

	*progress = (struct progress){ { tell_progress },
		                       &analysis->options,
		                       analysis->options.progress ? total_bytes(logs) : 0 };
	rdt_inputs_read(analysis->heap, rdt_pipeline_reader(pipeline), notes, logs, has_others,
	                analysis->settings.host,
	                analysis->options.progress ? &progress->base : NULL);
	if (analysis->redactor)
		rdt_redactor_learn_inputs(analysis->redactor, rdt_pipeline_result(pipeline));
	for (size_t i = 0; i < notes->unread.count && i < RDT_MAX_NOTES; i++)
		rdt_analysis_warn_damage(analysis,
		                         rdt_unread_text(analysis->heap, &notes->unread.at[i]));
}

const struct rdt_result *rdt_paths_finish(struct rdt_analysis *analysis,
                                          struct rdt_pipeline *pipeline)
{
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	if (analysis->options.progress)
		analysis->options.progress(analysis->options.context, 0, 0);
	return result;
}

static void read_kernel_log(struct rdt_analysis *analysis)
{
	struct rdt_reader *reader = rdt_pipeline_reader(analysis->pipeline);
	struct rdt_notes *notes = rdt_pipeline_notes(analysis->pipeline);
	int fd = rdt_kmsg_open(analysis->heap, RDT_KMSG_PATH);

	rdt_reader_begin(reader, RDT_KMSG_PATH, analysis->settings.host);
	if (rdt_kmsg_feed(analysis->heap, fd, reader, notes, RDT_KMSG_WHOLE_RING))
		RDT_NOTE(notes, RDT_NOTE_KERNEL_TOO_FAST);
}

/* The same for every name that a file has. Raises if it is missing and `is_alone`. */
static struct rdt_str identity_of(struct rdt_heap *heap, const char *path, bool is_alone)
{
	struct stat status;
	int error = rdt_input_status(path, &status);

	if (error && is_alone)
		rdt_input_refuse(heap, path, error);
	if (error)
		return (struct rdt_str){ path, strlen(path) };
	return rdt_str_of(
		rdt_format(heap, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino));
}

void rdt_refuse_settings_for_logs(const struct rdt_analysis *analysis, const char *database)
{
	const char *name =
		analysis->rules->has_markers ? "test-marker" : analysis->settings.for_lines;

	if (name && database)
		rdt_raise(analysis->heap, -EDOM, "--%s applies to logs, and %s is a saved database",
		          name, database);
	if (!database && (name || analysis->settings.host))
		rdt_raise(analysis->heap, -EDOM,
		          "--%s applies to logs, and cannot change a saved model",
		          analysis->settings.host ? "as-host" : name);
}

void rdt_paths_read(struct rdt_analysis *analysis)
{
	struct rdt_heap *heap = analysis->heap;
	struct rdt_pipeline *pipeline = analysis->pipeline;
	bool was_fed = rdt_pipeline_result(pipeline)->sources->count;
	struct rdt_names logs = { 0 }, saved = { 0 };
	struct rdt_map seen = { .heap = heap };

	rdt_vec_each(path, &analysis->paths) {
		struct rdt_str identity =
			identity_of(heap, *path, !was_fed && analysis->paths.count == 1);

		/* A log that is read twice would double every count. */
		if (rdt_map_get(&seen, identity))
			RDT_NOTE(rdt_pipeline_notes(pipeline), RDT_NOTE_GIVEN_TWICE, .path = *path);
		else if (!rdt_path_is_stdin(*path) && rdt_model_is_saved(heap, *path))
			rdt_vec_push(heap, &saved, *path);
		else
			rdt_vec_push(heap, &logs, *path);
		rdt_map_put(&seen, identity, path);
	}
	if (saved.at)
		rdt_refuse_settings_for_logs(analysis, saved.at[0]);
	rdt_pipeline_add_saved(pipeline, saved, analysis->settings.host);
	if (logs.count == 1 && !strcmp(logs.at[0], RDT_KMSG_PATH))
		read_kernel_log(analysis);
	else if (logs.count)
		rdt_paths_read_logs(analysis, pipeline, &logs, was_fed || saved.count);
}
