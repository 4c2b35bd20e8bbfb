/* Adds a database's sources, boots, tests and notes, unless they are there already. */
#include "analysis/saved/saved.h"
#include "db/read/results.h"
#include "triage/unexplained.h"

#include <errno.h>
#include <inttypes.h>

struct reading {
	struct rdt_saved_file file;
	const char *path, *host;
	/* On the analysis's heap, as it keeps the new ones. */
	struct rdt_source_rows sources;
	struct rdt_boot_rows boots;
	struct rdt_map hosts; /* their names in the analysis, by their names in the file */
};

static void check_ids(const struct reading *reading)
{
	bool valid = true;

	rdt_vec_each(source, &reading->sources)
		valid &= source->id == source - reading->sources.at + 1;
	rdt_vec_each(boot, &reading->boots)
		valid &= boot->scope.id == boot - reading->boots.at + 1 &&
		         boot->scope.first_source &&
		         boot->scope.first_source <= boot->scope.last_source &&
		         boot->scope.last_source <= reading->sources.count;
	if (!valid)
		rdt_raise(reading->file.heap, -EINVAL,
		          "%s is damaged: its sources and boots do not fit together",
		          reading->path);
}

/* Whether this is the first time that the key is seen. */
static bool is_new(const struct reading *reading, const char *key)
{
	struct rdt_saved *saved = reading->file.saved;
	bool known = rdt_map_get(&saved->seen, rdt_str_of(key));

	rdt_map_put(&saved->seen, rdt_str_of(key), saved);
	return !known;
}

/* Identifies the content of a range of sources. A log saved while it was followed has no digest. */
static const char *content_key(const struct reading *reading, size_t first_id, size_t last_id)
{
	struct rdt_buf key = { .heap = reading->file.heap };

	for (size_t id = first_id; id <= last_id; id++) {
		const struct rdt_source *source = &reading->sources.at[id - 1];

		rdt_buf_printf(&key, " %s %" PRIu64,
		               source->digest[0] ? source->digest : source->path, source->lines);
	}
	return rdt_buf_cstr(&key);
}

/* Equal host names must be one pointer, as they are for the hosts of logs. */
static const char *intern_host(const struct reading *reading, const char *name)
{
	struct rdt_saved *saved = reading->file.saved;

	if (!name)
		return NULL;
	struct rdt_str key = rdt_str_of(rdt_format(reading->file.heap, "host %s", name));

	if (!rdt_map_get(&saved->seen, key))
		rdt_map_put(&saved->seen, key, rdt_text_copy(saved->heap, name));
	return rdt_map_get(&saved->seen, key);
}

/* What a host of this file is called in the analysis. */
static const char *host_of(const struct reading *reading, const char *name)
{
	const char *renamed = rdt_map_get(&reading->hosts, rdt_str_of(name));

	return renamed ? renamed : intern_host(reading, name ? name : reading->host);
}

/* Every redacted run has a host-1. The first keeps the name, and the others get a suffix. */
static void name_host(struct reading *reading, struct rdt_scope *scope)
{
	struct rdt_map *seen = &reading->file.saved->seen;
	struct rdt_heap *heap = reading->file.heap;
	const char *name = scope->host;

	if (!name) {
		scope->host = intern_host(reading, reading->host);
		return;
	}
	struct rdt_str key = rdt_str_of(rdt_format(heap, "redaction %s", name));

	if (!rdt_map_get(seen, key))
		rdt_map_put(seen, key, &scope->redaction);
	if (*(const int64_t *)rdt_map_get(seen, key) != scope->redaction)
		scope->host =
			rdt_format(heap, "%s-%08" PRIx32, name, (uint32_t)(scope->redaction >> 16));
	scope->host = intern_host(reading, scope->host);
	rdt_map_put(&reading->hosts, rdt_str_of(name), (void *)scope->host);
}

/* Adds the new boots. They keep the file's source ids until link_scopes(). */
static void add_scopes(struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_heap *heap = reading->file.heap;
	uint32_t *ids = rdt_alloc(heap, reading->boots.count * sizeof(*ids));
	/* The same logs, redacted again, get the same stand-ins, so they identify a redaction. */
	uint64_t logs = rdt_hash(RDT_HASH_START,
	                         rdt_str_of(content_key(reading, 1, reading->sources.count)));

	reading->file.scopes = (struct rdt_renumbering){ ids, reading->boots.count };
	rdt_vec_each(boot, &reading->boots) {
		struct rdt_scope *scope = &boot->scope;

		if (scope->redacted && !scope->redaction)
			scope->redaction = (int64_t)(logs >> 1 | 1);
		name_host(reading, scope);
		if (!is_new(reading, rdt_format(heap, "boot %" PRIu32 " %d %s%s", scope->boot,
		                                scope->trace, scope->host ? scope->host : "",
		                                content_key(reading, scope->first_source,
		                                            scope->last_source))))
			continue;
		rdt_vec_push(saved->heap, saved->scopes, scope);
		scope->id = ids[boot - reading->boots.at] = (uint32_t)saved->scopes->count;
	}
}

/* Adds the sources of the new boots, and the new ones with no boot. False if there are none. */
static bool add_sources(struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_heap *heap = reading->file.heap;
	uint32_t *ids = rdt_alloc(heap, reading->sources.count * sizeof(*ids));
	bool *in_boot = rdt_alloc(heap, reading->sources.count + 1);
	bool *in_new_boot = rdt_alloc(heap, reading->sources.count + 1);
	size_t before = saved->sources->count;

	reading->file.sources = (struct rdt_renumbering){ ids, reading->sources.count };
	rdt_vec_each(boot, &reading->boots) {
		for (size_t id = boot->scope.first_source; id <= boot->scope.last_source; id++) {
			in_boot[id] = true;
			in_new_boot[id] |= reading->file.scopes.to[boot - reading->boots.at] != 0;
		}
	}
	rdt_vec_each(source, &reading->sources) {
		uint32_t id = source->id;

		if (in_boot[id] ? !in_new_boot[id]
		                : !is_new(reading, rdt_format(heap, "source %s%s", source->path,
		                                              content_key(reading, id, id))))
			continue;
		rdt_vec_push(saved->heap, saved->sources, source);
		source->id = ids[id - 1] = (uint32_t)saved->sources->count;
	}
	return saved->sources->count > before;
}

static void link_scopes(const struct reading *reading)
{
	const struct rdt_saved_file *file = &reading->file;

	rdt_vec_each(boot, &reading->boots) {
		uint32_t partner = rdt_renumber(file->scopes, boot->partner_id);

		boot->scope.first_source = rdt_renumber(file->sources, boot->scope.first_source);
		boot->scope.last_source = rdt_renumber(file->sources, boot->scope.last_source);
		boot->scope.partner = partner ? file->saved->scopes->at[partner - 1] : NULL;
	}
}

static void add_tests(const struct reading *reading)
{
	const struct rdt_saved_file *file = &reading->file;
	struct rdt_test_rows rows = rdt_read_tests(file->heap, file->model);

	rdt_vec_each(row, &rows) {
		row->at.source = rdt_renumber(file->sources, row->at.source);
		if (!row->at.source)
			continue;
		struct rdt_test *test =
			rdt_tests_get(file->saved->tests, host_of(reading, row->host),
		                      rdt_str_of(row->name), &row->at);

		test->runs += row->runs;
		rdt_tests_set_outcome(file->saved->tests, test, &row->outcome);
		/* The mask keeps a damaged file from overflowing the sum. */
		if (row->duration_us > 0)
			test->duration_us += row->duration_us & (INT64_MAX >> 15);
	}
}

static void add_summary(const struct rdt_saved_file *file)
{
	struct rdt_saved *saved = file->saved;
	struct rdt_names notes = rdt_read_notes(file->heap, file->model);
	struct rdt_unexplained_rows rows = rdt_read_unexplained(file->heap, file->model);

	rdt_vec_each(note, &notes)
		RDT_NOTE(saved->notes, RDT_NOTE_TEXT, .name = *note);
	saved->result->events += rdt_read_analysis(file->heap, file->model).events;
	rdt_vec_each(row, &rows) {
		uint32_t scope_id = rdt_renumber(file->scopes, row->scope_id);
		struct rdt_place *at = &row->unexplained.line.at;

		at->source = rdt_renumber(file->sources, at->source);
		if (!scope_id || !at->source)
			continue;
		row->unexplained.scope = saved->scopes->at[scope_id - 1];
		rdt_unexplained_add(saved->unexplained, row->unexplained);
	}
}

static void add_unread(const struct reading *reading)
{
	struct rdt_unread_rows rows = rdt_read_unread(reading->file.heap, reading->file.model);

	rdt_vec_each(row, &rows) {
		row->path = rdt_str_of(row->path).ptr;
		row->why = rdt_str_of(row->why).ptr;
		if (is_new(reading, rdt_format(reading->file.heap, "unread %s", row->path)))
			rdt_note_unread(reading->file.saved->notes, *row);
	}
}

static void add_file(struct rdt_saved *saved, struct rdt_copier *copier, const char *path,
                     const char *host)
{
	struct rdt_heap *heap = rdt_heap_child(saved->heap);
	struct rdt_model *model = rdt_model_open(heap, path);
	struct reading reading = { .file = { .saved = saved, .heap = heap, .model = model },
		                   .path = path,
		                   .host = host,
		                   .sources = rdt_read_sources(saved->heap, model),
		                   .boots = rdt_read_boots(saved->heap, model),
		                   .hosts.heap = heap };
	struct rdt_saved_file *file = &reading.file;

	check_ids(&reading);
	add_scopes(&reading);
	if (add_sources(&reading)) {
		link_scopes(&reading);
		add_tests(&reading);
		add_summary(file);
		file->endpoint_offset = rdt_copier_add(copier, model, file->sources, file->scopes);
		file->attempt_offset = rdt_copier_attempt_offset(copier);
		rdt_saved_add_findings(file);
	}
	add_unread(&reading);
	rdt_heap_free(heap);
}

void rdt_saved_add(struct rdt_saved *saved, const struct rdt_names *paths, const char *host,
                   bool name_hosts)
{
	const char **hosts = name_hosts && !host ? rdt_saved_name_hosts(saved->heap, paths) : NULL;
	struct rdt_copier *copier = rdt_copier_new(saved->result->model);

	saved->first_scope = saved->scopes->count;
	for (size_t i = 0; i < paths->count; i++)
		if (!hosts || hosts[i] != rdt_saved_repeat)
			add_file(saved, copier, paths->at[i], hosts ? hosts[i] : host);
	if (rdt_scopes_mix_stand_ins(saved->scopes))
		RDT_NOTE(saved->notes, RDT_NOTE_REDACTED_APART);
}
