/* Names the hosts of databases that were each made from one machine's log. */
#include "analysis/saved/saved.h"
#include "core/log_paths.h"
#include "db/read/results.h"

#include <inttypes.h>

const char rdt_saved_repeat[] = "";

/* What can name a host, the best first. */
enum {
	LOG_STEM,
	LOG_FOLDER,
	FILE_STEM,
	FILE_FOLDER,
	FILE_PATH,
	NAMING_COUNT,
};

struct file {
	bool nameless;         /* it has a boot with no host */
	struct rdt_names logs; /* each as its content and its path */
	struct rdt_str names[NAMING_COUNT];
};

static struct rdt_str last_folder(const char *path)
{
	struct rdt_str folder = rdt_path_machine(path);

	return rdt_str_is(folder, ".") || rdt_str_is(folder, "..") ? RDT_STR("") : folder;
}

/* Adds the hosts that the file names to `taken`. */
static struct file describe(struct rdt_heap *heap, const char *path, struct rdt_map *taken)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_model *model = rdt_model_open(scratch, path);
	struct rdt_boot_rows boots = rdt_read_boots(scratch, model);
	struct rdt_source_rows logs = rdt_read_sources(heap, model);
	const char *base = path + rdt_path_folder(path).len;
	const char *dot = strrchr(base, '.');
	struct file file = { 0 };

	rdt_vec_each(boot, &boots) {
		if (boot->scope.host)
			rdt_map_put(taken, rdt_str_of(boot->scope.host), taken);
		else
			file.nameless = true;
	}
	rdt_vec_each(log, &logs)
		rdt_vec_push(heap, &file.logs,
		             rdt_format(heap, "%s %" PRIu64 " %s", log->digest,
		                        log->digest[0] ? 0 : log->lines, log->path));
	if (logs.count && !rdt_path_is_stream(logs.at->path)) {
		struct rdt_log_name name = rdt_log_name_of(logs.at->path);

		if (name.kind == RDT_LOG_OTHER)
			file.names[LOG_STEM] = name.stem;
		file.names[LOG_FOLDER] = last_folder(logs.at->path);
	}
	file.names[FILE_STEM] =
		(struct rdt_str){ base, dot && dot > base ? (size_t)(dot - base) : strlen(base) };
	file.names[FILE_FOLDER] = last_folder(path);
	file.names[FILE_PATH] = rdt_str_of(path);
	rdt_heap_free(scratch);
	return file;
}

/* Returns whether all were there already. */
static bool add_logs(struct rdt_map *logs, const struct file *file)
{
	size_t before = logs->count;

	rdt_vec_each(log, &file->logs)
		rdt_map_put(logs, rdt_str_of(*log), logs);
	return logs->count == before;
}

/* Whether this kind of name gives each file that needs one a name of its own. */
static bool tells_apart(const struct rdt_map *taken, const struct file *files, size_t count,
                        size_t naming)
{
	struct rdt_map names = { .heap = taken->heap };

	for (const struct file *file = files; file < files + count; file++) {
		struct rdt_str name = file->names[naming];

		if (!file->nameless)
			continue;
		/* Any machine's log may be called out.log, so that name must not join it to a known
		 * host. */
		if (!name.len || rdt_map_get(&names, name) ||
		    (naming < FILE_STEM && rdt_map_get(taken, name)))
			return false;
		rdt_map_put(&names, name, &names);
	}
	return true;
}

const char **rdt_saved_name_hosts(struct rdt_heap *heap, const struct rdt_names *paths)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	size_t count = paths->count, naming = 0;
	const char **hosts = (const char **)rdt_alloc(heap, count * sizeof(*hosts));
	struct file *files = rdt_alloc(scratch, count * sizeof(*files));
	struct rdt_map logs = { .heap = scratch }, taken = { .heap = scratch };

	for (size_t i = 0; i < count; i++) {
		files[i] = describe(scratch, paths->at[i], &taken);
		if (!files[i].nameless)
			(void)add_logs(&logs, &files[i]);
	}
	for (size_t i = 0; i < count; i++) {
		if (files[i].nameless && add_logs(&logs, &files[i])) {
			hosts[i] = rdt_saved_repeat;
			files[i].nameless = false;
		}
	}
	while (naming < FILE_PATH && !tells_apart(&taken, files, count, naming))
		naming++;
	for (size_t i = 0; i < count; i++)
		if (files[i].nameless)
			hosts[i] = rdt_strdup(heap, files[i].names[naming]);
	rdt_heap_free(scratch);
	return hosts;
}
