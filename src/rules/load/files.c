/* Finds and reads rule files. */
#include "rules/load/builtin.h"
#include "rules/load/document.h"
#include "rules/load/load.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

enum {
	MAX_FOLDER_DEPTH = 8
};

static void add_file(struct rdt_ruleset *rules, const struct rdt_node *root, bool builtin)
{
	const char *keys[27 + RDT_MAX_TRACKERS] = { "format",   "rules",     "events",  "notes",
		                                    "kinds",    "fleet",     "jobs",    "protocols",
		                                    "lines",    "redaction", "codes",   "define",
		                                    "defaults", "fields",    "display", "advice",
		                                    "doctor",   "given",     "sites",   "printing",
		                                    "fixes",    "results",   "only_on" };
	const struct rdt_node *format = rdt_node_get(root, "format");
	size_t count = 0;

	while (keys[count])
		count++;
	for (size_t i = 0; rdt_trackers[i]; i++)
		keys[count++] = rdt_trackers[i]->section;
	if (root->type != RDT_NODE_MAP)
		rdt_node_fail(rules->heap, root,
		              "not a rule file; begin it with 'format: 1' and 'rules:'");
	/* A later format would have keys that this one lacks. */
	if (rdt_node_int(rules->heap, format, 1) != 1)
		rdt_node_fail(rules->heap, format,
		              "format %s is not known to rdmatriage " RDT_VERSION
		              ", which reads 'format: 1'",
		              format->text);
	rdt_node_check_keys(rules->heap, root, keys);
	if (!format)
		rdt_node_fail(rules->heap, root,
		              "'format' is missing; begin the file with 'format: 1'");
	rdt_vec_push(rules->heap, &rules->files,
	             (struct rdt_rule_file){ root, .builtin = builtin });
}

static struct rdt_ruleset *new_ruleset(struct rdt_heap *heap, bool with_tests)
{
	struct rdt_ruleset *rules = RDT_NEW(heap, struct rdt_ruleset);
	const struct rdt_node *root;

	rules->heap = rdt_heap_lasting_child(heap);
	for (size_t i = 0; (root = rdt_builtin_file(rules->heap, i, with_tests)); i++)
		add_file(rules, root, true);
	return rules;
}

struct rdt_ruleset *rdt_ruleset_new(struct rdt_heap *heap)
{
	return new_ruleset(heap, true);
}

struct rdt_ruleset *rdt_ruleset_new_without_tests(struct rdt_heap *heap)
{
	return new_ruleset(heap, false);
}

void rdt_ruleset_add_text(struct rdt_ruleset *rules, const char *name, struct rdt_str yaml)
{
	name = rdt_text_copy(rules->heap, name);
	add_file(rules, rdt_document_parse(rules->heap, name, yaml), false);
}

static bool is_folder(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static void close_folder(void *folder)
{
	closedir(folder);
}

static void list_folder(struct rdt_heap *heap, const char *path, unsigned depth,
                        struct rdt_names *files)
{
	struct rdt_names paths = { 0 };

	if (depth > MAX_FOLDER_DEPTH)
		rdt_raise(heap, -ELOOP, "%s: rule folders nest more than %d deep", path,
		          MAX_FOLDER_DEPTH);
	DIR *folder = opendir(path);

	if (!folder)
		rdt_raise(heap, -errno, "%s: %s", path, strerror(errno));
	struct rdt_cleanup *open = rdt_defer(heap, close_folder, folder);

	for (const struct dirent *entry; (entry = readdir(folder));)
		if (entry->d_name[0] != '.')
			rdt_vec_push(heap, &paths, rdt_format(heap, "%s/%s", path, entry->d_name));
	rdt_release(open);
	rdt_names_sort(&paths);
	rdt_vec_each(each, &paths) {
		if (is_folder(*each))
			list_folder(heap, *each, depth + 1, files);
		else if (rdt_glob("*.yaml", rdt_str_of(*each)) ||
		         rdt_glob("*.yml", rdt_str_of(*each)))
			rdt_vec_push(heap, files, *each);
	}
}

void rdt_ruleset_list_files(struct rdt_heap *heap, const char *path, struct rdt_names *files)
{
	if (is_folder(path))
		list_folder(heap, path, 0, files);
	else
		rdt_vec_push(heap, files, path);
}

void rdt_ruleset_add_path(struct rdt_ruleset *rules, const char *path)
{
	struct rdt_names files = { 0 };

	rdt_ruleset_list_files(rules->heap, path, &files);
	rdt_vec_each(file, &files)
		add_file(rules, rdt_document_read(rules->heap, *file), false);
}
