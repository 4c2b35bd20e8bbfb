/* Tries the prints of the candidate files on a message, and keeps those that fit best. */
#include "sites/index.h"

#include "sites/candidates.h"
#include "sites/format.h"

#include <sys/stat.h>

#define MAX_MESSAGE_BYTES 4096
/* After reading this much source, it forgets what it has read. */
#define MAX_KEPT_BYTES (96 << 20)

/* A fit scores a point for each byte of fixed text, and these for other evidence. */
#define RELATED_WORD_WORTH 4
#define LINE_WORTH 4
#define EXTRA_WORD_COST 3
/* Less fixed text than this is no evidence. */
#define MIN_BYTES 6
/* With less, it may be any driver's, so the message must name this one. */
#define MIN_DISTINCT_BYTES 18

struct rdt_source_index {
	struct rdt_heap *heap;
	struct rdt_source_files files;
};

struct search {
	struct rdt_heap *heap, *scratch;
	struct rdt_source_files *files;
	struct rdt_str message;
	struct rdt_str debug_prefix, after_debug_prefix; /* empty if there cannot be one */
	struct rdt_names head;
	struct rdt_sites sites;
	int best;
	unsigned best_own_bytes;
};

static bool is_open(const struct rdt_trees *trees, const char *name)
{
	struct stat wanted, status;

	rdt_vec_each(tree, trees)
		if (!stat(name, &wanted) && !fstat((*tree)->fd, &status) &&
		    wanted.st_dev == status.st_dev && wanted.st_ino == status.st_ino)
			return true;
	return false;
}

struct rdt_source_index *rdt_source_index_open(struct rdt_heap *heap,
                                               const struct rdt_source_index_options *options)
{
	struct rdt_source_index *index = RDT_NEW(heap, struct rdt_source_index);
	struct rdt_heap *pool_heap = rdt_heap_child(heap);
	struct rdt_pool *pool = rdt_pool_new(pool_heap, options->threads);
	struct rdt_names warnings = { 0 };

	index->heap = heap;
	index->files.printing = rdt_ruleset_printing(options->rules);
	rdt_vec_each(name, &options->trees)
		if (!is_open(&index->files.trees, *name))
			rdt_vec_push(heap, &index->files.trees,
			             rdt_tree_open(heap, *name, pool, &warnings));
	rdt_heap_free(pool_heap);
	rdt_vec_each(warning, &warnings)
		options->warn(options->context, *warning);
	return index;
}

static struct rdt_source_files *files_with_room(struct rdt_source_index *index)
{
	struct rdt_source_files *files = &index->files;

	if (files->heap && files->bytes < MAX_KEPT_BYTES)
		return files;
	struct rdt_heap *heap = rdt_heap_child(index->heap);

	rdt_heap_free(files->heap);
	*files = (struct rdt_source_files){ .heap = heap,
		                            .trees = files->trees,
		                            .printing = files->printing,
		                            .by_entry.heap = heap,
		                            .macros.heap = heap,
		                            .makefiles.heap = heap };
	return files;
}

static void add_site(struct rdt_heap *heap, struct rdt_sites *sites,
                     const struct rdt_source_file *file, uint32_t line, struct rdt_str function)
{
	rdt_vec_each(site, sites)
		if (site->line == line && !strcmp(site->file, file->path) &&
		    !strcmp(site->tree, file->tree->name))
			return;
	rdt_vec_push(
		heap, sites,
		(struct rdt_site){ .file = rdt_text_copy(heap, file->path),
	                           .line = line,
	                           .function = function.len ? rdt_strdup(heap, function) : NULL,
	                           .basis = RDT_SITE_FROM_TREE,
	                           .tree = rdt_text_copy(heap, file->tree->name) });
}

static int compare_sites(const void *left, const void *right)
{
	const struct rdt_site *a = left, *b = right;
	int order = strcmp(a->tree, b->tree);

	order = order ? order : strcmp(a->file, b->file);
	return order ? order : RDT_ORDER(a->line, b->line);
}

static bool is_in_debug_prefix(char c)
{
	return rdt_is_word(c) || c == ':' || c == '/' || c == '.' || c == '-';
}

/* Dynamic debug writes "[TID] MODULE:FUNCTION:FILE:LINE: ", or any of those parts. */
static void find_debug_prefix(struct search *search)
{
	struct rdt_str rest = search->message, thread = rest;

	if (rdt_str_take(&thread, "<intr> ") ||
	    (rdt_str_take(&thread, "[") && rdt_str_take_while(&thread, rdt_is_digit).len &&
	     rdt_str_take(&thread, "] ")))
		search->message = rest = rdt_str_trim(thread);
	struct rdt_str prefix = rdt_str_take_while(&rest, is_in_debug_prefix);

	if (prefix.len < 2 || prefix.ptr[prefix.len - 1] != ':' || !rdt_str_starts(rest, " "))
		return;
	search->debug_prefix = prefix;
	search->after_debug_prefix = rdt_str_trim(rest);
}

static bool is_not_colon(char c)
{
	return c != ':';
}

/* Adds what dynamic debug's prefix confirms. False if it names something else. */
static bool fit_debug_prefix(struct rdt_str prefix, const struct rdt_pattern_context *context,
                             const char *path, struct rdt_fit *fit)
{
	for (bool is_first = true; prefix.len; is_first = false) {
		struct rdt_str part = rdt_str_take_while(&prefix, is_not_colon);
		bool is_function = rdt_str_equal(part, context->function);
		int64_t line;

		rdt_str_take(&prefix, ":");
		fit->has_function |= is_function;
		if (rdt_str_to_int(part, 10, &line))
			fit->has_line |= line >= context->first_line && line <= context->last_line;
		else if (is_function || rdt_names_match(context->modules, part) ||
		         rdt_str_is(part, path))
			fit->exact_bytes += (unsigned)part.len + 1;
		else if (!memchr(part.ptr, '.', part.len) && context->function.len &&
		         (!is_first || context->modules->count || !prefix.len))
			return false;
	}
	return true;
}

/* A driver that includes <scsi/scsi.h> may well print for a "scsi" device. */
static bool is_related(const struct rdt_source_file *file, const char *word)
{
	size_t len = strlen(word);

	rdt_vec_each(include, &file->includes)
		if (!strncmp(include->path, word, len) && include->path[len] == '/')
			return true;
	return rdt_path_has_word(file->path, word) || rdt_names_have(&file->modules, word);
}

/* Where the message has the name as a whole word, what follows that. Otherwise a NULL pointer. */
static struct rdt_str after_name(struct rdt_str message, struct rdt_str name)
{
	const char *end = message.ptr + message.len;

	for (const char *at = message.ptr;
	     name.len && (at = memmem(at, (size_t)(end - at), name.ptr, name.len)); at++)
		if ((at == message.ptr || !rdt_is_word(at[-1])) &&
		    (at + name.len == end || !rdt_is_word(at[name.len])))
			return (struct rdt_str){ at + name.len, (size_t)(end - at) - name.len };
	return (struct rdt_str){ 0 };
}

/* Points for the print's file and function, where the message names them. May set `has_line`. */
static int place_worth(struct rdt_str message, const struct rdt_pattern_context *context,
                       struct rdt_fit *fit)
{
	struct rdt_str after_file = after_name(message, context->file);
	struct rdt_str after_function = after_name(message, context->function);
	int worth = (after_file.ptr ? RELATED_WORD_WORTH : 0) +
	            (after_function.ptr ? RELATED_WORD_WORTH : 0);
	struct rdt_str after = after_file.ptr ? after_file : after_function;
	int64_t line;

	if (after.ptr && rdt_str_take(&after, ":") &&
	    rdt_str_to_int(rdt_str_take_while(&after, rdt_is_digit), 10, &line))
		fit->has_line |= line >= context->first_line && line <= context->last_line;
	return worth;
}

/* `is_named`: the message names the print's driver, file or function. */
static bool is_convincing(const struct rdt_print *print, const struct rdt_fit *fit, bool is_named)
{
	unsigned bytes = fit->exact_bytes;

	/* A call such as pr_debug("%s\n", __func__) has only what its macros put round it. */
	if (print->own_bytes < MIN_BYTES &&
	    (fit->extra_words || print->is_guess || (!print->own_bytes && !fit->has_function) ||
	     (!is_named && !fit->has_function)))
		return false;
	if (bytes < MIN_BYTES || fit->extra_words * EXTRA_WORD_COST > bytes)
		return false;
	return is_named || fit->has_function || bytes >= MIN_DISTINCT_BYTES ||
	       (!print->names_device && !print->is_guess && !fit->has_unknown_prefix &&
	        fit->extra_words * EXTRA_WORD_COST * 2 <= bytes);
}

static void weigh(struct search *search, const struct rdt_source_file *file,
                  const struct rdt_print *print, const struct rdt_pattern_context *context,
                  struct rdt_fit fit)
{
	int named = place_worth(search->message, context, &fit);

	rdt_vec_each(word, &search->head)
		named += is_related(file, *word) ? RELATED_WORD_WORTH : 0;
	int score = (int)fit.exact_bytes + named + (fit.has_line ? LINE_WORTH : 0) -
	            print->is_guess - !print->function.len -
	            (fit.has_unknown_prefix ? (int)fit.extra_words * EXTRA_WORD_COST : 0);

	if (score < search->best || !is_convincing(print, &fit, named))
		return;
	if (score > search->best) {
		search->sites.count = 0;
		search->best = score;
		search->best_own_bytes = print->own_bytes;
	}
	add_site(search->heap, &search->sites, file, print->line, print->function);
}

static void try_file(struct search *search, struct rdt_source_file *file)
{
	struct rdt_pattern_context context = { .modules = rdt_file_modules(search->files, file) };
	struct rdt_fit fit;

	rdt_find_prints(search->files, file);
	rdt_vec_each(print, &file->prints) {
		context.function = print->function;
		context.file = rdt_str_of(print->function.len ? basename(file->path) : "");
		context.first_line = print->line;
		context.last_line = print->last_line;
		if (rdt_pattern_match(print->pattern, &context, search->message, &fit))
			weigh(search, file, print, &context, fit);
		if (print->is_dynamic && search->debug_prefix.len &&
		    rdt_pattern_match(print->pattern, &context, search->after_debug_prefix, &fit) &&
		    fit_debug_prefix(search->debug_prefix, &context, file->path, &fit))
			weigh(search, file, print, &context, fit);
	}
}

struct rdt_sites rdt_source_index_message(struct rdt_source_index *index, struct rdt_heap *heap,
                                          struct rdt_str message)
{
	if (!message.len || message.len > MAX_MESSAGE_BYTES)
		return (struct rdt_sites){ 0 };
	struct search search = { .heap = heap,
		                 .scratch = rdt_heap_child(heap),
		                 .files = files_with_room(index),
		                 .message = rdt_str_trim(message) };
	struct rdt_map tried = { .heap = search.scratch };

	find_debug_prefix(&search);
	search.head = rdt_head_words(search.scratch, search.message);
	struct rdt_candidates candidates = rdt_find_candidates(search.scratch, &search.files->trees,
	                                                       search.message, &search.head);

	rdt_vec_each(candidate, &candidates) {
		uintptr_t key = (uintptr_t)&candidate->tree->table.entries.at[candidate->entry];

		/* A string far shorter than the best print's is only a part of the message. */
		if (candidate->bytes < RDT_MAX_COUNTED_BYTES / 2 &&
		    candidate->bytes * 2 < search.best_own_bytes)
			break;
		if (rdt_map_get(&tried, RDT_BYTES(key)))
			continue;
		rdt_map_put(&tried, RDT_BYTES(key), candidate);
		try_file(&search, rdt_files_get(search.files, candidate->tree, candidate->entry));
	}
	rdt_heap_free(search.scratch);
	rdt_vec_sort(&search.sites, compare_sites);
	return search.sites;
}

struct rdt_sites rdt_source_index_function(struct rdt_source_index *index, struct rdt_heap *heap,
                                           struct rdt_str name, struct rdt_str module)
{
	struct rdt_source_files *files = files_with_room(index);
	const char *suffix = memchr(name.ptr, '.', name.len);
	struct rdt_str bare = { name.ptr, suffix ? (size_t)(suffix - name.ptr) : name.len };
	struct rdt_sites in_module = { 0 }, others = { 0 };

	/* The symbol of the padding before a function. */
	rdt_str_take(&bare, "__pfx_");

	rdt_vec_each(tree, &files->trees) {
		struct rdt_keys keys = rdt_tree_find(*tree, rdt_key_hash(RDT_KEY_FUNCTION, bare));

		rdt_vec_each(key, &keys) {
			struct rdt_source_file *file = rdt_files_get(files, *tree, key->file);
			const struct rdt_names *modules = rdt_file_modules(files, file);
			bool is_in_module = rdt_names_match(modules, module);

			/* A function of that name in another module is another function. */
			if (module.len && modules->count && !is_in_module)
				continue;
			rdt_vec_each(function, &file->functions)
				if (rdt_str_equal(function->name.text, bare))
					add_site(heap, is_in_module ? &in_module : &others, file,
					         function->name.line, bare);
		}
	}
	struct rdt_sites sites = in_module.count ? in_module : others;

	rdt_vec_sort(&sites, compare_sites);
	return sites;
}
