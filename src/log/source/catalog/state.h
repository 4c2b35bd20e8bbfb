/* What the walk of a folder or an archive has found so far. */
#ifndef RDT_LOG_SOURCE_CATALOG_STATE_H
#define RDT_LOG_SOURCE_CATALOG_STATE_H

#include "core/harness.h"
#include "log/source/catalog/skipped.h"
#include "log/source/input.h"
#include "log/source/stream.h"

/* Set the first eight, and leave the rest zero. */
struct rdt_catalog {
	struct rdt_heap *heap;
	struct rdt_stream_context *context;
	const char *path;
	size_t *room_bytes; /* for holding members; what is used is taken off */
	const struct rdt_harnesses *harnesses;
	const char *above; /* a folder's own path, which may name a group of tests or a variant */
	struct rdt_skipped skipped;
	struct rdt_map sosreports;

	const char *top;         /* what stands before a file's name in its path */
	size_t archive;          /* that is being walked, as in struct rdt_input */
	struct rdt_inputs logs;  /* archives too, and what cannot be read */
	struct rdt_inputs empty; /* files with no bytes, which are never opened */
	size_t files;
	const char *hostname; /* as a sosreport states it */
	RDT_VEC(struct rdt_value_file) value_files;
	size_t value_bytes;
	bool too_many_values;
	RDT_VEC(struct rdt_results_file) results_files;
};

/* For the file of that name. It is valid until the next is added to `list`. */
static inline struct rdt_input *rdt_catalog_add(struct rdt_catalog *catalog,
                                                struct rdt_inputs *list, const char *name)
{
	const char *path = rdt_format(catalog->heap, "%s%s", catalog->top, name);
	struct rdt_input input = rdt_input_at(path + strlen(catalog->top));

	input.path = path;
	input.archive = catalog->archive;
	rdt_vec_push(catalog->heap, list, input);
	return &list->at[list->count - 1];
}

/* Up to and including the slash before its last part. Folders end in a slash, and the top is empty.
 */
static inline struct rdt_str rdt_parent_of(struct rdt_str path)
{
	const char *slash = path.len ? memrchr(path.ptr, '/', path.len - 1) : NULL;

	return (struct rdt_str){ path.ptr, slash ? (size_t)(slash + 1 - path.ptr) : 0 };
}

static inline struct rdt_str rdt_last_part(struct rdt_str path)
{
	return rdt_str_skip(path, rdt_parent_of(path).len);
}

#endif
