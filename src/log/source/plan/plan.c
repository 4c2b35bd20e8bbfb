#include "log/source/plan/plan.h"

#include "log/source/plan/owners.h"
#include "util/map.h"

static struct rdt_plan_entry describe(struct rdt_input input, size_t given)
{
	struct rdt_str folder = input.folder;

	if (input.name.kind != RDT_LOG_OTHER || input.is_binary_log)
		folder = rdt_machine_folder(folder);
	if (input.in_sosreport)
		folder.len = input.sosreport_bytes;
	if (folder.len)
		folder.len--;
	return (struct rdt_plan_entry){ .input = input, .given = given, .folder = folder };
}

/* A path's first or last part with its slash. Empty if the path has only one part. */
static struct rdt_str outer_part(struct rdt_str path, bool last)
{
	const char *slash = (last ? memrchr : memchr)(path.ptr, '/', path.len);

	if (!slash)
		return RDT_STR("");
	size_t before = (size_t)(slash - path.ptr);

	return last ? rdt_str_skip(path, before) : (struct rdt_str){ path.ptr, before + 1 };
}

static bool is_machine(const struct rdt_plan_entry *entry)
{
	return !entry->owner && !entry->input.is_hostless;
}

/* Takes the first or last part off the folder of every machine if all have the same. */
static bool cut_shared_part(struct rdt_plan_entries *entries, bool last)
{
	struct rdt_str part = RDT_STR("");

	rdt_vec_each(entry, entries) {
		if (!is_machine(entry))
			continue;
		struct rdt_str own = outer_part(entry->folder, last);

		if (!own.len || (part.len && !rdt_str_equal(part, own)))
			return false;
		part = own;
	}
	rdt_vec_each(entry, entries) {
		if (!is_machine(entry))
			continue;
		entry->folder.ptr += last ? 0 : part.len;
		entry->folder.len -= part.len;
	}
	return part.len;
}

static const char *full_name(struct rdt_heap *heap, const struct rdt_plan_entry *entry)
{
	struct rdt_str name = rdt_plan_own_name(entry);

	return rdt_format(heap, "%.*s%s%.*s", RDT_STR_ARG(entry->folder),
	                  entry->folder.len && name.len ? "/" : "", RDT_STR_ARG(name));
}

/* What tells machines apart. */
enum naming {
	BY_NOTHING,
	BY_STEM,
	BY_FOLDER,
	BY_BOTH
};

static enum naming find_machines(struct rdt_heap *heap, struct rdt_plan_entries *entries)
{
	struct rdt_map stems = { .heap = heap }, folders = { .heap = heap };
	struct rdt_map machines = { .heap = heap };
	size_t nameless = 0;

	rdt_vec_each(entry, entries) {
		entry->machine = entries->count;
		if (!is_machine(entry))
			continue;
		struct rdt_str name = rdt_str_of(full_name(heap, entry));
		const struct rdt_plan_entry *first = rdt_map_get(&machines, name);

		entry->machine = first ? first->machine : entry->given;
		if (first)
			continue;
		nameless += !rdt_plan_own_name(entry).len;
		rdt_map_put(&machines, name, entry);
		rdt_map_put(&stems, entry->input.name.stem, entry);
		rdt_map_put(&folders, entry->folder, entry);
	}
	rdt_vec_each(entry, entries)
		if (entry->owner)
			entry->machine = entry->owner->machine;
	if (machines.count <= 1)
		return BY_NOTHING;
	if (stems.count == machines.count && nameless <= 1)
		return BY_STEM;
	return folders.count == machines.count ? BY_FOLDER : BY_BOTH;
}

static const char *host_of(struct rdt_heap *heap, const struct rdt_plan_entry *first,
                           enum naming naming)
{
	if (naming == BY_NOTHING)
		return NULL;
	if (naming == BY_STEM || !first->folder.len)
		return rdt_strdup(heap, first->input.name.stem);
	return naming == BY_FOLDER ? rdt_strdup(heap, first->folder) : full_name(heap, first);
}

static void find_rotations(struct rdt_heap *heap, struct rdt_plan_entries *entries)
{
	struct rdt_map by_name = { .heap = heap };

	rdt_vec_each(entry, entries) {
		struct rdt_input *input = &entry->input;
		struct rdt_str name =
			rdt_str_of(rdt_format(heap, "%.*s%.*s", RDT_STR_ARG(input->folder),
		                              RDT_STR_ARG(input->name.stem)));
		const struct rdt_plan_entry *first = rdt_map_get(&by_name, name);

		input->log_id = first ? first->input.log_id : entry->given;
		rdt_map_put(&by_name, name, entry);
		/* Two jobs may print the same line, and it is no copy. */
		if (input->name.kind != RDT_LOG_OTHER || input->is_kernel_log || input->named_host)
			entries->at[input->log_id].input.may_overlap = true;
	}
	rdt_vec_each(entry, entries)
		entry->input.may_overlap = entries->at[entry->input.log_id].input.may_overlap;
}

static int compare_entries(const void *left, const void *right)
{
	const struct rdt_plan_entry *a = left, *b = right;

	if (a->machine != b->machine)
		return a->machine < b->machine ? -1 : 1;
	if (a->input.may_overlap != b->input.may_overlap && !a->input.is_trace &&
	    !b->input.is_trace)
		return a->input.may_overlap ? -1 : 1;
	if (a->input.is_trace != b->input.is_trace)
		return a->input.is_trace ? 1 : -1;
	if (a->input.name.kind != b->input.name.kind)
		return a->input.name.kind < b->input.name.kind ? -1 : 1;
	if (a->input.log_id != b->input.log_id)
		return a->input.log_id < b->input.log_id ? -1 : 1;
	if (a->input.name.age != b->input.name.age)
		return a->input.name.age > b->input.name.age ? -1 : 1;
	return RDT_ORDER(a->given, b->given);
}

/* So that dmesg, whose lines name no host, goes to the one that the journal beside it names. */
static const char *name_of_machine(const struct rdt_plan_entry *first,
                                   const struct rdt_plan_entry *end)
{
	const char *name = NULL;

	for (const struct rdt_plan_entry *entry = first; entry < end; entry++) {
		const char *named = entry->input.named_host;

		if (!named || entry->input.name.kind == RDT_LOG_OTHER)
			continue;
		if (name && strcmp(name, named) != 0)
			return NULL;
		name = named;
	}
	return end - first > 1 && name && !rdt_glob("localhost*", rdt_str_of(name)) ? name : NULL;
}

static void add_machine(struct rdt_inputs *inputs, const struct rdt_plan_entry *first,
                        const struct rdt_plan_entry *end)
{
	const char *name = name_of_machine(first, end);
	bool has_text = false, has_journal_text = false;

	for (const struct rdt_plan_entry *entry = first; entry < end; entry++) {
		const struct rdt_input *input = &entry->input;
		enum rdt_log_kind kind = input->name.kind;

		if (input->unread || input->is_empty)
			continue;
		has_text = true;
		has_journal_text |=
			kind == RDT_LOG_JOURNAL || kind == RDT_LOG_KERN || kind == RDT_LOG_SYSLOG;
	}
	for (const struct rdt_plan_entry *entry = first; entry < end; entry++) {
		struct rdt_input input = entry->input;

		input.machine_name = name;
		input.has_text_copy =
			input.is_binary_log && (input.is_trace ? has_text : has_journal_text);
		/* As a source it would pass for a host that gave no log. */
		if (input.is_empty && input.name.kind == RDT_LOG_OTHER &&
		    (entry->owner || input.is_hostless ||
		     (has_text && !rdt_plan_own_name(entry).len)))
			continue;
		inputs->at[inputs->count++] = input;
	}
}

void rdt_inputs_plan(struct rdt_heap *heap, struct rdt_inputs *inputs)
{
	struct rdt_plan_entries entries = { 0 };

	if (!inputs->count)
		return;
	struct rdt_heap *scratch = rdt_heap_child(heap);

	for (size_t i = 0; i < inputs->count; i++)
		rdt_vec_push(scratch, &entries, describe(inputs->at[i], i));
	rdt_plan_find_owners(scratch, &entries);
	/* So that /srv/a/logs and /srv/b/logs become a and b. */
	while (cut_shared_part(&entries, false) || cut_shared_part(&entries, true))
		continue;
	enum naming naming = find_machines(scratch, &entries);

	rdt_vec_each(entry, &entries)
		if (!entry->input.is_hostless)
			entry->input.host = host_of(heap, &entries.at[entry->machine], naming);
	find_rotations(scratch, &entries);
	rdt_vec_sort(&entries, compare_entries);
	inputs->count = 0;
	for (size_t first = 0, end = 0; first < entries.count; first = end) {
		while (end < entries.count && entries.at[end].machine == entries.at[first].machine)
			end++;
		add_machine(inputs, entries.at + first, entries.at + end);
	}
	rdt_heap_free(scratch);
}
