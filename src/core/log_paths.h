/* What the folders in a log's path say about its machine. */
#ifndef RDT_CORE_LOG_PATHS_H
#define RDT_CORE_LOG_PATHS_H

#include "core/log_names.h"

/* The path that stands for standard input. */
#define RDT_STDIN_PATH "-"

static inline bool rdt_path_is_stdin(const char *path)
{
	return !strcmp(path, RDT_STDIN_PATH);
}

/* As a sentence names it. */
static inline const char *rdt_path_spoken(const char *path)
{
	return rdt_path_is_stdin(path) ? "standard input" : path;
}

/* Up to and including the last slash. */
static inline struct rdt_str rdt_path_folder(const char *path)
{
	const char *slash = strrchr(path, '/');

	return (struct rdt_str){ path, slash ? (size_t)(slash + 1 - path) : 0 };
}

/* "node7" for logs/node7/var/log/dmesg. Empty if the path has no such folder. */
static inline struct rdt_str rdt_path_machine(const char *path)
{
	struct rdt_str folder = rdt_machine_folder(rdt_path_folder(path));

	folder.len -= folder.len > 0;
	const char *slash = memrchr(folder.ptr, '/', folder.len);

	return slash ? rdt_str_skip(folder, (size_t)(slash + 1 - folder.ptr)) : folder;
}

/* Standard input and devices, whose paths name no machine. */
static inline bool rdt_path_is_stream(const char *path)
{
	return rdt_path_is_stdin(path) || rdt_str_starts(rdt_str_of(path), "/dev/");
}

#endif
