/*
 * In: events, the rows of the trackers, and results; or the path of a saved database.
 * Out: the model, an SQLite database, through queries and the typed readers of read/.
 * Uses: core, util.
 *
 * All SQL is in this folder. schema/ has the tables and views, and 10-core.sql there says how to
 * add a column.
 */
#ifndef RDT_DB_MODEL_H
#define RDT_DB_MODEL_H

#include "core/event.h"
#include "core/result.h"
#include "util/pool.h"
#include "util/watched_file.h"

struct rdt_model;
struct rdt_table;

/* A temporary database, which spills to disk. */
struct rdt_model *rdt_model_new(struct rdt_heap *heap);
/* Lets a pool that outlives the model write the rows. Errors are then raised later. */
void rdt_model_allow_thread(struct rdt_model *model, struct rdt_pool *pool);
/* For a new model that will not be saved: a big table is filled only when a statement needs it. */
void rdt_model_hold_rows(struct rdt_model *model);
/* A saved database, read-only. Raises if it is not ours, or of a version that we cannot read. */
struct rdt_model *rdt_model_open(struct rdt_heap *heap, const char *path);
/* The schema version of the file that it was opened from. */
uint32_t rdt_model_saved_version(const struct rdt_model *model);
/* Whether `path` is a database of ours, of any version. False for a pipe or a missing file. */
bool rdt_model_is_saved(struct rdt_heap *heap, const char *path);
/* Raises unless `path` is absent, empty or a database of ours. */
void rdt_model_check_target(struct rdt_heap *heap, const char *path);
/* Replaces `path` with a copy of the model: all or nothing. */
void rdt_model_save(struct rdt_model *model, const char *path);
/* The same, for a program that keeps track of its temporary files. */
void rdt_model_save_watched(struct rdt_model *model, const char *path,
                            struct rdt_file_watcher watcher);

/* The writer for a private table. Keep it: finding one is slower than using it. */
struct rdt_table *rdt_model_table(struct rdt_model *model, const char *name);
/*
 * Queues a row of every column, in order, and copies its text as valid UTF-8. It replaces one with
 * its key.
 */
void rdt_table_put(struct rdt_table *table, const struct rdt_value *row, size_t columns);
/* Deletes all but the latest rows, and the connections that are still up. */
void rdt_model_age(struct rdt_model *model);
/* Ageing spares this many of the latest rows of t_register_forms, so they may be used again. */
#define RDT_KEPT_REGISTER_VALUES 4096
bool rdt_model_has_aged(const struct rdt_model *model);
/* Deletes every row. */
void rdt_table_clear(struct rdt_table *table);
#define RDT_PUT(table, ...)                                                                        \
	rdt_table_put((table), (const struct rdt_value[]){ __VA_ARGS__ },                          \
	              sizeof((const struct rdt_value[]){ __VA_ARGS__ }) /                          \
	                      sizeof(struct rdt_value))
/* The columns scope_id, source_id, line and time_us. Views join t_scopes for host and boot. */
#define RDT_PLACE_COLUMNS(scope, place)                                                            \
	rdt_int((scope)->id), rdt_int((place).source), rdt_int((int64_t)(place).line),             \
		rdt_int_or_null((place).time_us)

/* Null for 0, as of an id or a line number that is not set. */
static inline struct rdt_value rdt_nonzero(uint64_t number)
{
	return number ? rdt_int((int64_t)number) : RDT_NO_VALUE;
}

static inline struct rdt_value rdt_nonempty(struct rdt_str text)
{
	return text.len ? rdt_text(text) : RDT_NO_VALUE;
}

/* Adds a row to the `events` view, with the text of its first line. */
void rdt_model_put_event(struct rdt_model *model, const struct rdt_event *event);
/* The same, for an event that a tracker derived. */
void rdt_model_put_conclusion(struct rdt_model *model, const struct rdt_event *event);

/* Adds a row to the `cm_events` view. It is cheapest right after the event of its line. The status
 * may be RDT_UNKNOWN. */
void rdt_model_put_cm_event(struct rdt_model *model, const struct rdt_scope *scope,
                            const struct rdt_place *at, int64_t endpoint_id, int64_t event,
                            int64_t status);
/* Writes a scope's row, again if need be. */
void rdt_model_put_scope(struct rdt_model *model, const struct rdt_scope *scope);

/* Replaces the model's sources, scopes, notes, findings, evidence and incidents with these. */
void rdt_result_store(struct rdt_heap *heap, const struct rdt_result *result,
                      const struct rdt_names *notes);
/* `rule` is an id, so it holds no quote. */
void rdt_model_drop_findings(struct rdt_model *model, const char *rule);

/* A greater id in a saved file is damage. */
#define RDT_MAX_SAVED_ID (INT64_C(1) << 40)

/* What the ids from 1 become. One that becomes 0 is left out, with the rows that have it. */
struct rdt_renumbering {
	const uint32_t *to;
	size_t count;
};

static inline uint32_t rdt_renumber(struct rdt_renumbering ids, int64_t id)
{
	return id > 0 && (uint64_t)id <= ids.count ? ids.to[id - 1] : 0;
}

struct rdt_copier;

/* For a model whose own trackers have finished. It lasts as long as the model. */
struct rdt_copier *rdt_copier_new(struct rdt_model *to);
/* Adds the events, connections, stacks and registers of `from`. Returns what it added to the ids of
 * the endpoints. */
int64_t rdt_copier_add(struct rdt_copier *copier, struct rdt_model *from,
                       struct rdt_renumbering sources, struct rdt_renumbering scopes);
/* What the last rdt_copier_add() added to the ids of attempts. */
uint32_t rdt_copier_attempt_offset(const struct rdt_copier *copier);

/* May replace the row's values, which can be null. New text must last until the next call. */
typedef void rdt_row_editor(void *self, const char *table, struct rdt_fields *row);
/*
 * Fills a new model with all of `from` but its events, which are stored in pieces. With
 * `only_state` it gets just the sources, the boots and what tools showed of the machines.
 */
void rdt_model_copy_edited(struct rdt_heap *heap, struct rdt_model *to, struct rdt_model *from,
                           bool only_state, rdt_row_editor *edit, void *self);

/* A read-only statement, limited in SQLite steps. */
struct rdt_query;

/* Sees every row queued so far. Raises -EINVAL for bad SQL. Closed with `heap` if not before. */
struct rdt_query *rdt_query_open(struct rdt_heap *heap, struct rdt_model *model, const char *sql);
/* The same, over private tables only: it builds neither the indexes nor the views. */
struct rdt_query *rdt_query_tables(struct rdt_heap *heap, struct rdt_model *model, const char *sql);
size_t rdt_query_columns(const struct rdt_query *query);
const char *rdt_query_column_name(const struct rdt_query *query, size_t column);
/* Steps to the next row; false after the last. */
bool rdt_query_next(struct rdt_query *query);
/* Valid until the next step, and NUL-terminated. A real number comes as text, and a blob as hex
 * digits. */
struct rdt_value rdt_query_value(struct rdt_query *query, size_t column);
/* Whether the value's text is a finite real number, in a shape that JSON accepts. */
bool rdt_query_is_real(struct rdt_query *query, size_t column);
/* Accepts NULL. */
void rdt_query_close(struct rdt_query *query);

/* Quicker than asking the `events` view. `name` holds no quote. */
bool rdt_model_has_event(struct rdt_model *model, struct rdt_heap *heap, const char *name);
/* Recovers the scope id, time and text of a line that the model knows. The text is on `heap`. */
bool rdt_model_find_line(struct rdt_model *model, struct rdt_heap *heap, uint32_t source,
                         uint64_t number, uint32_t *scope_id, struct rdt_line *line);

#endif
