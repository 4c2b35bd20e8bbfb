/* A database's sources, boots, tests and notes, and which of them are repeats. */
#include "analysis/saved/saved.h"
#include "triage/unexplained.h"

#include <errno.h>
#include <inttypes.h>

struct old_source {
	struct rdt_source source;
	bool has_scope, wanted;
};

struct old_scope {
	struct rdt_scope scope;
	int64_t partner_id;
	bool wanted;
};

struct reading {
	struct rdt_saved_file file;
	const char *path, *host;
	RDT_VEC(struct old_source) sources;
	RDT_VEC(struct old_scope) scopes;
	struct rdt_map hosts; /* by their names in the file */
};

static struct rdt_query *rows(const struct reading *reading, const char *sql)
{
	return rdt_query_tables(reading->file.heap, reading->file.model, sql);
}

static void require(const struct reading *reading, bool holds)
{
	if (!holds)
		rdt_raise(reading->file.heap, -EINVAL,
		          "%s is damaged: its sources and boots do not fit together",
		          reading->path);
}

static void read_sources(struct reading *reading)
{
	struct rdt_query *row = rows(
		reading, "SELECT id, ifnull(path, ''), lines, digest, prefixed_lines, lost_lines,"
			 " cut_lines, unread_lines, understood FROM t_sources ORDER BY id");

	while (rdt_query_next(row)) {
		struct old_source old = { .source = { .path = rdt_saved_text(
							      reading->file.saved->heap, row, 1),
			                              .lines = rdt_saved_count(row, 2),
			                              .prefixed_lines = rdt_saved_count(row, 4),
			                              .lost_lines = rdt_saved_count(row, 5),
			                              .cut_lines = rdt_saved_count(row, 6),
			                              .unread_lines = rdt_saved_count(row, 7),
			                              .log_lines = rdt_saved_count(row, 8) } };

		require(reading,
		        old.source.path && rdt_saved_count(row, 0) == reading->sources.count + 1);
		(void)snprintf(old.source.digest, sizeof(old.source.digest), "%.*s",
		               RDT_STR_ARG(rdt_query_value(row, 3).text));
		rdt_vec_push(reading->file.heap, &reading->sources, old);
	}
}

/* Whether this is the first time that the key is seen. */
static bool is_new(struct rdt_saved *saved, struct rdt_buf *key)
{
	bool known = rdt_map_get(&saved->seen, rdt_buf_str(key));

	rdt_map_put(&saved->seen, rdt_buf_str(key), saved);
	return !known;
}

/* A log that was saved while it was followed has no digest. */
static void add_content(struct rdt_buf *key, const struct rdt_source *source)
{
	rdt_buf_printf(key, " %s %" PRIu64, source->digest[0] ? source->digest : source->path,
	               source->lines);
}

static void choose_scope(struct reading *reading, struct old_scope *old)
{
	const struct rdt_scope *scope = &old->scope;
	struct rdt_buf key = { .heap = reading->file.heap };

	require(reading, scope->first_source && scope->first_source <= scope->last_source &&
	                         scope->last_source <= reading->sources.count);
	rdt_buf_printf(&key, "boot %" PRIu32 " %d %s", scope->boot, scope->trace,
	               scope->host ? scope->host : "");
	for (uint32_t id = scope->first_source; id <= scope->last_source; id++)
		add_content(&key, &reading->sources.at[id - 1].source);
	old->wanted = is_new(reading->file.saved, &key);
	for (uint32_t id = scope->first_source; id <= scope->last_source; id++) {
		reading->sources.at[id - 1].has_scope = true;
		reading->sources.at[id - 1].wanted |= old->wanted;
	}
}

/* One name is one pointer, as it is for the hosts of logs. */
static const char *host_named(struct rdt_saved *saved, struct rdt_heap *scratch, const char *name)
{
	if (!name)
		return NULL;
	struct rdt_str key = rdt_str_of(rdt_format(scratch, "host %s", name));

	if (!rdt_map_get(&saved->seen, key))
		rdt_map_put(&saved->seen, key, rdt_strdup(saved->heap, rdt_str_of(name)));
	return rdt_map_get(&saved->seen, key);
}

/* 0 if the boot is not redacted. The same logs, redacted again, get the same stand-ins. */
static int64_t redaction_at(const struct reading *reading, struct rdt_query *row, size_t column)
{
	struct rdt_value value = rdt_query_value(row, column);
	struct rdt_buf logs = { .heap = reading->file.heap };

	if (value.type == RDT_NULL || value.number)
		return value.number;
	rdt_vec_each(old, &reading->sources)
		add_content(&logs, &old->source);
	return (int64_t)(rdt_hash(RDT_HASH_START, rdt_buf_str(&logs)) >> 1 | 1);
}

/* Every redacted run has a host-1, so the name stays with the first, and the others get a suffix.
 */
static const char *host_at(struct reading *reading, struct rdt_query *row, size_t column,
                           int64_t redaction)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_heap *heap = reading->file.heap;
	const char *name = rdt_saved_text(heap, row, column);

	if (!name)
		return host_named(saved, heap, reading->host);
	struct rdt_str key = rdt_str_of(rdt_format(heap, "redaction %s", name));
	int64_t *first = rdt_map_get(&saved->seen, key);

	if (!first) {
		first = RDT_NEW(saved->heap, int64_t);
		*first = redaction;
		rdt_map_put(&saved->seen, key, first);
	}
	const char *host = name;

	if (*first != redaction)
		host = rdt_format(heap, "%s-%08" PRIx32, name, (uint32_t)(redaction >> 16));
	host = host_named(saved, heap, host);
	rdt_map_put(&reading->hosts, rdt_str_of(name), (void *)host);
	return host;
}

/* The name by which a host of this file goes, once its boots are read. */
static const char *known_host(const struct reading *reading, struct rdt_query *row, size_t column)
{
	const char *name = rdt_saved_text(reading->file.heap, row, column);
	const char *host = rdt_map_get(&reading->hosts, rdt_str_of(name));

	return host ? host
	            : host_named(reading->file.saved, reading->file.heap,
	                         name ? name : reading->host);
}

static void read_scopes(struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_heap *heap = reading->file.heap;
	struct rdt_query *row = rows(
		reading,
		"SELECT id, host, boot, kernel, trace, wall_offset_us, wall_has_year, partner_id,"
		" offset_us, first_source_id, last_source_id, last_us, redaction FROM t_scopes "
		"ORDER BY id");

	while (rdt_query_next(row)) {
		int64_t redaction = redaction_at(reading, row, 12);
		struct old_scope old = {
			.scope = { .host = host_at(reading, row, 1, redaction),
			           .redaction = redaction,
			           .boot = (uint32_t)rdt_saved_count(row, 2),
			           .kernel = rdt_saved_text(saved->heap, row, 3),
			           .trace = rdt_saved_count(row, 4),
			           .wall_offset_us = rdt_saved_time(row, 5),
			           .wall_has_year = rdt_saved_count(row, 6),
			           .to_log_us = rdt_saved_time(row, 8) == RDT_UNKNOWN
			                                ? 0
			                                : rdt_saved_time(row, 8),
			           .first_source = (uint32_t)rdt_saved_count(row, 9),
			           .last_source = (uint32_t)rdt_saved_count(row, 10),
			           .now_us = RDT_UNKNOWN,
			           .logged_us = rdt_saved_time(row, 11),
			           .redacted = rdt_query_value(row, 12).type != RDT_NULL,
			           .wake_us = INT64_MAX },
			.partner_id = rdt_saved_number(row, 7),
		};

		require(reading, rdt_saved_count(row, 0) == reading->scopes.count + 1);
		choose_scope(reading, &old);
		rdt_vec_push(heap, &reading->scopes, old);
	}
}

/* Returns whether any is new. */
static bool add_sources(struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	uint32_t *ids = rdt_alloc(reading->file.heap, reading->sources.count * sizeof(*ids));
	size_t before = saved->sources->count;

	reading->file.sources = (struct rdt_renumbering){ ids, reading->sources.count };
	rdt_vec_each(old, &reading->sources) {
		struct rdt_buf key = { .heap = reading->file.heap };

		rdt_buf_printf(&key, "source %s", old->source.path);
		add_content(&key, &old->source);
		if (!(old->has_scope ? old->wanted : is_new(saved, &key)))
			continue;
		struct rdt_source *source = RDT_NEW(saved->heap, struct rdt_source);

		*source = old->source;
		rdt_vec_push(saved->heap, saved->sources, source);
		source->id = ids[old - reading->sources.at] = (uint32_t)saved->sources->count;
	}
	return saved->sources->count > before;
}

static void add_scopes(struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	uint32_t *ids = rdt_alloc(reading->file.heap, reading->scopes.count * sizeof(*ids));

	reading->file.scopes = (struct rdt_renumbering){ ids, reading->scopes.count };
	rdt_vec_each(old, &reading->scopes) {
		if (!old->wanted)
			continue;
		struct rdt_scope *scope = RDT_NEW(saved->heap, struct rdt_scope);

		*scope = old->scope;
		scope->first_source = rdt_renumber(reading->file.sources, scope->first_source);
		scope->last_source = rdt_renumber(reading->file.sources, scope->last_source);
		rdt_vec_push(saved->heap, saved->scopes, scope);
		scope->id = ids[old - reading->scopes.at] = (uint32_t)saved->scopes->count;
	}
	rdt_vec_each(old, &reading->scopes) {
		uint32_t id = ids[old - reading->scopes.at];
		uint32_t partner = rdt_renumber(reading->file.scopes, old->partner_id);

		if (id && partner)
			saved->scopes->at[id - 1]->partner = saved->scopes->at[partner - 1];
	}
}

static void add_tests(const struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_query *row = rows(reading, "SELECT name, host, source_id, line, time_us, runs, "
	                                      "duration_us FROM t_tests ORDER BY id");

	while (rdt_query_next(row)) {
		struct rdt_place at = { .source = rdt_renumber(reading->file.sources,
			                                       rdt_saved_number(row, 2)),
			                .line = rdt_saved_count(row, 3),
			                .time_us = rdt_saved_time(row, 4) };

		if (!at.source)
			continue;
		struct rdt_test *test = rdt_tests_get(saved->tests, known_host(reading, row, 1),
		                                      rdt_query_value(row, 0).text, &at);

		test->runs += rdt_saved_count(row, 5);
		test->duration_us += (int64_t)(rdt_saved_count(row, 6) & (UINT64_MAX >> 16));
	}
}

static void add_summary(const struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_query *row = rows(reading, "SELECT text FROM t_notes ORDER BY id");

	while (rdt_query_next(row))
		RDT_NOTE(saved->notes, RDT_NOTE_TEXT,
		         .name = rdt_saved_text(reading->file.heap, row, 0));
	for (row = rows(reading, "SELECT events FROM t_analysis"); rdt_query_next(row);)
		saved->result->events += rdt_saved_count(row, 0);
}

static void add_unexplained(const struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_query *row =
		rows(reading, "SELECT scope_id, source_id, line, time_us, text, count,"
	                      " rank, shape FROM t_unexplained ORDER BY id");

	while (rdt_query_next(row)) {
		uint32_t scope = rdt_renumber(reading->file.scopes, rdt_saved_number(row, 0));
		struct rdt_place at = { .source = rdt_renumber(reading->file.sources,
			                                       rdt_saved_number(row, 1)),
			                .line = rdt_saved_count(row, 2),
			                .time_us = rdt_saved_time(row, 3) };

		if (scope && at.source)
			rdt_unexplained_add(saved->unexplained,
			                    (struct rdt_unexplained){
						    .line = { at, rdt_query_value(row, 4).text },
						    .scope = saved->scopes->at[scope - 1],
						    .count = rdt_saved_count(row, 5),
						    .rank = (unsigned)rdt_saved_count(row, 6),
						    .shape = rdt_saved_number(row, 7) });
	}
}

static void add_unread(const struct reading *reading)
{
	struct rdt_saved *saved = reading->file.saved;
	struct rdt_heap *heap = reading->file.heap;
	struct rdt_query *row = rows(reading, "SELECT ifnull(path, ''), ifnull(why, ''), host"
	                                      " FROM t_unread ORDER BY id");

	while (rdt_query_next(row)) {
		struct rdt_unread file = { rdt_saved_text(heap, row, 0),
			                   rdt_saved_text(heap, row, 1),
			                   rdt_saved_text(heap, row, 2) };
		struct rdt_buf key = { .heap = heap };

		rdt_buf_printf(&key, "unread %s", file.path);
		if (file.path && file.why && is_new(saved, &key))
			rdt_note_unread(saved->notes, file);
	}
}

static void add_file(struct rdt_saved *saved, struct rdt_copier *copier, const char *path,
                     const char *host)
{
	struct rdt_heap *heap = rdt_heap_child(saved->heap);
	struct reading reading = {
		.file = { .saved = saved, .heap = heap, .model = rdt_model_open(heap, path) },
		.path = path,
		.host = host,
		.hosts.heap = heap
	};

	read_sources(&reading);
	read_scopes(&reading);
	if (add_sources(&reading)) {
		add_scopes(&reading);
		add_tests(&reading);
		add_summary(&reading);
		add_unexplained(&reading);
		reading.file.endpoint_offset = rdt_copier_add(
			copier, reading.file.model, reading.file.sources, reading.file.scopes);
		rdt_saved_add_findings(&reading.file);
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
