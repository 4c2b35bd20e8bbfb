/* Goes through the members of the archives in one file. */
#include "log/source/listing.h"

/* Enough of a member to tell what it is, even if it is one block of bzip2. */
#define SAMPLE_BYTES ((size_t)1 << 20)
#define MAX_NAME_BYTES 1024
#define LOG_FOLDER "var/log/"

struct link {
	const char *path, *target;
	size_t archive;
};

struct listing {
	struct rdt_survey *survey;
	size_t name_at;       /* in a member's path */
	struct rdt_map names; /* of the members so far, to the number of the archive of each */
	RDT_VEC(struct link) links;
	size_t texts;
	size_t last_archive; /* as the unpacker counts them */
	size_t *archive;     /* counts also those that `tar -A` made one, whose names repeat */
	bool several_machines;
};

static void next_archive(struct listing *listing)
{
	size_t number = *listing->archive + 1;

	listing->archive = RDT_NEW(listing->survey->heap, size_t);
	*listing->archive = number;
}

/* Archives that have a file's name or a var/log in common are from different machines. */
static void place_member(struct listing *listing, const struct rdt_member *member, const char *name)
{
	struct rdt_str key = rdt_str_of(name);
	ptrdiff_t logs_at = rdt_path_find(key, (const char *const[]){ LOG_FOLDER, NULL });

	if (member->is_folder && key.len && key.ptr[key.len - 1] == '/')
		key.len--;
	const size_t *earlier = member->is_folder ? NULL : rdt_map_get(&listing->names, key);

	if (member->archive != listing->last_archive || (earlier && earlier == listing->archive))
		next_archive(listing);
	listing->last_archive = member->archive;
	listing->several_machines |= earlier != NULL;
	rdt_map_put(&listing->names, key, listing->archive);
	if (logs_at < 0)
		return;
	key = (struct rdt_str){ name, (size_t)logs_at + strlen(LOG_FOLDER) };
	earlier = rdt_map_get(&listing->names, key);
	listing->several_machines |= earlier && earlier != listing->archive;
	rdt_map_put(&listing->names, key, listing->archive);
}

static struct rdt_input *visit_file(struct rdt_survey *survey, struct rdt_heap *scratch,
                                    const struct rdt_member *member, const char *path,
                                    const char *name)
{
	struct rdt_buf copy = { .heap = survey->heap };
	size_t room_bytes = *survey->room_bytes;
	bool may_fit = member->bytes <= room_bytes && room_bytes > SAMPLE_BYTES;

	/* Just the room that it needs, where the size is known. */
	if (may_fit && member->bytes)
		rdt_buf_reserve(&copy, (size_t)member->bytes);
	bool whole = rdt_stream_copy(member->content, &copy, may_fit ? room_bytes : SAMPLE_BYTES);
	const char *damage = member->content->damage;

	if (!copy.len) {
		rdt_buf_free(&copy);
		return *damage ? rdt_survey_add_unread(survey, path, name, damage)
		               : rdt_survey_add_empty(survey, path, name);
	}
	struct rdt_stream *sample =
		rdt_stream_of_bytes(scratch, survey->context, rdt_buf_str(&copy));
	struct rdt_input *input = rdt_survey_consider(
		survey, path, name, rdt_unpack(scratch, sample, member->layers), whole);

	if (input) {
		input->member = member->index;
		input->layers = member->layers;
		input->bytes = whole ? copy.len : member->bytes;
		input->damage = *damage ? rdt_strdup(survey->heap, rdt_str_of(damage)) : NULL;
	}
	if (input && !input->unread && whole && copy.len <= room_bytes) {
		input->held = rdt_buf_str(&copy);
		*survey->room_bytes -= copy.len;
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

static void visit_member(struct listing *listing, struct rdt_heap *scratch,
                         const struct rdt_member *member)
{
	struct rdt_survey *survey = listing->survey;
	struct rdt_heap *heap = survey->heap;
	const char *path = member->archive ? rdt_format(scratch, "%s:%.*s", survey->path,
	                                                MAX_NAME_BYTES, without_dot(member->name))
	                                   : rdt_format(scratch, "%s:(text%zu)", survey->path,
	                                                ++listing->texts);
	const char *name = path + listing->name_at;

	rdt_survey_count(survey);
	if (member->archive)
		place_member(listing, member, name);
	if (member->is_folder)
		return;
	rdt_survey_notice_sosreport(survey, name);
	if (rdt_survey_rules_out(survey, name) || (!member->is_file && !member->target)) {
		rdt_skipped_add(&survey->skipped, name);
	} else if (member->target) {
		rdt_vec_push(
			heap, &listing->links,
			(struct link){ rdt_strdup(heap, rdt_str_of(path)),
		                       rdt_format(heap, "%.*s", MAX_NAME_BYTES, member->target),
		                       *listing->archive });
	} else {
		struct rdt_input *input = visit_file(survey, scratch, member, path, name);

		if (input && member->archive)
			input->archive = *listing->archive;
		/* It may be a login's banner as well as a log. */
		if (input && !member->archive && !input->is_kernel_log)
			input->name.class = RDT_NAME_DOCUMENT;
	}
}

/* Follows `target` from `folder`, by the names alone. */
static bool is_member(const struct listing *listing, struct rdt_buf *path, struct rdt_str folder,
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
	return path->len &&
	       rdt_map_get(&listing->names, (struct rdt_str){ path->ptr, path->len - 1 });
}

/* Any folder above an absolute link may stand for the root. */
static bool leads_to_member(const struct listing *listing, struct rdt_buf *path,
                            const struct link *link)
{
	const char *name = link->path + listing->name_at;
	struct rdt_str folder = rdt_input_at(name).folder;

	if (*link->target != '/')
		return is_member(listing, path, folder, link->target);
	for (size_t len = 0; len <= folder.len; len++)
		if ((!len || name[len - 1] == '/') &&
		    is_member(listing, path, (struct rdt_str){ name, len }, link->target))
			return true;
	return false;
}

/* tar stores a link and not the log behind it, unless it is told to. */
static void visit_links(struct listing *listing)
{
	struct rdt_survey *survey = listing->survey;
	struct rdt_buf path = { .heap = survey->heap };

	rdt_vec_each(link, &listing->links) {
		const char *name = link->path + listing->name_at;

		if (leads_to_member(listing, &path, link))
			continue;
		if (!rdt_log_name_of(name).log_like || rdt_survey_in_sosreport(survey, name)) {
			rdt_skipped_add(&survey->skipped, name);
			continue;
		}
		struct rdt_input *input = rdt_survey_add_unread(
			survey, link->path, name, "it is a link to a file that the archive lacks");

		if (input)
			input->archive = link->archive;
	}
}

/* Puts the members of each archive in a folder of its own. */
static void part_machines(const struct listing *listing)
{
	struct rdt_survey *survey = listing->survey;

	rdt_vec_each(input, &survey->logs) {
		if (!input->archive)
			continue;
		const char *path = rdt_format(survey->heap, "%s:archive%zu/%s", survey->path,
		                              input->archive, input->folder.ptr);
		size_t added = strlen(path) - strlen(input->path);

		input->path = path;
		input->folder =
			(struct rdt_str){ path + listing->name_at, input->folder.len + added };
		input->sosreport_bytes += added;
	}
	survey->hostname = NULL;
}

void rdt_survey_archive(struct rdt_survey *survey, struct rdt_unpacker *unpacker)
{
	struct listing listing = { .survey = survey,
		                   .name_at = strlen(survey->path) + 1,
		                   .archive = RDT_NEW(survey->heap, size_t),
		                   .names.heap = survey->heap };
	const struct rdt_member *member;

	while ((member = rdt_unpack_next(unpacker))) {
		struct rdt_heap *scratch = rdt_heap_child(survey->heap);

		visit_member(&listing, scratch, member);
		rdt_heap_free(scratch);
	}
	visit_links(&listing);
	rdt_survey_finish(survey);
	if (listing.several_machines)
		part_machines(&listing);
}
