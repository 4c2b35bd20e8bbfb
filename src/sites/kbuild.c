/* Reads from Makefiles which kernel module a file is built into. */
#include "sites/files.h"
#include "sites/path.h"

/* Its lines, with continued ones joined. Empty if there is none. */
static const char *makefile_of(struct rdt_source_files *files, const struct rdt_tree *tree,
                               struct rdt_str folder)
{
	struct rdt_heap *heap = files->heap;
	char *key = rdt_format(heap, "%s/%.*s", tree->name, RDT_STR_ARG(folder));
	const char *known = rdt_map_get(&files->makefiles, rdt_str_of(key));
	struct rdt_buf text = { .heap = heap };

	if (known)
		return known;
	if (!rdt_read_source(tree->fd, rdt_format(heap, "%.*sKbuild", RDT_STR_ARG(folder)), &text))
		rdt_read_source(tree->fd, rdt_format(heap, "%.*sMakefile", RDT_STR_ARG(folder)),
		                &text);
	bool is_continued = false;

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];

		if (c == '\\' || c == '\r' || c == '\t' || (c == '\n' && is_continued))
			text.ptr[i] = ' ';
		is_continued = c == '\\' || (is_continued && c == '\r');
	}
	known = rdt_strdup(heap, rdt_buf_str(&text));
	rdt_buf_free(&text);
	rdt_map_put(&files->makefiles, rdt_str_of(key), (void *)known);
	return known;
}

/* NAME in "NAME-y", "NAME-objs" or "NAME-$(CONFIG_X)". Empty for any other variable. */
static struct rdt_str list_name(struct rdt_str line)
{
	line = rdt_str_trim(line);
	for (size_t len = 0; len < line.len; len++) {
		struct rdt_str rest = rdt_str_skip(line, len);

		if (rdt_str_starts(rest, "-$") ||
		    ((rdt_str_take(&rest, "-y") || rdt_str_take(&rest, "-m") ||
		      rdt_str_take(&rest, "-objs")) &&
		     rest.len && strchr(" +:=", rest.ptr[0])))
			return (struct rdt_str){ line.ptr, len };
		if (!rdt_is_word(line.ptr[len]) && line.ptr[len] != '-')
			break;
	}
	return RDT_STR("");
}

static void add_module(struct rdt_heap *heap, struct rdt_source_file *file, struct rdt_str list)
{
	bool is_alone = rdt_str_is(list, "obj") || rdt_str_is(list, "lib");
	const char *name = rdt_module_name(heap, is_alone ? rdt_path_stem(file->path) : list);

	if (*name && !rdt_names_have(&file->modules, name))
		rdt_vec_push(heap, &file->modules, name);
}

static void search(struct rdt_heap *heap, struct rdt_source_file *file, const char *makefile,
                   const char *object)
{
	for (const char *at = makefile; (at = strstr(at, object)); at++) {
		const char *line = at;

		if (at == makefile || !strchr(" =", at[-1]) || rdt_is_word(at[strlen(object)]))
			continue;
		while (line > makefile && line[-1] != '\n')
			line--;
		add_module(heap, file, list_name((struct rdt_str){ line, (size_t)(at - line) }));
	}
}

const struct rdt_names *rdt_file_modules(struct rdt_source_files *files,
                                         struct rdt_source_file *file)
{
	const char *path = file->path, *dot = strrchr(path, '.');

	if (file->has_modules || !dot || strcmp(dot, ".c") != 0)
		return &file->modules;
	/* A Makefile may list the objects of the folders below it. */
	for (size_t len = (size_t)(dot - path) + 1; len-- && !file->modules.count;)
		if (!len || path[len - 1] == '/')
			search(files->heap, file,
			       makefile_of(files, file->tree, (struct rdt_str){ path, len }),
			       rdt_format(files->heap, "%.*s.o", (int)(dot - path) - (int)len,
			                  path + len));
	file->has_modules = true;
	return &file->modules;
}
