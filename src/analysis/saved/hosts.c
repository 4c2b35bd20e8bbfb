/* Names the hosts of databases that were each made from one machine's log. */
#include "analysis/saved/saved.h"
#include "core/log_names.h"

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
	const char *slash = strrchr(path, '/');
	struct rdt_str folder = rdt_machine_folder(
		(struct rdt_str){ path, slash ? (size_t)(slash + 1 - path) : 0 });

	folder.len -= folder.len > 0;
	slash = memrchr(folder.ptr, '/', folder.len);
	folder = slash ? rdt_str_skip(folder, (size_t)(slash + 1 - folder.ptr)) : folder;
	return rdt_str_is(folder, ".") || rdt_str_is(folder, "..") ? RDT_STR("") : folder;
}

static void name_by_log(struct file *file, const char *path)
{
	struct rdt_log_name name = rdt_log_name_of(path);

	if (!strcmp(path, "-") || rdt_str_starts(rdt_str_of(path), "/dev/"))
		return;
	if (name.kind == RDT_LOG_OTHER)
		file->names[LOG_STEM] = name.stem;
	file->names[LOG_FOLDER] = last_folder(path);
}

static struct file describe(struct rdt_heap *heap, const char *path, struct rdt_map *taken)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_model *model = rdt_model_open(scratch, path);
	struct rdt_query *row =
		rdt_query_tables(scratch, model, "SELECT DISTINCT host FROM t_scopes");
	const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
	const char *dot = strrchr(base, '.');
	struct file file = { 0 };

	while (rdt_query_next(row)) {
		if (rdt_query_value(row, 0).type == RDT_NULL)
			file.nameless = true;
		else
			rdt_map_put(taken, rdt_query_value(row, 0).text, taken);
	}
	row = rdt_query_tables(
		scratch, model,
		"SELECT ifnull(digest, lines) || ' ' || path, path FROM t_sources ORDER BY id");
	while (rdt_query_next(row)) {
		if (!file.logs.count)
			name_by_log(&file, rdt_strdup(heap, rdt_query_value(row, 1).text));
		rdt_vec_push(heap, &file.logs, rdt_strdup(heap, rdt_query_value(row, 0).text));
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

static bool tells_apart(struct rdt_heap *heap, const struct file *files, size_t count,
                        size_t naming)
{
	struct rdt_map names = { .heap = heap };

	for (const struct file *file = files; file < files + count; file++) {
		if (!file->nameless)
			continue;
		if (!file->names[naming].len || rdt_map_get(&names, file->names[naming]))
			return false;
		rdt_map_put(&names, file->names[naming], &names);
	}
	return true;
}

static bool any_taken(const struct rdt_map *taken, const struct file *files, size_t count,
                      size_t naming)
{
	for (const struct file *file = files; file < files + count; file++)
		if (file->nameless && rdt_map_get(taken, file->names[naming]))
			return true;
	return false;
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
	/* Every machine's log may be called out.log, so that name is no proof of one that is known.
	 */
	while (naming < FILE_PATH &&
	       (!tells_apart(scratch, files, count, naming) ||
	        (naming < FILE_STEM && any_taken(&taken, files, count, naming))))
		naming++;
	for (size_t i = 0; i < count; i++)
		if (files[i].nameless)
			hosts[i] = rdt_strdup(heap, files[i].names[naming]);
	rdt_heap_free(scratch);
	return hosts;
}
