/* The names that a source file or a kernel module has by its path. */
#ifndef RDT_SITES_PATH_H
#define RDT_SITES_PATH_H

#include "util/str.h"

/* Without its folders, and up to its first dot. */
static inline struct rdt_str rdt_path_stem(const char *path)
{
	const char *base = basename(path);

	return (struct rdt_str){ base, strcspn(base, ".") };
}

/* As a log has it: the kernel makes each '-' of a module's name a '_'. */
static inline const char *rdt_module_name(struct rdt_heap *heap, struct rdt_str stem)
{
	char *name = rdt_strdup(heap, stem);

	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
	return name;
}

#endif
