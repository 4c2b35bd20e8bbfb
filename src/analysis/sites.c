#include "analysis/sites.h"

#include "analysis/config.h"
#include "db/read/stacks.h"
#include "log/format/prefix.h"
#include "log/source/content.h"
#include "log/source/unpack/decompress.h"
#include "rules/knowledge/site_forms.h"
#include "sites/debug/debug.h"
#include "sites/excerpt.h"
#include "sites/index.h"
#include "util/map.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

struct search {
	struct rdt_analysis *analysis;
	const struct rdt_result *result;
	struct rdt_heap *scratch; /* holds the three below */
	struct rdt_site_forms *forms;
	struct rdt_source_index *index; /* NULL without a tree */
	struct rdt_debug *debug;        /* NULL without debug information */
};

struct rdt_source_index *rdt_open_source_trees(struct rdt_analysis *analysis, struct rdt_heap *heap)
{
	const struct rdt_source_index_options options = {
		.trees = analysis->settings.paths[RDT_SOURCE_TREES],
		.rules = analysis->rules->set,
		.threads = analysis->settings.pipeline.threads,
		.warn = rdt_analysis_warn,
		.context = analysis,
	};

	return rdt_source_index_open(heap, &options);
}

static void open_trees(void *arg)
{
	struct search *search = arg;

	search->index = rdt_open_source_trees(search->analysis, search->scratch);
}

static void close_file(void *fd)
{
	close(*(int *)fd);
}

/* libdw needs a file that it can map, so a compressed one is unpacked into memory. */
static int open_unpacked(struct rdt_heap *parent, const char *path)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	struct rdt_stream *stream =
		rdt_stream_of_path(heap, RDT_NEW(heap, struct rdt_stream_context), path);
	int *copy = RDT_NEW(heap, int), fd = -1;

	if (rdt_content_packing(rdt_stream_head(stream)) == RDT_PLAIN) {
		fd = open(path, O_RDONLY | O_CLOEXEC);
	} else if ((*copy = memfd_create("unpacked", MFD_CLOEXEC)) >= 0) {
		struct rdt_str block;

		rdt_defer(heap, close_file, copy);
		stream = rdt_decompress(heap, stream);
		do
			block = rdt_stream_next(stream);
		while (block.len && write(*copy, block.ptr, block.len) == (ssize_t)block.len);
		if (!block.len && !*stream->damage)
			fd = fcntl(*copy, F_DUPFD_CLOEXEC, 0);
	}
	rdt_heap_free(heap);
	return fd;
}

static void open_debug(void *arg)
{
	struct search *search = arg;
	const struct rdt_debug_options options = {
		search->analysis->settings.paths[RDT_DEBUG_FOLDERS], open_unpacked,
		rdt_analysis_warn, search->analysis
	};

	search->debug = rdt_debug_open(search->scratch, &options);
}

/* A log's path begins wherever its build ran, so only the names of the files are compared. */
static bool agrees(const struct rdt_site *site, const struct rdt_site *named)
{
	return (!named->function || !site->function || !strcmp(site->function, named->function)) &&
	       (!named->file || !strcmp(basename(site->file), basename(named->file)));
}

/* The one candidate that agrees with what the line says, or else the one on the line it names. */
static struct rdt_site *choose_site(const struct rdt_sites *candidates,
                                    const struct rdt_site *named)
{
	for (int by_line = 0; by_line <= 1; by_line++) {
		struct rdt_site *chosen = NULL;
		size_t count = 0;

		rdt_vec_each(site, candidates) {
			if (!agrees(site, named) || (by_line && site->line != named->line))
				continue;
			chosen = site;
			count++;
		}
		if (count == 1)
			return chosen;
	}
	return NULL;
}

static struct rdt_site copy_site(struct rdt_heap *heap, struct rdt_site site)
{
	site.file = rdt_text_copy(heap, site.file);
	site.function = rdt_text_copy(heap, site.function);
	site.tree = rdt_text_copy(heap, site.tree);
	return site;
}

/* A WARNING or assert() has no format of its own, so the tree must have it on the named line. */
static void find_macro(const struct search *search, struct rdt_site *site,
                       const struct rdt_names *macros)
{
	struct rdt_analysis *analysis = search->analysis;

	/* The path is the log's, and must not lead out of the tree. */
	if (!search->index || !site->file || strstr(site->file, ".."))
		return;
	rdt_vec_each(tree, &analysis->settings.paths[RDT_SOURCE_TREES]) {
		site->tree = *tree;
		if (rdt_site_add_code_of_macro(analysis->heap, site, macros))
			return;
	}
	site->tree = NULL;
}

static void find_site(const struct search *search, struct rdt_finding *finding)
{
	enum rdt_site_search where = rdt_site_forms_search(search->forms, finding->rule);
	struct rdt_heap *heap = search->analysis->heap;
	struct rdt_named_site named = { 0 };
	const struct rdt_site *found = NULL;
	struct rdt_str host;

	if (where == RDT_SEARCH_NOWHERE || !finding->evidence.count)
		return;
	struct rdt_str message =
		rdt_str_trim(rdt_prefix_split(finding->evidence.at[0]->text, &host));
	bool is_named = rdt_site_forms_match(search->forms, message, &named);

	if (search->index && where == RDT_SEARCH_LINE_AND_TREES && !named.macros.count) {
		struct rdt_sites candidates =
			rdt_source_index_message(search->index, search->scratch, message);

		found = choose_site(&candidates, &named.site);
	}
	if (!found && !is_named)
		return;
	struct rdt_site *site = RDT_NEW(heap, struct rdt_site);

	*site = copy_site(heap, found ? *found : named.site);
	if (found)
		rdt_site_add_code(heap, site);
	else if (named.macros.count)
		find_macro(search, site, &named.macros);
	finding->site = site;
}

/* Of several functions of one name, a static one can only be called from its own file. */
static void find_function(const struct search *search, struct rdt_frame_site *frame,
                          const char *function, const char *module, const char *callers_file)
{
	struct rdt_heap *heap = search->analysis->heap;
	struct rdt_sites all = rdt_source_index_function(search->index, search->scratch,
	                                                 rdt_str_of(function), rdt_str_of(module));
	const struct rdt_site *chosen = NULL;
	size_t count = 0;

	rdt_vec_each(site, &all) {
		if (all.count > 1 && !rdt_same_text(callers_file, site->file))
			continue;
		chosen = site;
		count++;
	}
	if (count == 1)
		rdt_vec_push(heap, &frame->sites, copy_site(heap, *chosen));
}

static void find_frames(const struct search *search, struct rdt_finding *finding, int64_t stack)
{
	struct rdt_heap *heap = search->analysis->heap, *scratch = search->scratch;
	const struct rdt_frame_row *row = rdt_read_frames(scratch, search->result->model, stack);
	bool has_pc = rdt_fields_find(finding->fields, "has_pc");
	struct rdt_frame_sites *sites = &finding->frame_sites;
	RDT_VEC(struct rdt_debug_frame) frames = { 0 };
	struct rdt_names functions = { 0 };

	while (rdt_cursor_next(row)) {
		if (!row->reliable || !row->text)
			continue;
		rdt_vec_push(heap, sites,
		             (struct rdt_frame_site){ .frame = rdt_text_copy(heap, row->text) });
		rdt_vec_push(scratch, &functions, row->function);
		rdt_vec_push(scratch, &frames,
		             (struct rdt_debug_frame){ .module = row->module,
		                                       .is_pc = has_pc && !row->depth });
	}
	for (size_t i = 0; i < frames.count; i++)
		frames.at[i].site = &sites->at[i];
	const struct rdt_scope *scope = finding->scope;
	const char *callers_file = NULL;

	if (search->debug)
		rdt_debug_resolve(search->debug, heap,
		                  scope && !scope->redacted ? scope->kernel : NULL, frames.at,
		                  frames.count);
	for (size_t i = frames.count; search->index && i--;) {
		const struct rdt_sites *found = &sites->at[i].sites;

		if (!found->count)
			find_function(search, &sites->at[i], functions.at[i], frames.at[i].module,
			              callers_file);
		callers_file = found->count ? found->at[found->count - 1].file : NULL;
	}
}

/* A finding quotes only part of its stack. The model has all of it, under its first line. */
static void find_stacks(const struct search *search)
{
	const struct rdt_stack_row *row = rdt_read_stacks(search->scratch, search->result->model);
	struct rdt_map by_line = { .heap = search->scratch };

	while (rdt_cursor_next(row)) {
		int64_t key = RDT_LINE_KEY(row->at.source, row->at.line);
		int64_t *stack = RDT_NEW(search->scratch, int64_t);

		*stack = row->id;
		rdt_map_put(&by_line, RDT_BYTES(key), stack);
	}
	rdt_vec_each(finding, &search->result->findings) {
		int64_t key = RDT_LINE_KEY((*finding)->at.source, (*finding)->at.line);
		const int64_t *stack = rdt_map_get(&by_line, RDT_BYTES(key));

		if (stack && (*finding)->fields && rdt_fields_find((*finding)->fields, "frames"))
			find_frames(search, *finding, *stack);
	}
}

void rdt_find_named_sites(struct rdt_analysis *analysis, const struct rdt_result *result,
                          struct rdt_site_forms *forms, uint32_t last_id)
{
	struct search search = { analysis, result, .scratch = rdt_heap_child(analysis->heap),
		                 .forms = forms };

	rdt_vec_each(finding, &result->findings)
		if ((*finding)->id > last_id)
			find_site(&search, *finding);
	rdt_heap_free(search.scratch);
}

void rdt_find_sites(struct rdt_analysis *analysis, const struct rdt_result *result)
{
	struct search search = { analysis, result, .scratch = rdt_heap_child(analysis->heap) };

	rdt_use_paths(analysis, RDT_SOURCE_TREES, result->findings.count, open_trees, &search);
	rdt_use_paths(analysis, RDT_DEBUG_FOLDERS, result->findings.count, open_debug, &search);
	if (result->findings.count && (search.index || !analysis->settings.no_sites)) {
		search.forms = rdt_site_forms_new(search.scratch, analysis->rules->set);
		rdt_vec_each(finding, &result->findings)
			find_site(&search, *finding);
	}
	if (search.index || search.debug)
		find_stacks(&search);
	rdt_heap_free(search.scratch);
}
