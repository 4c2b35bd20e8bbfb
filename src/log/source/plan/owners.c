#include "log/source/plan/owners.h"

#include "log/source/tool_names.h"
#include "util/map.h"

/* Stands in a map for a key that several machines have. */
static const struct rdt_plan_entry several;

struct search {
	struct rdt_heap *heap;
	struct rdt_plan_entries *entries;
	struct rdt_str top; /* the deepest folder that holds them all */
	struct rdt_buf key;
	struct rdt_map stems; /* to the first entry, or `several` if other folders have it too */
	struct rdt_map named_logs;  /* the shapes of the stems of kernel logs that may name hosts */
	struct rdt_map kernel_logs; /* by folder, to the only machine that has one there */
	struct rdt_map nodes;       /* by folder, to the kernel log that makes it one node's */
	struct rdt_map nodes_below; /* the same by every folder above, but the top */
};

struct rdt_str rdt_plan_own_name(const struct rdt_plan_entry *entry)
{
	const struct rdt_input *input = &entry->input;
	bool named =
		input->name.kind == RDT_LOG_OTHER && !input->name.generic && !input->in_sosreport;

	return named ? input->name.stem : RDT_STR("");
}

static bool is_same_machine(const struct rdt_plan_entry *a, const struct rdt_plan_entry *b)
{
	return rdt_str_equal(a->folder, b->folder) &&
	       rdt_str_equal(rdt_plan_own_name(a), rdt_plan_own_name(b));
}

static void put_machine(struct rdt_map *map, struct rdt_str key, struct rdt_plan_entry *entry)
{
	const struct rdt_plan_entry *known = rdt_map_get(map, key);

	if (!known)
		rdt_map_put(map, key, entry);
	else if (known != &several && !is_same_machine(known, entry))
		rdt_map_put(map, key, (void *)&several);
}

static const struct rdt_plan_entry *only_machine(const struct rdt_map *map, struct rdt_str key)
{
	const struct rdt_plan_entry *entry = rdt_map_get(map, key);

	return entry == &several ? NULL : entry;
}

/* Its stem without the digits. It is valid until the next call. */
static struct rdt_str shape_of(struct search *search, const struct rdt_plan_entry *entry)
{
	return rdt_without_digits(&search->key, entry->input.name.stem);
}

static struct rdt_str parent_of(struct rdt_str folder)
{
	const char *slash = memrchr(folder.ptr, '/', folder.len);

	return (struct rdt_str){ folder.ptr, slash ? (size_t)(slash - folder.ptr) : 0 };
}

static bool is_within(struct rdt_str folder, struct rdt_str top)
{
	return folder.len >= top.len && !memcmp(folder.ptr, top.ptr, top.len) &&
	       (folder.len == top.len || folder.ptr[top.len] == '/');
}

static struct rdt_str top_of(const struct rdt_plan_entries *entries)
{
	struct rdt_str top = entries->at[0].folder;

	rdt_vec_each(entry, entries)
		while (top.len && !is_within(entry->folder, top))
			top = parent_of(top);
	return top;
}

static bool is_named_for_folder(const struct rdt_plan_entry *entry)
{
	struct rdt_str parent = parent_of(entry->folder), stem = entry->input.name.stem;
	struct rdt_str last = rdt_str_skip(entry->folder, parent.len + (parent.len > 0));

	return rdt_stem_has_word(stem, last);
}

static bool is_in_other_folders(const struct search *search, const struct rdt_plan_entry *entry)
{
	return rdt_map_get(&search->stems, entry->input.name.stem) == &several;
}

/* A file that is named like a kernel log is one, even if it is empty or holds an error. */
static void share_kinds(struct search *search)
{
	struct rdt_map kernel_stems = { .heap = search->heap };

	rdt_vec_each(entry, search->entries) {
		const struct rdt_input *input = &entry->input;

		put_machine(&search->stems, input->name.stem, entry);
		if (input->is_kernel_log && !input->is_trace && !input->name.generic)
			rdt_map_put(&kernel_stems, input->name.stem, entry);
	}
	rdt_vec_each(entry, search->entries)
		if (!entry->input.is_trace && !entry->input.in_sosreport && !entry->input.is_state)
			entry->input.is_kernel_log |=
				entry->input.name.kind != RDT_LOG_OTHER ||
				rdt_map_get(&kernel_stems, entry->input.name.stem);
}

/* Text that is named like the logs beside it is a log. With no logs, texts named alike are. */
static void promote_extras(struct search *search)
{
	struct rdt_map logs = { .heap = search->heap }, extras = { .heap = search->heap };

	rdt_vec_each(entry, search->entries)
		put_machine(entry->input.is_extra ? &extras : &logs, shape_of(search, entry),
		            entry);
	rdt_vec_each(entry, search->entries) {
		struct rdt_input *input = &entry->input;

		if (!input->is_extra || input->name.class || input->is_state)
			continue;
		if (rdt_map_get(&logs, shape_of(search, entry))) {
			input->is_extra = false;
		} else if (!logs.count && !only_machine(&extras, shape_of(search, entry))) {
			input->is_extra = false;
			input->name.generic |= is_in_other_folders(search, entry);
		}
	}
}

static bool is_kernel_log(const struct rdt_plan_entry *entry)
{
	return entry->input.is_kernel_log && !entry->input.is_trace && !entry->input.is_extra;
}

/* Whether its name, as that of dmesg, leaves it to the folder to say which machine it is from. */
static bool makes_node(const struct search *search, const struct rdt_plan_entry *entry)
{
	if (entry->input.name.kind != RDT_LOG_OTHER)
		return true;
	return only_machine(&search->kernel_logs, entry->folder) &&
	       !rdt_stem_is_role(entry->input.name.stem) &&
	       (is_named_for_folder(entry) || is_in_other_folders(search, entry));
}

static void find_nodes(struct search *search)
{
	rdt_vec_each(entry, search->entries)
		if (is_kernel_log(entry))
			put_machine(&search->kernel_logs, entry->folder, entry);
	rdt_vec_each(entry, search->entries) {
		if (!is_kernel_log(entry))
			continue;
		if (rdt_plan_own_name(entry).len)
			rdt_map_put(&search->named_logs, shape_of(search, entry), entry);
		if (!makes_node(search, entry))
			continue;
		put_machine(&search->nodes, entry->folder, entry);
		for (struct rdt_str above = entry->folder;
		     (above = parent_of(above)).len > search->top.len;)
			put_machine(&search->nodes_below, above, entry);
	}
}

/* The node of the nearest folder that has any. `several` if it has more than one. */
static const struct rdt_plan_entry *nearest_node(const struct search *search, struct rdt_str folder)
{
	for (;; folder = parent_of(folder)) {
		const struct rdt_plan_entry *node = rdt_map_get(&search->nodes, folder);

		if (!node)
			node = rdt_map_get(&search->nodes_below, folder);
		if (node || !folder.len)
			return node;
	}
}

/* A second kernel log may well be another machine's, so its name must show that it is not. */
static const struct rdt_plan_entry *owner_of_kernel_log(struct search *search,
                                                        const struct rdt_plan_entry *entry)
{
	const struct rdt_plan_entry *node = only_machine(&search->nodes, entry->folder);
	struct rdt_str stem = entry->input.name.stem;

	if (!node || node->input.name.kind == RDT_LOG_OTHER)
		return NULL;
	bool is_common = is_in_other_folders(search, entry) || rdt_str_starts(stem, "dmesg") ||
	                 rdt_glob("*var/log", entry->folder);

	return is_named_for_folder(entry) || (is_common && shape_of(search, entry).len == stem.len)
	               ? node
	               : NULL;
}

static const struct rdt_plan_entry *owner_of_log(struct search *search,
                                                 const struct rdt_plan_entry *entry)
{
	const struct rdt_input *input = &entry->input;

	if (input->name.kind != RDT_LOG_OTHER || input->in_sosreport ||
	    (input->is_state && !input->name.generic) ||
	    (!input->is_extra && rdt_stem_is_role(input->name.stem)))
		return NULL;
	if (is_kernel_log(entry))
		return owner_of_kernel_log(search, entry);
	if (!input->is_extra && rdt_map_get(&search->named_logs, shape_of(search, entry)))
		return NULL;
	const struct rdt_plan_entry *node = nearest_node(search, entry->folder);

	return node == &several ? NULL : node;
}

/* A node that gave no kernel log is known by the other files that nodes have. */
static void find_other_nodes(struct search *search)
{
	struct rdt_map owned = { .heap = search->heap };

	rdt_vec_each(entry, search->entries)
		if (entry->owner)
			rdt_map_put(&owned, shape_of(search, entry), entry);
	rdt_vec_each(entry, search->entries) {
		struct rdt_input *input = &entry->input;

		if (entry->owner || input->name.kind != RDT_LOG_OTHER || input->is_state)
			continue;
		bool is_output = input->name.generic || rdt_str_starts(input->name.stem, "slurm-");

		/* A job's output above the folders of its nodes is from all of them. */
		if (entry->folder.len == search->top.len && is_output && !is_kernel_log(entry) &&
		    search->nodes.count > 1)
			input->is_hostless = true;
		else if (entry->folder.len > search->top.len && !input->is_extra &&
		         !rdt_map_get(&search->kernel_logs, entry->folder) &&
		         rdt_map_get(&owned, shape_of(search, entry)))
			input->name.generic = true;
	}
}

/* The logs of a job's other ranks are named alike, and may show no prefix in their first lines. */
static void share_job_names(struct search *search)
{
	struct rdt_map shapes = { .heap = search->heap };

	rdt_vec_each(entry, search->entries)
		if (entry->input.is_job_output)
			rdt_map_put(&shapes, shape_of(search, entry), entry);
	rdt_vec_each(entry, search->entries) {
		struct rdt_input *input = &entry->input;

		if (shapes.count && input->name.kind == RDT_LOG_OTHER && !input->is_kernel_log &&
		    !input->is_trace && !input->is_state &&
		    rdt_map_get(&shapes, shape_of(search, entry)))
			input->is_job_output = true;
	}
}

/* A job's files make one job, and no hosts, unless they lie with a machine's own log or state. */
static void gather_job_output(struct search *search)
{
	struct rdt_map machines = { .heap = search->heap };

	share_job_names(search);
	rdt_vec_each(entry, search->entries) {
		if (!is_kernel_log(entry) && !entry->input.is_state)
			continue;
		rdt_map_put(&machines, entry->input.name.stem, entry);
		if (entry->folder.len > search->top.len)
			rdt_map_put(&machines, entry->folder, entry);
	}
	rdt_vec_each(entry, search->entries) {
		struct rdt_input *input = &entry->input;

		if (input->is_job_output && !entry->owner && !rdt_stem_is_role(input->name.stem) &&
		    !rdt_map_get(&search->named_logs, shape_of(search, entry)) &&
		    !rdt_map_get(&machines, input->name.stem) &&
		    !rdt_map_get(&machines, entry->folder))
			input->is_hostless = true;
	}
}

/* The key for a host's name within a folder. It is valid until the next call. */
static struct rdt_str name_in_folder(struct search *search, const struct rdt_plan_entry *entry,
                                     struct rdt_str name)
{
	search->key.len = 0;
	rdt_buf_printf(&search->key, "%.*s/%.*s", RDT_STR_ARG(entry->folder), RDT_STR_ARG(name));
	return rdt_buf_str(&search->key);
}

/* So that node1-ibstat finds node1, node1-dmesg and dmesg.node1. */
static void put_names(struct search *search, struct rdt_map *names, struct rdt_plan_entry *entry)
{
	struct rdt_str stem = rdt_plan_own_name(entry);

	for (size_t at = 1; at + 1 < stem.len; at++) {
		if (!strchr("-_.", stem.ptr[at]))
			continue;
		put_machine(names, name_in_folder(search, entry, (struct rdt_str){ stem.ptr, at }),
		            entry);
		put_machine(names, name_in_folder(search, entry, rdt_str_skip(stem, at + 1)),
		            entry);
	}
	put_machine(names, name_in_folder(search, entry, stem), entry);
}

/* A tool's output goes with the log of its host's name or of its folder, or else is a machine. */
static void attach_state(struct search *search)
{
	const struct rdt_map empty = { .heap = search->heap };
	struct rdt_map folders = empty, names = empty, states = empty;

	rdt_vec_each(entry, search->entries)
		if (entry->input.is_state)
			put_machine(&states, entry->folder, entry);
	rdt_vec_each(entry, search->entries) {
		const struct rdt_input *input = &entry->input;

		if (!rdt_map_get(&states, entry->folder) || entry->owner || input->is_hostless ||
		    input->is_trace || input->is_extra)
			continue;
		put_machine(&folders, entry->folder, entry);
		put_names(search, &names, entry);
	}
	rdt_vec_each(entry, search->entries) {
		if (!entry->input.is_state || entry->owner)
			continue;
		struct rdt_str name = rdt_plan_own_name(entry);
		const struct rdt_plan_entry *log = only_machine(&folders, entry->folder);

		if (name.len)
			entry->owner = only_machine(&names, name_in_folder(search, entry, name));
		if (!entry->owner && log &&
		    (!name.len ||
		     (!rdt_plan_own_name(log).len && only_machine(&states, entry->folder))))
			entry->owner = log;
		entry->input.is_extra = entry->owner;
	}
}

/* A trace or other text goes with the machine of its name, of its folder, or the only one. */
static void attach_the_rest(struct search *search)
{
	struct rdt_map folders = { .heap = search->heap }, stems = { .heap = search->heap };
	struct rdt_map all = { .heap = search->heap };

	rdt_vec_each(entry, search->entries) {
		const struct rdt_input *input = &entry->input;

		if (entry->owner || input->is_hostless || input->is_trace || input->is_extra)
			continue;
		put_machine(&folders, entry->folder, entry);
		put_machine(&stems, input->name.stem, entry);
		put_machine(&all, RDT_STR(""), entry);
	}
	rdt_vec_each(entry, search->entries) {
		struct rdt_input *input = &entry->input;
		struct rdt_str stem = input->name.stem;
		const char *dot = memrchr(stem.ptr, '.', stem.len);

		if (entry->owner || input->is_hostless || !(input->is_trace || input->is_extra))
			continue;
		if (input->is_extra)
			entry->owner = only_machine(
				&stems, (struct rdt_str){ stem.ptr, dot ? (size_t)(dot - stem.ptr)
			                                                : stem.len });
		if (!entry->owner)
			entry->owner = only_machine(&folders, entry->folder);
		if (!entry->owner)
			entry->owner = only_machine(&all, RDT_STR(""));
		input->is_hostless =
			!entry->owner && input->is_extra && (all.count || input->name.class);
		if (!entry->owner && input->is_extra && !input->is_hostless) {
			input->name.generic = true;
			entry->folder = search->top;
		}
	}
}

void rdt_plan_find_owners(struct rdt_heap *heap, struct rdt_plan_entries *entries)
{
	const struct rdt_map empty = { .heap = heap };
	struct search search = { heap, entries, top_of(entries), .key.heap = heap };

	search.stems = search.named_logs = search.kernel_logs = empty;
	search.nodes = search.nodes_below = empty;
	rdt_vec_each(entry, entries)
		entry->input.is_extra |= entry->input.is_state;
	share_kinds(&search);
	promote_extras(&search);
	find_nodes(&search);
	rdt_vec_each(entry, entries)
		if (!entry->input.is_trace)
			entry->owner = owner_of_log(&search, entry);
	find_other_nodes(&search);
	gather_job_output(&search);
	attach_state(&search);
	attach_the_rest(&search);
}
