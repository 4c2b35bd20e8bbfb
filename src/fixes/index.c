#include "fixes/index.h"

#include "util/cache_file.h"

/* Count up whenever a message is read or stored in another way. */
#define CACHE_FORMAT "fixes 5 " RDT_VERSION
#define ENTRY_TEXTS 9

/* Of the cache. The inputs and entries are their texts, each with its NUL. */
enum part {
	COMMITS,
	LINKS,
	INPUTS,
	ENTRIES,
	IS_KERNEL, /* empty if not */
};

struct texts {
	const char **at[ENTRY_TEXTS];
};

static struct texts texts_of(struct rdt_fix_entry *entry)
{
	return (struct texts){ { &entry->commit, &entry->patch, &entry->subject, &entry->culprits,
		                 &entry->releases, &entry->quote.stacks, &entry->quote.words,
		                 &entry->quote.lines, &entry->quote.kernel } };
}

void rdt_fix_index_add(struct rdt_heap *heap, struct rdt_fix_index *index,
                       struct rdt_fix_entry entry, const struct rdt_trailers *trailers)
{
	struct rdt_buf culprits = { .heap = heap };
	struct texts texts = texts_of(&entry);
	char upstream[RDT_ID_DIGITS + 1] = "";

	for (size_t i = 0; i < trailers->culprit_count; i++)
		rdt_buf_printf(&culprits, "%.*s ", RDT_STR_ARG(trailers->culprits[i]));
	entry.culprits = rdt_buf_cstr(&culprits);
	for (size_t i = 0; i < trailers->upstream.len; i++)
		upstream[i] = (char)(trailers->upstream.ptr[i] | 0x20);
	if (*upstream)
		entry.commit = upstream;
	for (size_t i = 0; i < ENTRY_TEXTS; i++)
		*texts.at[i] = rdt_strdup(heap, rdt_str_of(*texts.at[i]));
	rdt_vec_push(heap, &index->entries, entry);
	rdt_buf_free(&culprits);
}

static int compare_inputs(const void *a, const void *b)
{
	return strcmp(((const struct rdt_fix_input *)a)->name,
	              ((const struct rdt_fix_input *)b)->name);
}

void rdt_sort_fix_inputs(struct rdt_fix_inputs *inputs)
{
	rdt_vec_sort(inputs, compare_inputs);
}

const struct rdt_fix_input *rdt_find_fix_input(const struct rdt_fix_inputs *inputs,
                                               const char *name)
{
	struct rdt_fix_input key = { .name = name };

	return inputs->count ? bsearch(&key, inputs->at, inputs->count, sizeof(key), compare_inputs)
	                     : NULL;
}

bool rdt_same_fix_inputs(const struct rdt_fix_inputs *a, const struct rdt_fix_inputs *b)
{
	for (size_t i = 0; a->count == b->count && i < a->count; i++)
		if (strcmp(a->at[i].name, b->at[i].name) != 0 ||
		    strcmp(a->at[i].state, b->at[i].state) != 0)
			return false;
	return a->count == b->count;
}

static struct rdt_cache_file cache_of(const struct rdt_fix_reading *reading, const char *path)
{
	return (struct rdt_cache_file){
		"fixes", path, .maker = rdt_hash(reading->knowledge.digest, RDT_STR(CACHE_FORMAT))
	};
}

/* Empty past the end. */
static const char *take_text(struct rdt_str *rest)
{
	const char *text = rest->ptr, *end = memchr(text, '\0', rest->len);

	*rest = rdt_str_skip(*rest, end ? (size_t)(end - text) + 1 : rest->len);
	return end ? text : "";
}

struct rdt_fix_index rdt_fix_index_load(struct rdt_heap *heap,
                                        const struct rdt_fix_reading *reading, const char *path)
{
	struct rdt_cache_file file = cache_of(reading, path);
	struct rdt_str *parts = file.parts;
	struct rdt_fix_index index = { 0 };
	struct rdt_history *history = &index.history;

	if (!rdt_cache_file_load(heap, &file))
		return index;
	history->is_kernel = parts[IS_KERNEL].len;
	/* These two are copied, as an update changes them. */
	history->commits.at = (void *)rdt_strdup(heap, parts[COMMITS]);
	history->commits.count = history->commits.room =
		parts[COMMITS].len / sizeof(struct rdt_commit);
	history->links.at = (void *)rdt_strdup(heap, parts[LINKS]);
	history->links.count = history->links.room =
		parts[LINKS].len / sizeof(struct rdt_commit_link);
	while (parts[INPUTS].len) {
		struct rdt_fix_input input;

		input.name = take_text(&parts[INPUTS]);
		input.state = take_text(&parts[INPUTS]);
		input.problem = take_text(&parts[INPUTS]);
		rdt_vec_push(heap, &index.inputs, input);
	}
	while (parts[ENTRIES].len) {
		struct rdt_fix_entry entry;
		struct texts texts = texts_of(&entry);

		for (size_t i = 0; i < ENTRY_TEXTS; i++)
			*texts.at[i] = take_text(&parts[ENTRIES]);
		rdt_vec_push(heap, &index.entries, entry);
	}
	return index;
}

static void add_text(struct rdt_buf *part, const char *text)
{
	rdt_buf_add(part, (struct rdt_str){ text, strlen(text) + 1 });
}

void rdt_fix_index_save(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                        const char *path, const struct rdt_fix_index *index)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_buf inputs = { .heap = scratch }, entries = { .heap = scratch };
	struct rdt_cache_file file = cache_of(reading, path);

	rdt_vec_each(input, &index->inputs) {
		add_text(&inputs, input->name);
		add_text(&inputs, input->state);
		add_text(&inputs, input->problem);
	}
	rdt_vec_each(entry, &index->entries)
		for (size_t i = 0; i < ENTRY_TEXTS; i++)
			add_text(&entries, *texts_of(entry).at[i]);
	file.parts[COMMITS] = RDT_CACHE_PART(&index->history.commits);
	file.parts[LINKS] = RDT_CACHE_PART(&index->history.links);
	file.parts[INPUTS] = rdt_buf_str(&inputs);
	file.parts[ENTRIES] = rdt_buf_str(&entries);
	file.parts[IS_KERNEL] = rdt_str_of(index->history.is_kernel ? "yes" : "");
	const char *problem = rdt_cache_file_save(scratch, &file);

	if (problem)
		reading->warn(reading->listener,
		              rdt_format(scratch,
		                         "the fixes of %s are not cached, so each run reads them "
		                         "again: %s",
		                         path, problem));
	rdt_heap_free(scratch);
}
