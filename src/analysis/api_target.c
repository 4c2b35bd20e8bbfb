/*
 * Whether a file may be written over. With its operand forgotten, as in `--metrics *.log`, an
 * option takes the first input for the file to write. Nothing then reads that file, so only its
 * content and its name can save it.
 */
#include "analysis/handle.h"
#include "core/log_names.h"
#include "core/signature.h"
#include "log/source/content.h"
#include "log/source/input.h"
#include "util/atomic_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* A job's output may run on for a while before a line that a rule knows. */
#define HEAD_BYTES ((size_t)1 << 20)

static bool is_file(const char *path, const struct stat *file)
{
	struct stat status;

	return path && !stat(path, &status) && rdt_is_same_file(&status, file);
}

static bool is_log_below(const char *path, const struct stat *folder)
{
	char above[PATH_MAX];

	if (!S_ISDIR(folder->st_mode) || !rdt_log_name_of(path).log_like || !realpath(path, above))
		return false;
	for (char *slash; (slash = strrchr(above, '/'));) {
		*slash = '\0';
		if (is_file(*above ? above : "/", folder))
			return true;
	}
	return false;
}

static bool is_read_from(const char *log, const char *target, const struct stat *file)
{
	struct stat input;

	return !(rdt_path_is_stdin(log) ? fstat(STDIN_FILENO, &input) : stat(log, &input)) &&
	       (rdt_is_same_file(&input, file) || is_log_below(target, &input));
}

static bool is_input(const struct rdt_call *call, const struct stat *file)
{
	const struct rdt_analysis *analysis = call->analysis;
	struct rdt_names rule_files = { 0 };

	if (*call->list && is_read_from(*call->list, call->name, file))
		return true;
	rdt_vec_each(path, &analysis->paths)
		if (is_read_from(*path, call->name, file))
			return true;
	rdt_vec_each(path, &analysis->rules->paths)
		rdt_ruleset_list_files(call->scratch, *path, &rule_files);
	return rdt_file_is_among(call->name, &rule_files) ||
	       rdt_file_is_among(call->name, &analysis->settings.files);
}

/* Empty if the file cannot be read. */
static struct rdt_str read_head(struct rdt_heap *heap, const char *path)
{
	char *bytes = rdt_alloc(heap, HEAD_BYTES);
	FILE *file = fopen(path, "rbe");
	size_t len = file ? fread(bytes, 1, HEAD_BYTES, file) : 0;

	if (file)
		(void)fclose(file);
	return (struct rdt_str){ bytes, len };
}

/* Any text may be called .txt. */
static bool has_name_of_log(const char *path)
{
	struct rdt_log_name name = rdt_log_name_of(path);

	return name.kind != RDT_LOG_OTHER || (name.log_like && !strcasestr(name.stem.ptr, ".txt"));
}

/* By a prefix or framing that the reader knows, or a message that the rules do. */
static bool reads_as_log(struct rdt_heap *heap, const struct rdt_ruleset *rules, const char *path,
                         struct rdt_str head)
{
	struct rdt_reader *reader = rdt_pipeline_reader(
		rdt_pipeline_new(heap, rules, &(struct rdt_pipeline_options){ 0 }));
	const struct rdt_source *source = rdt_reader_begin(reader, path, NULL);

	rdt_reader_accept_binary(reader);
	rdt_reader_feed(reader, head);
	rdt_reader_end(reader);
	rdt_reader_finish(reader);
	return source->log_lines || source->events;
}

/* What the file is, if it must be kept. Otherwise NULL. */
static const char *kind_to_keep(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                const char *path)
{
	struct rdt_str head = read_head(heap, path);
	enum rdt_packing packing = rdt_content_packing(head);

	if (rdt_str_starts(head, "SQLite format 3"))
		return "a database";
	if (packing != RDT_PLAIN)
		return rdt_is_archive(packing) ? "an archive" : "a compressed file";
	if (rdt_signature_of(head))
		return NULL;
	if (has_name_of_log(path) || rdt_content_binary_log(head))
		return "a log";
	if (rdt_content_is_binary(head))
		return "binary data";
	return reads_as_log(heap, rules, path, head) ? "a log" : NULL;
}

static void check_target(struct rdt_call *call)
{
	struct rdt_heap *heap = call->scratch;
	const char *target = call->name, *label = call->value ? call->value : "this";
	struct stat file;

	rdt_require(heap, target, "a path");
	bool exists = !stat(target, &file) && S_ISREG(file.st_mode);

	if (exists && is_input(call, &file))
		rdt_raise(heap, -EINVAL, "%s would overwrite %s, which is an input", label, target);
	if (call->number) {
		rdt_model_check_target(heap, target);
		return;
	}
	/* A CI step may have quoted a log in its summary. */
	if (!exists || !rdt_atomic_file_would_replace(heap, target) || !file.st_size ||
	    is_file(getenv("GITHUB_STEP_SUMMARY"), &file))
		return;
	const char *kind = kind_to_keep(heap, call->analysis->rules->set, target);

	if (kind)
		rdt_raise(heap, -EEXIST,
		          "%s would overwrite %s, which looks like %s; name the file to write, or "
		          "remove that one first",
		          label, target, kind);
}

int rdt_analysis_check_target(struct rdt_analysis *analysis, const char *path, bool is_database,
                              const char *input, const char *label)
{
	struct rdt_call call = { .analysis = analysis,
		                 .name = path,
		                 .value = label,
		                 .list = &input,
		                 .number = is_database };

	return rdt_analysis_try(~0U, check_target, call);
}
