/* The connection, its errors and its schema. */
#include "db/database.h"

#include "util/embedded.h"

#include <errno.h>

#define BUSY_WAIT_MS 5000

static void close_database(void *object)
{
	struct rdt_model *model = object;

	rdt_db_end_queries(model);
	rdt_db_close_function_db(model);
	(void)sqlite3_close_v2(model->db);
}

void rdt_db_finalize(void *statement)
{
	(void)sqlite3_finalize(statement);
}

void rdt_db_check_on(struct rdt_heap *heap, const struct rdt_model *model, int code)
{
	if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
		return;
	if (code == SQLITE_NOMEM || sqlite3_extended_errcode(model->db) == SQLITE_IOERR_NOMEM)
		rdt_raise_nomem(heap);
	int cause = sqlite3_system_errno(model->db);

	if (code == SQLITE_FULL)
		rdt_raise(heap, -ENOSPC, "%s: the disk is full", model->name);
	if (cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
		rdt_raise(heap, -cause, "%s: %s", model->name, strerror(cause));
	rdt_raise(heap, -EIO, "%s: %s", model->name,
	          sqlite3_errcode(model->db) == code ? sqlite3_errmsg(model->db)
	                                             : sqlite3_errstr(code));
}

void rdt_db_check(const struct rdt_model *model, int code)
{
	rdt_db_check_on(model->heap, model, code);
}

void rdt_db_exec(struct rdt_model *model, const char *format, ...)
{
	struct rdt_buf sql = { .heap = model->heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&sql, format, args);
	va_end(args);
	rdt_db_check(model, sqlite3_exec(model->db, rdt_buf_cstr(&sql), NULL, NULL, NULL));
	rdt_buf_free(&sql);
}

sqlite3_stmt *rdt_db_prepare(struct rdt_model *model, const char *sql)
{
	sqlite3_stmt *statement = NULL;

	rdt_db_check(model, sqlite3_prepare_v3(model->db, sql, -1, SQLITE_PREPARE_PERSISTENT,
	                                       &statement, NULL));
	rdt_defer(model->heap, rdt_db_finalize, statement);
	return statement;
}

int64_t rdt_db_number(struct rdt_model *model, const char *sql)
{
	sqlite3_stmt *statement = NULL;

	rdt_db_check(model, sqlite3_prepare_v2(model->db, sql, -1, &statement, NULL));
	int64_t number =
		sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;

	rdt_db_check(model, sqlite3_finalize(statement));
	return number;
}

/* The list of VFSs is global, so ours is on it only while the file is being opened. */
static void open_database(struct rdt_model *model, const char *file, int flags)
{
	sqlite3_vfs *vfs = rdt_db_counting_vfs(model);

	rdt_defer(model->heap, close_database, model);
	rdt_db_check(model, sqlite3_vfs_register(vfs, false));
	int code = sqlite3_open_v2(file, &model->db, flags | SQLITE_OPEN_NOMUTEX, vfs->zName);

	(void)sqlite3_vfs_unregister(vfs);
	rdt_db_check(model, code);
}

struct rdt_model *rdt_db_connect(struct rdt_heap *heap, const char *path, int flags)
{
	struct rdt_model *model = RDT_NEW(heap, struct rdt_model);
	const char *file = "";

	model->heap = heap;
	rdt_list_init(&model->queries);
	model->name = "the temporary database (TMPDIR chooses its folder)";
	if (path) {
		model->name = rdt_text_copy(heap, path);
		/* SQLite gives names such as ":memory:" and "file:x" a meaning of their own. */
		file = path[0] == '/' ? path : rdt_format(heap, "./%s", path);
	}
	open_database(model, file, flags);
	(void)sqlite3_busy_timeout(model->db, BUSY_WAIT_MS);
	/* Whatever is written is either thrown away or renamed into place when complete. */
	if (flags & SQLITE_OPEN_READWRITE)
		rdt_db_exec(model, "PRAGMA page_size = 16384;"
		                   "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
		                   "PRAGMA cache_size = -4096; PRAGMA secure_delete = OFF");
	rdt_db_guard(model);
	return model;
}

static enum rdt_stage stage_of(const struct rdt_embedded *file, struct rdt_str statement)
{
	if (rdt_glob("*.index.sql", rdt_str_of(file->name)))
		return RDT_STAGE_INDEXES;
	return rdt_str_starts(statement, "CREATE VIEW") ? RDT_STAGE_VIEWS : RDT_STAGE_TABLES;
}

/* A piece runs from one CREATE at the start of a line to the next. */
static void apply_file(struct rdt_model *model, const struct rdt_embedded *file,
                       enum rdt_stage stage)
{
	for (const char *at = file->text; *at;) {
		const char *next = strstr(at, "\nCREATE ");
		struct rdt_str piece = { at, next ? (size_t)(next - at) + 1 : strlen(at) };

		if (stage_of(file, piece) == stage)
			rdt_db_exec(model, "%.*s", RDT_STR_ARG(piece));
		at += piece.len;
	}
}

void rdt_db_check_whole(const struct rdt_model *model)
{
	if (model->failure)
		rdt_raise(model->heap, model->failure,
		          "%s is incomplete after an earlier failure: %s", model->name,
		          strerror(-model->failure));
}

void rdt_db_change(struct rdt_model *model, void (*work)(void *model))
{
	rdt_db_check_whole(model);
	model->failure = rdt_try(model->heap, work, model);
	if (model->failure)
		rdt_raise(model->heap, model->failure, "%s", rdt_heap_error(model->heap));
}

static void flush(void *model)
{
	rdt_db_flush(model);
}

static void build_next_stage(void *arg)
{
	struct rdt_model *model = arg;

	rdt_db_exec(model, "BEGIN");
	for (const struct rdt_embedded *file = rdt_schema_files; file->name; file++)
		apply_file(model, file, model->stage + 1);
	rdt_db_exec(model, "COMMIT");
}

static void make_tables(void *arg)
{
	struct rdt_model *model = arg;

	build_next_stage(model);
	rdt_db_exec(model, "PRAGMA application_id = %d; PRAGMA user_version = %d",
	            RDT_APPLICATION_ID, RDT_SCHEMA_VERSION);
	if (model->holds_rows)
		rdt_db_prepare_holding(model);
	model->stage = RDT_STAGE_TABLES;
}

void rdt_db_need_tables(struct rdt_model *model)
{
	if (model->stage == RDT_STAGE_EMPTY)
		rdt_db_change(model, make_tables);
}

void rdt_db_build(struct rdt_model *model, enum rdt_stage wanted)
{
	rdt_db_change(model, flush);
	for (; model->stage < wanted; model->stage++)
		rdt_db_change(model, build_next_stage);
}

struct rdt_model *rdt_model_new(struct rdt_heap *heap)
{
	return rdt_db_connect(heap, NULL, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}
