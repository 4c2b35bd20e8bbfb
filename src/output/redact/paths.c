/*
 * Redacts hosts' names and paths. Error messages and the notes in a database are only text, so the
 * paths in a sentence have to be found by their look.
 */
#include "output/redact/redactor.h"

#include "core/log_names.h"

typedef void part_redaction(struct rdt_redactor *redactor, struct rdt_buf *out,
                            struct rdt_pos part);

/* Each part gets a position that ends with the part, but can look back over all the text. */
static void each_part(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text,
                      part_redaction *redact)
{
	for (struct rdt_pos rest = rdt_pos_of(text); rest.at < rest.end;) {
		const char *slash = memchr(rest.at, '/', (size_t)(rest.end - rest.at));
		struct rdt_pos part = { rest.start, rest.at, slash ? slash : rest.end };

		if (part.at < part.end)
			redact(redactor, out, part);
		rest.at = slash ? slash + 1 : rest.end;
		rdt_keep(out, part.end, rest.at);
	}
}

/* NULL unless all that is left of the text is an address. */
static struct rdt_alias *whole_address(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_hit hit = rdt_find_address(redactor, pos);

	return pos.at + hit.len == pos.end ? hit.alias : NULL;
}

static void redact_host_part(struct rdt_redactor *redactor, struct rdt_buf *out,
                             struct rdt_pos part)
{
	struct rdt_str name = rdt_between(part.at, part.end);
	struct rdt_alias *address = whole_address(redactor, part);

	rdt_alias_put(redactor, out, address ? address : rdt_alias_certain_host(redactor, name));
}

/* Files that only their folders tell apart give a host such as run1/node2. */
void rdt_redact_host(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str host)
{
	/* The reader's name for all the hosts past its limit. */
	if (rdt_str_is(host, "(others)")) {
		redactor->hosts_overflowed = true;
		rdt_keep(out, host.ptr, host.ptr + host.len);
	} else {
		each_part(redactor, out, host, redact_host_part);
	}
}

/* NULL for a name that identifies nothing. Any other may be a host's, although no line says so. */
static struct rdt_alias *file_alias(struct rdt_redactor *redactor, struct rdt_pos pos,
                                    struct rdt_str name)
{
	struct rdt_alias *alias = rdt_alias_known(redactor, name);

	pos.end = pos.at + name.len;
	rdt_alias_reserve(redactor, pos);
	if (alias || (alias = whole_address(redactor, pos)))
		return alias;
	if (rdt_pos_after(pos, "/home/|/users/|/homes/"))
		return rdt_alias_named(redactor, RDT_ALIAS_USER, name);
	redactor->author = RDT_BY_LOG;
	struct rdt_hit hit = rdt_is_alnum(*pos.at) ? rdt_find_name(redactor, pos) : RDT_NO_HIT;

	if (hit.len == name.len)
		return hit.alias;
	if (rdt_is_ambiguous(redactor, name) && name.len < 7)
		return NULL;
	if (rdt_map_get(&redactor->words, rdt_alias_key(redactor, name)))
		return NULL;
	return rdt_alias_in(&redactor->files, RDT_ALIAS_NAME, rdt_alias_key(redactor, name));
}

static void redact_path_part(struct rdt_redactor *redactor, struct rdt_buf *out,
                             struct rdt_pos part)
{
	struct rdt_str whole = rdt_between(part.at, part.end), name = whole;
	char *copy = rdt_strdup(redactor->heap, whole);
	struct rdt_str stem = rdt_log_name_of(copy).stem;

	if (stem.ptr == copy && stem.len && !whole_address(redactor, part) &&
	    !rdt_alias_known(redactor, whole))
		name.len = stem.len;
	rdt_free(copy);
	struct rdt_alias *alias = file_alias(redactor, part, name);

	if (alias)
		rdt_alias_put(redactor, out, alias);
	rdt_keep(out, alias ? part.at + name.len : part.at, part.end);
}

void rdt_redact_path(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str path)
{
	each_part(redactor, out, path, redact_path_part);
}

/* The length of the longest learnt path that stands at the position. */
static size_t known_path_at(const struct rdt_redactor *redactor, struct rdt_pos pos)
{
	size_t longest = 0;

	rdt_vec_each(path, &redactor->paths) {
		size_t len = **path == *pos.at ? strlen(*path) : 0;

		if (len > longest && len <= (size_t)(pos.end - pos.at) &&
		    !memcmp(pos.at, *path, len) && !rdt_is_alnum(rdt_pos_char(pos, (ptrdiff_t)len)))
			longest = len;
	}
	return longest;
}

/* Such as node7.bin, but no rule's id, setting or domain name. */
static bool is_file_name(struct rdt_redactor *redactor, struct rdt_str word)
{
	const char *dot = memrchr(word.ptr, '.', word.len);

	if (!dot || dot == word.ptr || dot == word.ptr + word.len - 1 || !rdt_is_alpha(dot[1]) ||
	    rdt_is_ambiguous(redactor, word))
		return false;
	char *copy = rdt_strdup(redactor->heap, word);
	bool is_rule = rdt_ruleset_find(redactor->rules, copy);

	rdt_free(copy);
	return !is_rule;
}

/* The whole of an item of a list, as in "skipped 2 files: node7, README". */
static bool is_listed(struct rdt_redactor *redactor, struct rdt_pos pos, struct rdt_str word)
{
	struct rdt_pos after = rdt_pos_plus(pos, word.len);

	return rdt_pos_after(pos, ": |, ") && rdt_pos_before(after, ",|.|;| (| and ") &&
	       !rdt_is_ambiguous(redactor, word);
}

/* An archive's member comes after a colon, and so does the number of a line. */
static bool ends_path(struct rdt_pos pos)
{
	char c = rdt_pos_char(pos, 0), next = rdt_pos_char(pos, 1);
	size_t digits = c == ':' ? rdt_digits_at(rdt_pos_plus(pos, 1), 10) : 0;

	if (digits)
		next = rdt_pos_char(pos, (ptrdiff_t)digits + 1);
	return !c || c == ' ' || (c == ':' && strchr(digits ? " :,)" : " ", next));
}

/* The length of the path that begins here. That of a skipped file has not been learnt. */
static size_t path_at(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	if (pos.at > pos.start && !strchr(" ('\"", pos.at[-1]))
		return 0;
	size_t known = known_path_at(redactor, pos);
	struct rdt_str word = { pos.at, known };

	if (strchr(" ('\"", *pos.at))
		return known;
	while (!ends_path(rdt_pos_plus(pos, word.len)))
		word.len++;
	while (word.len > known && strchr(".,;)'\"", word.ptr[word.len - 1]))
		word.len--;
	return memchr(word.ptr, '/', word.len) || is_file_name(redactor, word) ||
	                       is_listed(redactor, pos, word)
	               ? word.len
	               : known;
}

void rdt_redact_note(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str note)
{
	const char *done = note.ptr;

	for (struct rdt_pos pos = rdt_pos_of(note); pos.at < pos.end;) {
		size_t len = path_at(redactor, pos);

		if (!len) {
			pos.at++;
			continue;
		}
		rdt_redact_walk(redactor, out, rdt_between(done, pos.at), RDT_BY_PROGRAM);
		rdt_redact_path(redactor, out, (struct rdt_str){ pos.at, len });
		done = pos.at += len;
	}
	rdt_redact_walk(redactor, out, rdt_str_skip(note, (size_t)(done - note.ptr)),
	                RDT_BY_PROGRAM);
}

void rdt_redactor_learn_host(struct rdt_redactor *redactor, const char *host)
{
	rdt_redact_host(redactor, NULL, rdt_str_of(host));
}

/* The part of a path that would name the host if the log were read beside others. */
static struct rdt_str host_part(const char *path)
{
	struct rdt_log_name name = rdt_log_name_of(path);
	const char *slash = strrchr(path, '/');

	if (name.kind == RDT_LOG_OTHER || !slash)
		return name.stem;
	struct rdt_str folder = rdt_machine_folder(rdt_between(path, slash + 1));

	folder.len -= folder.len > 0;
	slash = memrchr(folder.ptr, '/', folder.len);
	return slash ? rdt_str_skip(folder, (size_t)(slash + 1 - folder.ptr)) : folder;
}

void rdt_redactor_learn_path(struct rdt_redactor *redactor, const char *path)
{
	struct rdt_str whole = rdt_str_of(path);

	if (!whole.len || !rdt_map_add(&redactor->known_paths, whole))
		return;
	rdt_vec_push(redactor->heap, &redactor->paths, rdt_strdup(redactor->heap, whole));
	rdt_redact_path(redactor, NULL, whole);
	struct rdt_str name = host_part(path);

	if (!rdt_is_ambiguous(redactor, name) &&
	    rdt_map_get(&redactor->files, rdt_alias_key(redactor, name)))
		rdt_alias_named(redactor, RDT_ALIAS_NAME, name)->certain = true;
}

void rdt_redactor_learn_inputs(struct rdt_redactor *redactor, const struct rdt_result *result)
{
	rdt_vec_each(scope, result->scopes)
		rdt_redactor_learn_host(redactor, (*scope)->host);
	rdt_vec_each(file, &result->notes->unread)
		rdt_redactor_learn_host(redactor, file->host);
	rdt_vec_each(source, result->sources)
		rdt_redactor_learn_path(redactor, (*source)->path);
	rdt_vec_each(file, &result->notes->unread)
		rdt_redactor_learn_path(redactor, file->path);
}
