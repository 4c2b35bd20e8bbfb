#include "log/source/catalog/skipped.h"

#include "core/log_names.h"

void rdt_skipped_add(struct rdt_skipped *skipped, const char *name)
{
	struct rdt_names *list =
		rdt_log_name_of(name).log_like ? &skipped->log_like : &skipped->others;

	skipped->count++;
	if (list->count < RDT_MAX_NAMED_FILES)
		rdt_vec_push(skipped->heap, list, rdt_text_copy(skipped->heap, name));
}

struct rdt_file_list rdt_skipped_files(const struct rdt_skipped *skipped)
{
	struct rdt_file_list files = { 0 };

	rdt_vec_each(path, &skipped->log_like)
		rdt_file_list_add(&files, *path);
	rdt_vec_each(path, &skipped->others)
		rdt_file_list_add(&files, *path);
	files.count = skipped->count;
	return files;
}
