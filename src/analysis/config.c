#include "analysis/config.h"

#include "rules/load/document.h"
#include "util/environment.h"

#include <stdlib.h>
#include <unistd.h>

#define SYSTEM_FOLDER "/etc/rdmatriage"

const char *const rdt_path_settings[] = { "source", "debug", "fixes", NULL };

struct rdt_names rdt_config_folders(struct rdt_heap *heap)
{
	const char *machine = rdt_path_variable("RDMATRIAGE_CONFIG_DIR");
	const char *user = rdt_path_variable("XDG_CONFIG_HOME"), *home = rdt_path_variable("HOME");
	struct rdt_names folders = { 0 };

	rdt_vec_push(heap, &folders, machine ? machine : SYSTEM_FOLDER);
	if (user)
		rdt_vec_push(heap, &folders, rdt_format(heap, "%s/rdmatriage", user));
	else if (home)
		rdt_vec_push(heap, &folders, rdt_format(heap, "%s/.config/rdmatriage", home));
	return folders;
}

/* NULL if there is no such file, or nothing in it. */
static const struct rdt_node *read_config(struct rdt_analysis *analysis, const char *folder)
{
	const char *path = rdt_format(analysis->heap, "%s/config.yaml", folder);
	struct stat status;

	/* For any reason: a service often has a HOME that it may not enter. */
	if (lstat(path, &status))
		return NULL;
	rdt_analysis_learn_path(analysis, path);
	const struct rdt_node *root = rdt_document_read_optional(analysis->heap, path);

	if (root)
		rdt_node_check_keys(analysis->heap, root, rdt_path_settings);
	return root;
}

static const char *full_path(struct rdt_heap *heap, const char *folder, const char *path)
{
	const char *home = rdt_path_variable("HOME");

	if (home && !strncmp(path, "~/", 2))
		return rdt_format(heap, "%s%s", home, path + 1);
	return *path == '/' ? path : rdt_format(heap, "%s/%s", folder, path);
}

static void take_paths(struct rdt_analysis *analysis, const char *folder,
                       const struct rdt_node *list, struct rdt_names *paths)
{
	struct rdt_heap *heap = analysis->heap;

	rdt_node_each(node, list) {
		const char *text = rdt_node_text(heap, node);

		/* YAML's ways to write no value. */
		if (!*text || !strcmp(text, "~") || !strcmp(text, "null"))
			continue;
		const char *path = full_path(heap, folder, text);

		rdt_analysis_learn_path(analysis, path);
		if (!access(path, R_OK))
			rdt_vec_push(heap, paths, path);
		else
			rdt_analysis_warn(analysis, rdt_format(heap, "%s:%u:%u: %s is skipped: %s",
			                                       node->file, node->line, node->column,
			                                       path, strerror(errno)));
	}
}

void rdt_config_take_paths(struct rdt_analysis *analysis, enum rdt_path_setting which)
{
	struct rdt_names *paths = &analysis->settings.paths[which];
	struct rdt_names folders = rdt_config_folders(analysis->heap);

	for (size_t i = folders.count; !paths->count && i--;) {
		const struct rdt_node *list = rdt_node_get(read_config(analysis, folders.at[i]),
		                                           rdt_path_settings[which]);

		if (!list)
			continue;
		analysis->settings.configured_in[which] = list->file;
		take_paths(analysis, folders.at[i], list, paths);
		return;
	}
}

void rdt_use_paths(struct rdt_analysis *analysis, enum rdt_path_setting which, bool is_needed,
                   void (*use)(void *), void *arg)
{
	const struct rdt_names *paths = &analysis->settings.paths[which];
	const char *file = analysis->settings.configured_in[which];

	if (!paths->count || (file && !is_needed))
		return;
	rdt_vec_each(path, paths)
		rdt_analysis_learn_path(analysis, *path);
	if (!file) {
		use(arg);
		return;
	}
	int code = rdt_try(analysis->heap, use, arg);

	if (code == -ENOMEM)
		rdt_raise_nomem(analysis->heap);
	if (code)
		rdt_analysis_warn(analysis, rdt_format(analysis->heap, "%s: '%s' is skipped: %s",
		                                       file, rdt_path_settings[which],
		                                       rdt_heap_error(analysis->heap)));
}
