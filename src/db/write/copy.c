/* Adds the trackers' rows of one model to another, with new ids. See 10-core.sql for them. */
#include "db/database.h"

#include <errno.h>
#include <stdlib.h>

#define MAX_COLUMNS 32

/* The kinds of id. Those before SPACE_COUNT get an offset that takes them past the ids in use. */
enum space {
	EVENT,
	SHAPE,
	ENDPOINT,
	CONTROLLER,
	TRANSPORT,
	STACK,
	REGISTER,
	REGISTER_VALUE,
	DECODING,
	DUMP,
	OBJECT,
	COUNTER,
	ATTEMPT,
	RANK,
	LIFE,
	SPACE_COUNT,
	SOURCE,
	SCOPE,
	FIELDS, /* JSON, which may hold an endpoint's id */
	PLAIN,
};

static const struct {
	const char *name;
	enum space ids, shared; /* of its columns `id` and `form_id` */
} tables[] = {
	{ "t_events", EVENT, SHAPE },
	{ "t_forms", SHAPE, PLAIN },
	{ "t_endpoints", ENDPOINT, PLAIN },
	{ "t_transports", TRANSPORT, PLAIN },
	{ "t_controllers", CONTROLLER, PLAIN },
	{ "t_cm_events", PLAIN, PLAIN },
	{ "t_cm_event_names", PLAIN, PLAIN },
	{ "t_stacks", STACK, PLAIN },
	{ "t_frames", PLAIN, PLAIN },
	{ "t_registers", REGISTER, REGISTER_VALUE },
	{ "t_register_forms", REGISTER_VALUE, PLAIN },
	{ "t_register_fields", PLAIN, PLAIN },
	{ "t_objects", OBJECT, PLAIN },
	{ "t_counters", COUNTER, PLAIN },
	{ "t_attempts", ATTEMPT, PLAIN },
	{ "t_ranks", RANK, PLAIN },
	{ "t_lives", LIFE, PLAIN },
	{ "t_life_steps", PLAIN, PLAIN },
};

static const struct {
	const char *name;
	enum space space;
} references[] = {
	{ "source_id", SOURCE },   { "scope_id", SCOPE },         { "endpoint_id", ENDPOINT },
	{ "peer_id", ENDPOINT },   { "transport_id", TRANSPORT }, { "decoding_id", DECODING },
	{ "dump_id", DUMP },       { "fields_before", FIELDS },   { "fields_after", FIELDS },
	{ "attempt_id", ATTEMPT }, { "life_id", LIFE },
};

struct rdt_copier {
	struct rdt_model *to, *from;
	struct rdt_renumbering sources, scopes;
	sqlite3_stmt *inserts[RDT_COUNT(tables)];
	int64_t offsets[SPACE_COUNT], highest[SPACE_COUNT];
};

static enum space space_of(size_t table, const char *column)
{
	if (!strcmp(column, "id"))
		return tables[table].ids;
	if (!strcmp(column, "form_id"))
		return tables[table].shared;
	for (size_t i = 0; i < RDT_COUNT(references); i++)
		if (!strcmp(column, references[i].name))
			return references[i].space;
	return PLAIN;
}

/* Frames and the names of CM events keep their keys, so a row that is there already is kept. */
static sqlite3_stmt *prepare_insert(struct rdt_model *model, const char *table, int columns)
{
	struct rdt_buf sql = { .heap = model->heap };

	rdt_buf_printf(&sql, "INSERT OR IGNORE INTO %s VALUES (?", table);
	while (--columns)
		rdt_buf_puts(&sql, ",?");
	rdt_buf_putc(&sql, ')');
	return rdt_db_prepare(model, rdt_buf_cstr(&sql));
}

static _Noreturn void refuse(const struct rdt_copier *copier, const char *table)
{
	rdt_raise(copier->to->heap, -EINVAL, "%s is damaged: its table %s is not as it was saved",
	          copier->from->name, table);
}

static void bind_fields(const struct rdt_copier *copier, sqlite3_stmt *insert, sqlite3_stmt *row,
                        int column)
{
	static const char key[] = "\"endpoint\":";
	const char *json = (const char *)sqlite3_column_text(row, column);
	const char *found = json ? strstr(json, key) : NULL;
	char *rest = NULL;

	if (!json)
		rdt_raise_nomem(copier->to->heap);
	const char *number = found ? found + strlen(key) : "";
	long long id = strtoll(number, &rest, 10);

	if (id > 0 && id < RDT_MAX_SAVED_ID)
		json = rdt_format(copier->from->heap, "%.*s%lld%s", (int)(number - json), json,
		                  id + copier->offsets[ENDPOINT], rest);
	rdt_db_check(copier->to, sqlite3_bind_text(insert, column + 1, json, -1, SQLITE_STATIC));
}

/* False if the row is to be left out. */
static bool bind_row(struct rdt_copier *copier, size_t table, sqlite3_stmt *row,
                     const enum space *spaces, int columns)
{
	sqlite3_stmt *insert = copier->inserts[table];

	for (int i = 0; i < columns; i++) {
		if (spaces[i] == PLAIN || sqlite3_column_type(row, i) == SQLITE_NULL) {
			rdt_db_check(copier->to, sqlite3_bind_value(insert, i + 1,
			                                            sqlite3_column_value(row, i)));
			continue;
		}
		if (spaces[i] == FIELDS) {
			bind_fields(copier, insert, row, i);
			continue;
		}
		int64_t id = sqlite3_column_int64(row, i);

		if (id < 0 || id > RDT_MAX_SAVED_ID)
			refuse(copier, tables[table].name);
		if (spaces[i] > SPACE_COUNT) {
			id = rdt_renumber(spaces[i] == SOURCE ? copier->sources : copier->scopes,
			                  id);
			if (!id)
				return false;
		} else {
			id += copier->offsets[spaces[i]];
			if (id > copier->highest[spaces[i]])
				copier->highest[spaces[i]] = id;
		}
		(void)sqlite3_bind_int64(insert, i + 1, id);
	}
	return true;
}

static void copy_table(struct rdt_copier *copier, size_t table)
{
	const char *name = tables[table].name;
	sqlite3_stmt *row = rdt_db_prepare(
		copier->from, rdt_format(copier->from->heap, "SELECT * FROM %s", name));
	int columns = sqlite3_column_count(row), code;
	enum space spaces[MAX_COLUMNS];

	if (columns > MAX_COLUMNS)
		refuse(copier, name);
	if (!copier->inserts[table])
		copier->inserts[table] = prepare_insert(copier->to, name, columns);
	if (columns != sqlite3_bind_parameter_count(copier->inserts[table]))
		refuse(copier, name);
	for (int i = 0; i < columns; i++) {
		if (!sqlite3_column_name(row, i))
			rdt_raise_nomem(copier->to->heap);
		spaces[i] = space_of(table, sqlite3_column_name(row, i));
	}
	while ((code = sqlite3_step(row)) == SQLITE_ROW) {
		if (!bind_row(copier, table, row, spaces, columns))
			continue;
		(void)sqlite3_step(copier->inserts[table]);
		rdt_db_check(copier->to, sqlite3_reset(copier->inserts[table]));
	}
	rdt_db_check(copier->from, code);
}

struct rdt_copier *rdt_copier_new(struct rdt_model *to)
{
	struct rdt_copier *copier = RDT_NEW(to->heap, struct rdt_copier);

	copier->to = to;
	rdt_db_insert_held(to, true);
	for (size_t i = 0; i < RDT_COUNT(tables); i++)
		if (tables[i].ids != PLAIN)
			copier->highest[tables[i].ids] = rdt_db_number(
				to, rdt_format(to->heap, "SELECT max(id) FROM %s", tables[i].name));
	copier->highest[DECODING] =
		rdt_db_number(to, "SELECT max(decoding_id) FROM t_register_forms");
	copier->highest[DUMP] = rdt_db_number(to, "SELECT max(dump_id) FROM t_registers");
	return copier;
}

int64_t rdt_copier_add(struct rdt_copier *copier, struct rdt_model *from,
                       struct rdt_renumbering sources, struct rdt_renumbering scopes)
{
	copier->from = from;
	copier->sources = sources;
	copier->scopes = scopes;
	memcpy(copier->offsets, copier->highest, sizeof(copier->offsets));
	rdt_db_insert_held(copier->to, true);
	rdt_db_exec(copier->to, "BEGIN");
	for (size_t table = 0; table < RDT_COUNT(tables); table++)
		copy_table(copier, table);
	rdt_db_exec(copier->to, "COMMIT");
	return copier->offsets[ENDPOINT];
}

uint32_t rdt_copier_attempt_offset(const struct rdt_copier *copier)
{
	return (uint32_t)copier->offsets[ATTEMPT];
}
