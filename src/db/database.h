/* What the files of this folder share. Everyone else uses model.h. */
#ifndef RDT_DB_DATABASE_H
#define RDT_DB_DATABASE_H

#include "db/model.h"
#include "db/read/budget.h"
#include "util/list.h"
#include "util/vec.h"

#include <sqlite3.h>

#define RDT_APPLICATION_ID 0x52445452 /* "RDTR" */
#define RDT_SCHEMA_VERSION 5

/* The CM events that share a row of t_events with their line, as rows of t_cm_events. */
#define RDT_ATTACHED_CM_EVENTS_SQL                                                                 \
	"SELECT scope_id, source_id, line, time_us, endpoint_id, cm_event, cm_status"              \
	" FROM t_events CROSS JOIN t_forms f ON f.id = form_id WHERE endpoint_id IS NOT NULL"

/* The schema is built as it is needed: views slow the start, and indexes slow loading. */
enum rdt_stage {
	RDT_STAGE_EMPTY,
	RDT_STAGE_TABLES,
	RDT_STAGE_VIEWS,
	RDT_STAGE_INDEXES,
};

struct rdt_model {
	uint32_t saved_version; /* 0 unless it was opened from a file */
	struct rdt_heap *heap;
	sqlite3 *db;
	const char *name; /* for messages */
	enum rdt_stage stage;
	RDT_VEC(struct rdt_table *) tables;
	struct rdt_table *events, *cm_events;
	size_t latest_event; /* the offset of the latest message's event in the queue, or 0 */
	struct rdt_writer *writer;
	struct rdt_pool *pool;   /* that may write the rows, or NULL */
	struct rdt_list queries; /* that are open */
	sqlite3_stmt *find_line;
	sqlite3_stmt *hold, *read_held; /* NULL unless it holds rows, and has tables */
	struct rdt_query *running;      /* the query that SQLite is working on, if any */
	struct rdt_budget *budget;      /* of that query */
	sqlite3 *function_db;           /* makes the calls of functions.c; NULL until the first */
	uint32_t replaced;              /* a bit for each function there */
	bool holds_rows;
	bool aged;
	int failure; /* the error that left a change half made */
};

/* Opens `path`, or a temporary database for NULL. It is closed with `heap`. */
struct rdt_model *rdt_db_connect(struct rdt_heap *heap, const char *path, int flags);
/* Raises if `code`, from a call on the model's connection, is an error. */
void rdt_db_check(const struct rdt_model *model, int code);
/* The same, but raises to `heap`. */
void rdt_db_check_on(struct rdt_heap *heap, const struct rdt_model *model, int code);
/* Raises if a change was left half made. */
void rdt_db_check_whole(const struct rdt_model *model);
void rdt_db_exec(struct rdt_model *model, const char *format, ...) RDT_PRINTF(2, 3);
/* For rdt_defer(). */
void rdt_db_finalize(void *statement);
/* Finalised with the model. */
sqlite3_stmt *rdt_db_prepare(struct rdt_model *model, const char *sql);
/* The first column of the first row. */
int64_t rdt_db_number(struct rdt_model *model, const char *sql);
/*
 * Runs work(model), which writes. There is no journal to undo a failure with, so after one the
 * model refuses every query and save rather than answer from a part of its rows.
 */
void rdt_db_change(struct rdt_model *model, void (*work)(void *model));
/* Writes and commits every queued row. Those that are held stay so. */
void rdt_db_flush(struct rdt_model *model);
/* Marks a table that a statement reads. */
void rdt_db_want_table(struct rdt_model *model, const char *name);
/* Flushes, and inserts the held rows of the marked tables, or of all. */
void rdt_db_insert_held(struct rdt_model *model, bool all);
/* Runs the program's own statements on the private tables, once every queued row is written. */
void rdt_model_change(struct rdt_model *model, const char *sql);
/* Moves every CM event so far to t_cm_events, where it can be changed or deleted by itself. */
void rdt_model_detach_cm_events(struct rdt_model *model);
bool rdt_db_event_is_queued(const struct rdt_model *model, const char *name);
/* Makes the tables if there are none yet. A short analysis may never need them. */
void rdt_db_need_tables(struct rdt_model *model);
void rdt_db_prepare_holding(struct rdt_model *model);
/* Flushes, and builds the schema as far as `wanted`. */
void rdt_db_build(struct rdt_model *model, enum rdt_stage wanted);
/* Installs the checks that hold while a query is running. */
void rdt_db_guard(struct rdt_model *model);
/* Makes the costly functions that `sql` names count against the budget. Counting slows them, so the
 * others are left alone. */
void rdt_db_charge_for_functions(struct rdt_model *model, const char *sql);
void rdt_db_close_function_db(struct rdt_model *model);
/* A VFS for the model's connection, not yet registered. It is on the model's heap. */
sqlite3_vfs *rdt_db_counting_vfs(struct rdt_model *model);
/* Finalises the statements of the open queries, which may be on heaps that are freed later. */
void rdt_db_end_queries(struct rdt_model *model);

#endif
