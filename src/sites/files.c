#include "sites/files.h"

#include "sites/outline.h"
#include "sites/path.h"
#include "util/cursor.h"

/* How many <...> includes are followed in a row. More would read most of the kernel's headers. */
#define SYSTEM_INCLUDE_DEPTH 2
#define MAX_INCLUDE_DEPTH 32

static void add_include(struct rdt_heap *heap, struct rdt_source_file *file,
                        const struct rdt_token *first, const struct rdt_lexer *lexer)
{
	struct rdt_str path = first->text;
	const char *close = memchr(lexer->at, '>', (size_t)(lexer->end - lexer->at));

	if (rdt_token_is(first, '<') && close)
		path = (struct rdt_str){ lexer->at, (size_t)(close - lexer->at) };
	else if (first->kind != RDT_TOKEN_STRING)
		return;
	while (rdt_str_take(&path, "../") || rdt_str_take(&path, "./"))
		continue;
	rdt_vec_push(heap, &file->includes,
	             (struct rdt_include){ .path = rdt_strdup(heap, path),
	                                   .is_quoted = first->kind == RDT_TOKEN_STRING });
}

/* Most macros are numbers, which are of no use here. */
static bool is_number(struct rdt_lexer lexer)
{
	struct rdt_token value;

	return rdt_lexer_next(&lexer, &value) && value.kind == RDT_TOKEN_CONSTANT;
}

/* `undefined` is the name that the last directive tested with #ifndef, and is updated. */
static void read_directive(struct rdt_source_files *files, struct rdt_source_file *file,
                           const struct rdt_token *directive, struct rdt_str *undefined)
{
	struct rdt_lexer lexer = rdt_lexer_of_directive(directive);
	struct rdt_token word, name;

	if (!rdt_lexer_next(&lexer, &word) || !rdt_lexer_next(&lexer, &name))
		return;
	bool is_default = rdt_str_equal(*undefined, name.text);

	*undefined = rdt_str_is(word.text, "ifndef") ? name.text : RDT_STR("");
	if (rdt_str_is(word.text, "include"))
		add_include(files->heap, file, &name, &lexer);
	if (rdt_str_is(word.text, "undef"))
		for (struct rdt_macro *macro = rdt_map_get(&files->macros, name.text);
		     macro && macro->file == file && macro->end_line == UINT32_MAX;
		     macro = macro->next)
			macro->end_line = directive->line;
	if (!rdt_str_is(word.text, "define") || is_number(lexer))
		return;
	struct rdt_macro *macro = RDT_NEW(files->heap, struct rdt_macro);

	*macro = (struct rdt_macro){ .next = rdt_map_get(&files->macros, name.text),
		                     .file = file,
		                     .directive = *directive,
		                     .end_line = UINT32_MAX,
		                     .is_default = is_default };
	rdt_map_put(&files->macros, name.text, macro);
	if (memchr(directive->text.ptr, '"', directive->text.len))
		rdt_vec_push(files->heap, &file->macros, macro);
}

static void read_file(struct rdt_source_files *files, struct rdt_source_file *file,
                      struct rdt_str text)
{
	struct rdt_lexer lexer = rdt_lexer_of_file(text);
	struct rdt_outline outline = { 0 };
	struct rdt_str undefined = { 0 };
	struct rdt_token token;

	while (rdt_lexer_next(&lexer, &token)) {
		bool was_inside = outline.now.braces;

		if (rdt_outline_take(&outline, &token))
			rdt_vec_push(
				files->heap, &file->functions,
				(struct rdt_function){ outline.now.name, token.text, token.line });
		if (token.kind == RDT_TOKEN_DIRECTIVE && !outline.disabled_at)
			read_directive(files, file, &token, &undefined);
		if (was_inside && file->functions.count) {
			struct rdt_str *body = &file->functions.at[file->functions.count - 1].body;

			body->len = (size_t)(lexer.at - body->ptr);
		}
	}
}

struct rdt_source_file *rdt_files_get(struct rdt_source_files *files, const struct rdt_tree *tree,
                                      uint32_t entry)
{
	uintptr_t key = (uintptr_t)&tree->table.entries.at[entry];
	struct rdt_source_file *file = rdt_map_get(&files->by_entry, RDT_BYTES(key));
	struct rdt_buf text = { .heap = files->heap };

	if (file)
		return file;
	file = RDT_NEW(files->heap, struct rdt_source_file);
	file->tree = tree;
	file->path = rdt_tree_path(&tree->table, entry);
	if (rdt_read_source(tree->fd, file->path, &text))
		read_file(files, file, rdt_buf_str(&text));
	files->bytes += text.len;
	rdt_map_put(&files->by_entry, RDT_BYTES(key), file);
	return file;
}

static bool ends_with_path(const char *path, const char *end)
{
	size_t len = strlen(path), end_len = strlen(end);

	return rdt_ends_with(rdt_str_of(path), end) &&
	       (len == end_len || path[len - end_len - 1] == '/');
}

/* Higher for a header that shares more folders with the file, and then for a shorter path. */
static int nearness(const char *file, const char *header)
{
	int shared = 0;

	for (size_t i = 0; file[i] && file[i] == header[i]; i++)
		shared += file[i] == '/';
	return shared * 4096 - (int)strlen(header);
}

/*
 * The compiler's search path is not known, so the nearest header of that name is taken. A <...>
 * one with no folder is the system's, unless it is in a folder of headers or beside the file.
 */
static struct rdt_source_file *find_header(struct rdt_source_files *files,
                                           const struct rdt_tree *tree,
                                           const struct rdt_source_file *file,
                                           const struct rdt_include *include)
{
	struct rdt_keys keys =
		rdt_tree_find(tree, rdt_key_hash(RDT_KEY_FILE, rdt_path_stem(include->path)));
	const struct rdt_key *best = NULL;
	int best_nearness = INT32_MIN;

	rdt_vec_each(key, &keys) {
		const char *path = rdt_tree_path(&tree->table, key->file);
		int near = nearness(tree == file->tree ? file->path : "", path);

		if (near <= best_nearness || !ends_with_path(path, include->path) ||
		    (!include->is_quoted && !strchr(include->path, '/') && near < 0 &&
		     strchr(path, '/') && !strstr(path, "include/")))
			continue;
		best = key;
		best_nearness = near;
	}
	return best ? rdt_files_get(files, tree, best->file) : NULL;
}

static void resolve(struct rdt_source_files *files, const struct rdt_source_file *file,
                    struct rdt_include *include)
{
	include->file = find_header(files, file->tree, file, include);
	/* A driver's tree needs the kernel's headers. */
	rdt_vec_each(tree, &files->trees)
		if (!include->file && !include->is_quoted && strchr(include->path, '/'))
			include->file = find_header(files, *tree, file, include);
	/* A build may copy a project's headers into a folder that its source lacks. */
	if (!include->file && strchr(include->path, '/') &&
	    !rdt_names_match(&files->printing->common_includes, rdt_str_of(include->path)))
		include->file = find_header(files, file->tree, file,
		                            &(struct rdt_include){ .path = basename(include->path),
		                                                   .is_quoted = true });
	include->is_resolved = true;
}

static void follow(struct rdt_source_files *files, const struct rdt_source_file *from,
                   struct rdt_source_file *file, int reach, int depth)
{
	if ((file->seen_from == from && file->reach >= reach) || depth > MAX_INCLUDE_DEPTH)
		return;
	file->seen_from = from;
	file->reach = reach;
	rdt_vec_each(include, &file->includes) {
		if (!include->is_quoted &&
		    (!reach || (reach < SYSTEM_INCLUDE_DEPTH &&
		                rdt_names_match(&files->printing->common_includes,
		                                rdt_str_of(include->path)))))
			continue;
		if (!include->is_resolved)
			resolve(files, file, include);
		if (include->file)
			follow(files, from, include->file, reach - !include->is_quoted, depth + 1);
	}
}

void rdt_files_follow_includes(struct rdt_source_files *files, struct rdt_source_file *file)
{
	follow(files, file, file, SYSTEM_INCLUDE_DEPTH, 0);
}
