#include "cli/overwrite.h"

#include "cli/logs.h"
#include "core/log_names.h"
#include "core/signature.h"
#include "log/source/content.h"
#include "util/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A job's output may run on for a while before a line that a rule knows. */
#define HEAD_BYTES ((size_t)1 << 20)

static bool is_file(const char *path, const struct stat *file)
{
	struct stat status;

	return path && !stat(path, &status) && status.st_dev == file->st_dev &&
	       status.st_ino == file->st_ino;
}

/* --rules may name the folder that it is in. */
static bool is_rule_file(const struct cli *cli, const struct stat *file)
{
	struct rdt_names given = cli_values(cli, &cli_rules_option), paths = { 0 };

	rdt_vec_each(path, &given)
		rdt_ruleset_list_files(cli->heap, *path, &paths);
	rdt_vec_each(path, &paths)
		if (is_file(*path, file))
			return true;
	return false;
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
static const char *kind_to_keep(struct cli *cli, struct rdt_heap *heap, const char *path)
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
	return reads_as_log(heap, cli_rules(cli), path, head) ? "a log" : NULL;
}

void cli_check_overwrite(struct cli *cli, const struct cli_option *option, const char *target)
{
	struct stat file;

	cli_protect_inputs(cli, option, target);
	if (!target || stat(target, &file) || !rdt_atomic_file_would_replace(cli->heap, target))
		return;
	if (is_rule_file(cli, &file))
		rdt_raise(cli->heap, -EINVAL, "--%s would overwrite %s, which is an input",
		          option->name, target);
	/* The step may have quoted a log in its summary. */
	if (!file.st_size || is_file(getenv("GITHUB_STEP_SUMMARY"), &file))
		return;
	struct rdt_heap *scratch = rdt_heap_child(cli->heap);
	const char *kind = kind_to_keep(cli, scratch, target);

	rdt_heap_free(scratch);
	if (kind)
		rdt_raise(
			cli->heap, -EEXIST,
			"--%s would overwrite %s, which looks like %s; name the file to write, or "
			"remove that one first",
			option->name, target, kind);
}
