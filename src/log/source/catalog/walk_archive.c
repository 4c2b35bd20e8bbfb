/* Goes through the members of the archives in one file. */
#include "log/source/catalog/catalog.h"
#include "log/source/catalog/results.h"

/* Enough of a member to tell what it is, even if it is one block of bzip2. */
#define SAMPLE_BYTES ((size_t)1 << 20)
#define MAX_NAME_BYTES 1024
#define LOG_FOLDER "var/log/"

struct link {
	const char *name, *target;
	size_t archive;
};

struct walk {
	struct rdt_catalog *catalog;
	struct rdt_map names; /* of the members so far, to the number of the archive of each */
	RDT_VEC(struct link) links;
	size_t texts;
	size_t last_archive; /* as the unpacker counts them */
	size_t *archive;     /* counts also those that `tar -A` made one, whose names repeat */
	bool several_machines;
};

static void next_archive(struct walk *walk)
{
	size_t number = *walk->archive + 1;

	walk->archive = RDT_NEW(walk->catalog->heap, size_t);
	*walk->archive = number;
}

/* Archives that have a file's name or a var/log in common are from different machines. */
static void place_member(struct walk *walk, const struct rdt_member *member, const char *name)
{
	struct rdt_str key = rdt_str_of(name);
	ptrdiff_t logs_at = rdt_path_find(key, (const char *const[]){ LOG_FOLDER, NULL });

	if (member->is_folder && key.len && key.ptr[key.len - 1] == '/')
		key.len--;
	const size_t *earlier = member->is_folder ? NULL : rdt_map_get(&walk->names, key);

	if (member->archive != walk->last_archive || (earlier && earlier == walk->archive))
		next_archive(walk);
	walk->last_archive = member->archive;
	walk->several_machines |= earlier != NULL;
	rdt_map_put(&walk->names, key, walk->archive);
	if (logs_at < 0)
		return;
	key = (struct rdt_str){ name, (size_t)logs_at + strlen(LOG_FOLDER) };
	earlier = rdt_map_get(&walk->names, key);
	walk->several_machines |= earlier && earlier != walk->archive;
	rdt_map_put(&walk->names, key, walk->archive);
}

static struct rdt_input *visit_file(struct rdt_catalog *catalog, struct rdt_heap *scratch,
                                    const struct rdt_member *member, const char *name)
{
	struct rdt_buf copy = { .heap = catalog->heap };
	size_t room_bytes = *catalog->room_bytes;
	bool may_fit = member->bytes <= room_bytes && room_bytes > SAMPLE_BYTES;

	/* Just the room that it needs, where the size is known. */
	if (may_fit && member->bytes)
		rdt_buf_reserve(&copy, (size_t)member->bytes);
	bool whole = rdt_stream_copy(member->content, &copy, may_fit ? room_bytes : SAMPLE_BYTES);
	const char *damage = member->content->damage;

	if (!copy.len) {
		rdt_buf_free(&copy);
		return *damage ? rdt_catalog_add_unread(catalog, name, damage)
		               : rdt_catalog_add_empty(catalog, name);
	}
	struct rdt_stream *sample =
		rdt_stream_of_bytes(scratch, catalog->context, rdt_buf_str(&copy));
	struct rdt_input *input = rdt_catalog_consider(
		catalog, name, rdt_unpack(scratch, sample, member->layers), whole);

	if (input) {
		input->member = member->index;
		input->layers = member->layers;
		input->bytes = whole ? copy.len : member->bytes;
		input->damage = *damage ? rdt_text_copy(catalog->heap, damage) : NULL;
	}
	if (input && !input->unread && whole && copy.len <= room_bytes) {
		input->held = rdt_buf_str(&copy);
		*catalog->room_bytes -= copy.len;
	} else {
		rdt_buf_free(&copy);
	}
	return input;
}

static const char *without_dot(const char *name)
{
	while (rdt_str_starts(rdt_str_of(name), "./"))
		name += 2;
	return name;
}

static void visit_member(struct walk *walk, struct rdt_heap *scratch,
                         const struct rdt_member *member)
{
	struct rdt_catalog *catalog = walk->catalog;
	struct rdt_heap *heap = catalog->heap;
	const char *name = member->archive ? rdt_format(scratch, "%.*s", MAX_NAME_BYTES,
	                                                without_dot(member->name))
	                                   : rdt_format(scratch, "(text%zu)", ++walk->texts);

	rdt_catalog_count(catalog);
	if (member->archive)
		place_member(walk, member, name);
	if (member->is_folder)
		return;
	rdt_catalog_notice_sosreport(catalog, name);
	catalog->archive = member->archive ? *walk->archive : 0;
	if (member->target && rdt_catalog_take_link(catalog, name, member->target))
		return;
	if (rdt_catalog_rules_out(catalog, name) || (!member->is_file && !member->target)) {
		rdt_skipped_add(&catalog->skipped, name);
	} else if (member->target) {
		rdt_vec_push(
			heap, &walk->links,
			(struct link){ rdt_text_copy(heap, name),
		                       rdt_format(heap, "%.*s", MAX_NAME_BYTES, member->target),
		                       *walk->archive });
	} else {
		struct rdt_input *input = visit_file(catalog, scratch, member, name);

		/* It may be a login's banner as well as a log. */
		if (input && !member->archive && !input->is_kernel_log)
			input->name.class = RDT_NAME_DOCUMENT;
	}
}

/* Follows `target` from `folder`, by the names alone. */
static bool is_member(const struct walk *walk, struct rdt_buf *path, struct rdt_str folder,
                      const char *target)
{
	path->len = 0;
	rdt_buf_add(path, folder);
	while (*target) {
		struct rdt_str part = { target, strcspn(target, "/") };

		target += part.len + (target[part.len] == '/');
		if (rdt_str_is(part, "..")) {
			if (!path->len)
				return false;
			for (path->len--; path->len && path->ptr[path->len - 1] != '/';)
				path->len--;
		} else if (part.len && !rdt_str_is(part, ".")) {
			rdt_buf_add(path, part);
			rdt_buf_putc(path, '/');
		}
	}
	return path->len && rdt_map_get(&walk->names, (struct rdt_str){ path->ptr, path->len - 1 });
}

/* Any folder above an absolute link may stand for the root. */
static bool leads_to_member(const struct walk *walk, struct rdt_buf *path, const struct link *link)
{
	const char *name = link->name;
	struct rdt_str folder = rdt_path_folder(name);

	if (*link->target != '/')
		return is_member(walk, path, folder, link->target);
	for (size_t len = 0; len <= folder.len; len++)
		if ((!len || name[len - 1] == '/') &&
		    is_member(walk, path, (struct rdt_str){ name, len }, link->target))
			return true;
	return false;
}

/* tar stores a link and not the log behind it, unless it is told to. */
static void visit_links(struct walk *walk)
{
	struct rdt_catalog *catalog = walk->catalog;
	struct rdt_buf path = { .heap = catalog->heap };

	rdt_vec_each(link, &walk->links) {
		if (leads_to_member(walk, &path, link))
			continue;
		catalog->archive = link->archive;
		if (!rdt_log_name_of(link->name).log_like ||
		    rdt_catalog_in_sosreport(catalog, link->name))
			rdt_skipped_add(&catalog->skipped, link->name);
		else
			(void)rdt_catalog_add_unread(
				catalog, link->name,
				"it is a link to a file that the archive lacks");
	}
}

/* Puts the members of each archive in a folder of its own. */
static void separate_machines(struct rdt_catalog *catalog)
{
	rdt_vec_each(input, &catalog->logs) {
		if (!input->archive)
			continue;
		const char *path = rdt_format(catalog->heap, "%sarchive%zu/%s", catalog->top,
		                              input->archive, input->folder.ptr);
		size_t added = strlen(path) - strlen(input->path);

		input->path = path;
		input->folder =
			(struct rdt_str){ path + strlen(catalog->top), input->folder.len + added };
		input->sosreport_bytes += added;
	}
	rdt_vec_each(file, &catalog->results_files)
		if (file->archive)
			file->path = rdt_format(catalog->heap, "archive%zu/%s", file->archive,
			                        file->path);
	catalog->hostname = NULL;
}

void rdt_catalog_archive(struct rdt_catalog *catalog, struct rdt_unpacker *unpacker)
{
	struct walk walk = { .catalog = catalog,

		             .archive = RDT_NEW(catalog->heap, size_t),
		             .names.heap = catalog->heap };
	const struct rdt_member *member;

	catalog->top = rdt_format(catalog->heap, "%s:", catalog->path);
	while ((member = rdt_unpack_next(unpacker))) {
		struct rdt_heap *scratch = rdt_heap_child(catalog->heap);

		visit_member(&walk, scratch, member);
		rdt_heap_free(scratch);
	}
	visit_links(&walk);
	rdt_catalog_finish(catalog);
	if (walk.several_machines)
		separate_machines(catalog);
	rdt_results_finish(catalog);
}
