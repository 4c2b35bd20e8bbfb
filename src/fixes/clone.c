/* Reads the commits of a git clone. libgit2 is used only here and in touched.c. */
#include "fixes/index.h"

#include <errno.h>

#ifndef RDT_WITH_GIT
struct rdt_fix_index rdt_index_clone(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                                     const char *path)
{
	(void)reading;
	rdt_raise(
		heap, -ENOTSUP,
		"%s is a git clone, and this rdmatriage was built without libgit2; give --fixes a "
		"folder that git format-patch has filled, or use a build with libgit2",
		path);
}
#else
#include "fixes/touched.h"
#include "util/map.h"
#include "util/whole_file.h"

#define TAGS "refs/tags/"
/* libgit2 would otherwise keep up to 8 GiB of packs mapped. */
#define WINDOW_BYTES ((size_t)16 << 20)
#define MAPPED_BYTES ((size_t)256 << 20)
/* Its cache of objects takes several times the memory that it counts. */
#define CACHED_BYTES ((ssize_t)32 << 20)
#define MIN_SLOTS 1024

RDT_DEFINE_LIBRARY(rdt_git, RDT_GIT_CALLS, RDT_GIT_FILE);

enum mark {
	UNMARKED,
	OLD_TIP, /* a branch ended here, and nothing has yet shown that one still has it */
	STALE,   /* it may be on no branch any more */
};

struct clone {
	struct rdt_heap *heap;    /* of the index */
	struct rdt_heap *scratch; /* of this struct */
	const struct rdt_fix_reading *reading;
	const char *path;
	struct rdt_fix_index index;
	struct rdt_map entries; /* by short id */
	/* A hash table of the commits: each slot is an index plus one, or 0 if it is free. */
	uint32_t *slots;
	size_t slot_count;
	RDT_VEC(git_oid) pending;

	/* libgit2's handles, and the global settings that close_clone() puts back. */
	git_repository *repository;
	git_odb *objects;
	git_odb_object *object;
	git_strarray refs;
	size_t window_bytes, mapped_bytes;
	ssize_t cached_bytes;
};

static void close_clone(void *opaque)
{
	struct clone *clone = opaque;

	rdt_git.git_strarray_dispose(&clone->refs);
	rdt_git.git_odb_object_free(clone->object);
	rdt_git.git_odb_free(clone->objects);
	rdt_git.git_repository_free(clone->repository);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, clone->window_bytes);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, clone->mapped_bytes);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, clone->cached_bytes);
	rdt_git.git_libgit2_shutdown();
}

static void fail(const struct clone *clone, const char *advice)
{
	const git_error *error = rdt_git.git_error_last();

	rdt_raise(clone->heap, -EINVAL, "cannot read the clone %s: %s%s", clone->path,
	          error ? error->message : "libgit2 gives no reason", advice);
}

static int check(const struct clone *clone, int answer)
{
	if (answer == GIT_ENOTFOUND)
		fail(clone, "; either it is damaged (see git fsck), or it was cloned with "
		            "another filter than blob:none");
	if (answer < 0)
		fail(clone, "");
	return answer;
}

static void open_clone(struct clone *clone)
{
	ssize_t in_use;

	rdt_git_load(clone->heap);
	check(clone, rdt_git.git_libgit2_init());
	rdt_git.git_libgit2_opts(GIT_OPT_GET_MWINDOW_SIZE, &clone->window_bytes);
	rdt_git.git_libgit2_opts(GIT_OPT_GET_MWINDOW_MAPPED_LIMIT, &clone->mapped_bytes);
	rdt_git.git_libgit2_opts(GIT_OPT_GET_CACHED_MEMORY, &in_use, &clone->cached_bytes);
	rdt_defer(clone->scratch, close_clone, clone);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, WINDOW_BYTES);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, MAPPED_BYTES);
	rdt_git.git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, CACHED_BYTES);
	if (rdt_git.git_repository_open_ext(&clone->repository, clone->path,
	                                    GIT_REPOSITORY_OPEN_NO_SEARCH, NULL))
		fail(clone, "");
	/* A worktree's `shallow` file is in the common folder, where libgit2 1.5 does not look. */
	const char *shallow = rdt_format(clone->scratch, "%sshallow",
	                                 rdt_git.git_repository_commondir(clone->repository));
	struct rdt_buf cut = { .heap = clone->scratch };

	if (!rdt_read_whole_file(&cut, shallow) && cut.len)
		rdt_raise(clone->heap, -EINVAL,
		          "%s is a shallow clone, which lacks older fixes and cannot tell which "
		          "release has one; run git fetch --unshallow in it",
		          clone->path);
	check(clone, rdt_git.git_repository_odb(&clone->objects, clone->repository));
}

/* A ref that leads to no commit, as Linux's v2.6.11 does, is left out. */
static void add_ref(struct clone *clone, struct rdt_fix_inputs *refs, const char *name)
{
	git_object *target = NULL, *commit = NULL;
	char digits[RDT_ID_DIGITS + 1] = "";
	git_oid id;

	if (rdt_git.git_reference_name_to_id(&id, clone->repository, name))
		return;
	check(clone, rdt_git.git_object_lookup(&target, clone->repository, &id, GIT_OBJECT_ANY));
	if (!rdt_git.git_object_peel(&commit, target, GIT_OBJECT_COMMIT))
		rdt_git.git_oid_tostr(digits, sizeof(digits), rdt_git.git_object_id(commit));
	rdt_git.git_object_free(commit);
	rdt_git.git_object_free(target);
	if (*digits)
		rdt_vec_push(clone->heap, refs,
		             (struct rdt_fix_input){ rdt_text_copy(clone->heap, name),
		                                     rdt_text_copy(clone->heap, digits), "" });
}

static bool is_tag(const struct rdt_fix_input *ref)
{
	return rdt_str_starts(rdt_str_of(ref->name), TAGS);
}

static struct rdt_fix_inputs list_refs(struct clone *clone)
{
	struct rdt_fix_inputs refs = { 0 };

	check(clone, rdt_git.git_reference_list(&clone->refs, clone->repository));
	add_ref(clone, &refs, "HEAD");
	for (size_t i = 0; i < clone->refs.count; i++) {
		struct rdt_str name = rdt_str_of(clone->refs.strings[i]);

		if (rdt_str_starts(name, TAGS) || rdt_str_starts(name, "refs/heads/") ||
		    rdt_str_starts(name, "refs/remotes/"))
			add_ref(clone, &refs, name.ptr);
	}
	if (!refs.count)
		rdt_raise(clone->heap, -EINVAL, "the clone %s has no commits", clone->path);
	rdt_sort_fix_inputs(&refs);
	return refs;
}

static git_oid id_of(const struct clone *clone, const char *digits)
{
	git_oid id;

	check(clone, rdt_git.git_oid_fromstr(&id, digits));
	return id;
}

static bool is_kernel(const struct clone *clone, const struct rdt_fix_inputs *refs)
{
	rdt_vec_each(ref, refs) {
		git_oid id = id_of(clone, ref->state);

		if (check(clone, rdt_commit_has(clone->repository, &id,
		                                &clone->reading->knowledge.kernel_marks)))
			return true;
	}
	return false;
}

static int compare_tags(const void *a, const void *b)
{
	int order = rdt_compare_releases(a, b);

	return order ? order
	             : strcmp(((const struct rdt_release *)a)->name,
	                      ((const struct rdt_release *)b)->name);
}

static struct rdt_releases list_releases(struct rdt_heap *heap, const struct rdt_fix_inputs *refs,
                                         bool of_kernel)
{
	struct rdt_releases releases = { 0 };
	struct rdt_release release;

	rdt_vec_each(ref, refs)
		if (is_tag(ref) && rdt_read_tag(ref->name + strlen(TAGS), of_kernel, &release))
			rdt_vec_push(heap, &releases, release);
	rdt_vec_sort(&releases, compare_tags);
	return releases;
}

/* list_releases() left each name pointing into that of its ref, just after TAGS. */
static const struct rdt_fix_input *tag_of(const struct rdt_fix_inputs *refs,
                                          const struct rdt_release *release)
{
	return rdt_find_fix_input(refs, release->name - strlen(TAGS));
}

/* Gives the cached commits their places among `releases`. False if a tag has moved or gone. */
static bool renumber(struct clone *clone, const struct rdt_fix_inputs *refs,
                     const struct rdt_releases *releases)
{
	struct rdt_history *history = &clone->index.history;
	uint32_t *places =
		rdt_alloc(clone->scratch, (history->releases.count + 1) * sizeof(*places));
	uint32_t place = 0;

	for (size_t i = 0; i < history->releases.count; i++) {
		const struct rdt_release *release = &history->releases.at[i];
		const struct rdt_fix_input *now = tag_of(refs, release);

		if (!now || strcmp(now->state, tag_of(&clone->index.inputs, release)->state) != 0)
			return false;
		while (compare_tags(&releases->at[place], release))
			place++;
		places[i] = place;
	}
	rdt_vec_each(commit, &history->commits)
		if (commit->release < history->releases.count)
			commit->release = places[commit->release];
	return true;
}

static uint32_t *slot_of(const struct clone *clone, uint64_t id)
{
	size_t mask = clone->slot_count - 1;
	size_t at = (size_t)id & mask;

	while (clone->slots[at] && clone->index.history.commits.at[clone->slots[at] - 1].id != id)
		at = (at + 1) & mask;
	return &clone->slots[at];
}

static struct rdt_commit *find_commit(struct clone *clone, uint64_t id)
{
	struct rdt_history *history = &clone->index.history;

	if (history->commits.count * 2 >= clone->slot_count) {
		for (clone->slot_count = MIN_SLOTS;
		     clone->slot_count <= history->commits.count * 2;)
			clone->slot_count *= 2;
		rdt_free(clone->slots);
		clone->slots = NULL;
		clone->slots = rdt_alloc(clone->scratch, clone->slot_count * sizeof(*clone->slots));
		for (uint32_t i = 0; i < history->commits.count; i++)
			*slot_of(clone, history->commits.at[i].id) = i + 1;
	}
	uint32_t slot = *slot_of(clone, id);

	return slot ? &history->commits.at[slot - 1] : NULL;
}

static void add_link(struct clone *clone, enum rdt_link_type type, struct rdt_str original,
                     uint64_t id)
{
	if (original.len)
		rdt_vec_push(clone->heap, &clone->index.history.links,
		             (struct rdt_commit_link){ rdt_short_id(original), id, type });
}

static void read_message(struct clone *clone, const git_oid *oid, const char *digits,
                         struct rdt_str message)
{
	uint64_t id = rdt_short_id(rdt_str_of(digits));
	struct rdt_trailers trailers = rdt_read_trailers(message);
	uint64_t original = trailers.upstream.len ? rdt_short_id(trailers.upstream) : id;
	struct rdt_str subject;

	add_link(clone, RDT_LINK_BACKPORT, trailers.upstream, id);
	add_link(clone, RDT_LINK_REVERT, trailers.reverted, id);
	if (!rdt_next_line(&message, &subject) || !rdt_may_quote(message) ||
	    rdt_map_get(&clone->entries, RDT_BYTES(original)))
		return;
	if (clone->index.history.is_kernel &&
	    !check(clone,
	           rdt_commit_touches(clone->repository, oid, &clone->reading->knowledge.paths)))
		return;
	struct rdt_heap *heap = rdt_heap_child(clone->scratch);
	struct rdt_fix_entry entry = { .commit = digits,
		                       .subject = rdt_strdup(heap, rdt_str_trim(subject)) };

	if (rdt_read_quote(heap, clone->reading, message, &entry.quote)) {
		rdt_fix_index_add(clone->heap, &clone->index, entry, &trailers);
		rdt_map_put(&clone->entries, RDT_BYTES(original), clone);
	}
	rdt_heap_free(heap);
}

/* Queues its parents. The raw object is read, which is much quicker than a parsed commit. */
static void read_commit(struct clone *clone, const git_oid *id, const char *digits, bool is_new)
{
	size_t parents = 0;
	struct rdt_str line;

	check(clone, rdt_git.git_odb_read(&clone->object, clone->objects, id));
	struct rdt_str text = { rdt_git.git_odb_object_data(clone->object),
		                rdt_git.git_odb_object_size(clone->object) };

	while (rdt_next_line(&text, &line) && line.len) {
		if (!rdt_str_take(&line, "parent ") || line.len != RDT_ID_DIGITS)
			continue;
		git_oid parent = id_of(clone, line.ptr);

		rdt_vec_push(clone->scratch, &clone->pending, parent);
		parents++;
	}
	if (is_new && parents < 2)
		read_message(clone, id, digits, text);
	rdt_git.git_odb_object_free(clone->object);
	clone->object = NULL;
}

/* Gives `release` to the tip and its ancestors, except those that an earlier release has. */
static void walk(struct clone *clone, const char *tip, uint32_t release)
{
	struct rdt_history *history = &clone->index.history;
	git_oid first = id_of(clone, tip);

	rdt_vec_push(clone->scratch, &clone->pending, first);
	while (clone->pending.count) {
		git_oid oid = clone->pending.at[--clone->pending.count];
		char digits[RDT_ID_DIGITS + 1];
		uint64_t id = rdt_short_id(
			rdt_str_of(rdt_git.git_oid_tostr(digits, sizeof(digits), &oid)));
		struct rdt_commit *known = find_commit(clone, id);

		if (known) {
			bool is_done = known->release <= release && known->mark != STALE;

			known->mark = UNMARKED;
			if (is_done)
				continue;
			known->release = release;
		} else {
			rdt_vec_push(clone->heap, &history->commits,
			             (struct rdt_commit){ id, release, UNMARKED });
			*slot_of(clone, id) = (uint32_t)history->commits.count;
		}
		read_commit(clone, &oid, digits, !known);
	}
}

static void walk_unreleased(struct clone *clone, const struct rdt_fix_inputs *refs)
{
	rdt_vec_each(ref, refs)
		walk(clone, ref->state, RDT_UNRELEASED);
}

/* After a branch was rebased or deleted. An entry counts only while its commit is known. */
static void forget_unreachable(struct clone *clone, const struct rdt_fix_inputs *refs)
{
	struct rdt_history *history = &clone->index.history;
	bool lost_tip = false;
	size_t kept = 0;

	rdt_vec_each(commit, &history->commits)
		lost_tip |= commit->mark == OLD_TIP;
	if (!lost_tip)
		return;
	rdt_vec_each(commit, &history->commits)
		commit->mark = commit->release == RDT_UNRELEASED ? STALE : UNMARKED;
	walk_unreleased(clone, refs);
	rdt_vec_each(commit, &history->commits)
		if (commit->mark != STALE)
			history->commits.at[kept++] = *commit;
	history->commits.count = kept;
}

static void update(struct clone *clone, const struct rdt_fix_inputs *refs)
{
	struct rdt_fix_index *index = &clone->index;
	bool of_kernel = is_kernel(clone, refs);
	struct rdt_releases releases = list_releases(clone->heap, refs, of_kernel);

	if (of_kernel != index->history.is_kernel || !renumber(clone, refs, &releases))
		*index = (struct rdt_fix_index){ .history.is_kernel = of_kernel };
	index->history.releases = releases;
	rdt_vec_each(entry, &index->entries) {
		uint64_t id = rdt_short_id(rdt_str_of(entry->commit));

		rdt_map_put(&clone->entries, RDT_BYTES(id), clone);
	}
	rdt_vec_each(ref, &index->inputs) {
		struct rdt_commit *tip = find_commit(clone, rdt_short_id(rdt_str_of(ref->state)));

		if (tip && tip->release == RDT_UNRELEASED)
			tip->mark = OLD_TIP;
	}
	for (uint32_t i = 0; i < releases.count; i++)
		walk(clone, tag_of(refs, &releases.at[i])->state, i);
	walk_unreleased(clone, refs);
	forget_unreachable(clone, refs);
	rdt_history_sort(&index->history);
	index->inputs = *refs;
}

struct rdt_fix_index rdt_index_clone(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                                     const char *path)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct clone *clone = RDT_NEW(scratch, struct clone);
	struct rdt_fix_index *index = &clone->index;

	*clone = (struct clone){ .heap = heap,
		                 .scratch = scratch,
		                 .reading = reading,
		                 .path = path,
		                 .entries.heap = scratch };
	open_clone(clone);

	struct rdt_fix_inputs refs = list_refs(clone);

	*index = rdt_fix_index_load(heap, reading, path);
	index->history.releases = list_releases(heap, &index->inputs, index->history.is_kernel);
	if (!rdt_same_fix_inputs(&refs, &index->inputs)) {
		update(clone, &refs);
		rdt_fix_index_save(heap, reading, path, index);
	}
	struct rdt_fix_index done = *index;

	rdt_heap_free(scratch);
	return done;
}
#endif
