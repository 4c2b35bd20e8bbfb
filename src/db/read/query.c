/* SQL from users and rules: one statement, read-only, and bounded in work. */
#include "db/database.h"

#include <errno.h>
#include <math.h>
#include <strings.h>

#define MAX_VALUE_MB 16
#define RETURNED_BYTES_PER_STEP 4

struct rdt_query {
	struct rdt_heap *heap; /* its own */
	struct rdt_model *model;
	struct rdt_list open; /* in the model's list */
	sqlite3_stmt *statement;
	struct rdt_budget budget;
	bool refused, done;
	struct rdt_buf *hex; /* for each column */
};

static bool is_listed(const char *name, const char *const *list)
{
	while (*list && strcasecmp(name, *list) != 0)
		list++;
	return *list;
}

static bool only_reads(int action, const char *first, const char *second)
{
	static const char *const unsafe[] = { "load_extension", "fts3_tokenizer", NULL };
	static const char *const listings[] = { "table_info", "table_xinfo", "table_list", NULL };
	static const char *const settings[] = { "application_id", "user_version", NULL };

	switch (action) {
	case SQLITE_SELECT:
	case SQLITE_READ:
	case SQLITE_RECURSIVE:
		return true;
	case SQLITE_FUNCTION:
		return !is_listed(second, unsafe);
	case SQLITE_PRAGMA:
		return is_listed(first, listings) || (!second && is_listed(first, settings));
	case SQLITE_UPDATE:
		/* SQLite asks this when it sets up json_each(), and writes nothing. */
		return !strcmp(first, "sqlite_master");
	default:
		return false;
	}
}

static int authorize(void *self, int action, const char *first, const char *second,
                     const char *database, const char *view)
{
	struct rdt_query *query = ((struct rdt_model *)self)->running;

	(void)database;
	(void)view;
	if (query && action == SQLITE_READ)
		rdt_db_want_table(self, first);
	if (!query || only_reads(action, first, second))
		return SQLITE_OK;
	query->refused = true;
	return SQLITE_DENY;
}

static int is_over_limit(void *self)
{
	struct rdt_budget *budget = ((struct rdt_model *)self)->budget;

	return budget && !rdt_budget_check(budget);
}

void rdt_db_guard(struct rdt_model *model)
{
	(void)sqlite3_set_authorizer(model->db, authorize, model);
	sqlite3_progress_handler(model->db, RDT_STEPS_PER_CHECK, is_over_limit, model);
	(void)sqlite3_limit(model->db, SQLITE_LIMIT_LENGTH, MAX_VALUE_MB << 20);
}

static _Noreturn void refuse_write(const struct rdt_query *query)
{
	rdt_raise(query->heap, -EINVAL, "queries are read-only: only SELECT is allowed");
}

static _Noreturn void fail_with_views(const struct rdt_query *query, const char *message)
{
	rdt_db_build(query->model, RDT_STAGE_VIEWS);
	struct rdt_query *views = rdt_query_tables(
		query->heap, query->model,
		"SELECT group_concat(name, ', ')"
		" FROM (SELECT name FROM sqlite_master WHERE type = 'view' ORDER BY name)");

	(void)rdt_query_next(views);
	rdt_raise(query->heap, -EINVAL, "bad SQL: %s; the views are %.*s", message,
	          RDT_STR_ARG(rdt_query_value(views, 0).text));
}

static void check(const struct rdt_query *query, int code)
{
	const char *message = sqlite3_errmsg(query->model->db);

	if (query->refused)
		refuse_write(query);
	if (query->budget.overrun)
		rdt_budget_refuse(query->heap, &query->budget);
	switch (code) {
	case SQLITE_TOOBIG:
		rdt_raise(query->heap, -EINVAL, "the query made a value of more than %d MB",
		          MAX_VALUE_MB);
	case SQLITE_ERROR:
	case SQLITE_MISMATCH:
	case SQLITE_RANGE:
		if (rdt_str_starts(rdt_str_of(message), "no such table"))
			fail_with_views(query, rdt_strdup(query->heap, rdt_str_of(message)));
		rdt_raise(query->heap, -EINVAL, "bad SQL: %s", message);
	default:
		rdt_db_check(query->model, code);
	}
}

static void finalize(void *object)
{
	struct rdt_query *query = object;

	rdt_list_remove(&query->open);
	(void)sqlite3_finalize(query->statement);
	query->statement = NULL;
}

void rdt_db_end_queries(struct rdt_model *model)
{
	rdt_list_each(link, &model->queries)
		finalize(RDT_OWNER(link, struct rdt_query, open));
}

static void resume(struct rdt_query *query)
{
	query->model->running = query;
	query->model->budget = &query->budget;
	rdt_budget_resume(&query->budget);
}

static void suspend(struct rdt_query *query)
{
	rdt_budget_pause(&query->budget);
	query->model->running = NULL;
	query->model->budget = NULL;
}

/* Leaves `sql` at what follows the statement. */
static int prepare(struct rdt_query *query, const char **sql, sqlite3_stmt **statement)
{
	resume(query);
	int code = sqlite3_prepare_v2(query->model->db, *sql, -1, statement, sql);

	suspend(query);
	return code;
}

/* Only SQLite can tell a second statement from a comment. */
static void check_no_more(struct rdt_query *query, const char *rest)
{
	sqlite3_stmt *second = NULL;
	int code = prepare(query, &rest, &second);
	bool more = code != SQLITE_OK || second;

	(void)sqlite3_finalize(second);
	if (code == SQLITE_NOMEM)
		rdt_raise_nomem(query->heap);
	if (more)
		rdt_raise(query->heap, -EINVAL, "a query is one statement, and this has more");
}

struct rdt_query *rdt_query_tables(struct rdt_heap *heap, struct rdt_model *model, const char *sql)
{
	rdt_db_build(model, RDT_STAGE_TABLES);
	int64_t model_bytes = rdt_db_number(model, "PRAGMA page_count") *
	                      rdt_db_number(model, "PRAGMA page_size");
	struct rdt_heap *own = rdt_heap_child(heap);
	struct rdt_query *query = RDT_NEW(own, struct rdt_query);

	query->heap = own;
	query->model = model;
	query->budget = rdt_budget_for(model_bytes);
	rdt_list_append(&model->queries, &query->open);
	rdt_defer(own, finalize, query);
	check(query, prepare(query, &sql, &query->statement));
	if (!query->statement)
		rdt_raise(heap, -EINVAL, "the query is empty");
	/* VACUUM, for one, never asks the authorizer. */
	if (!sqlite3_stmt_readonly(query->statement) || !rdt_query_columns(query))
		refuse_write(query);
	check_no_more(query, sql);
	rdt_db_insert_held(model, false);
	query->hex = rdt_alloc(own, rdt_query_columns(query) * sizeof(*query->hex));
	return query;
}

struct rdt_query *rdt_query_open(struct rdt_heap *heap, struct rdt_model *model, const char *sql)
{
	rdt_db_build(model, RDT_STAGE_INDEXES);
	rdt_db_charge_for_functions(model, sql);
	return rdt_query_tables(heap, model, sql);
}

size_t rdt_query_columns(const struct rdt_query *query)
{
	return (size_t)sqlite3_column_count(query->statement);
}

const char *rdt_query_column_name(const struct rdt_query *query, size_t column)
{
	const char *name = sqlite3_column_name(query->statement, (int)column);

	if (!name)
		rdt_raise_nomem(query->heap);
	return name;
}

bool rdt_query_next(struct rdt_query *query)
{
	/* SQLite would start again from the first row. */
	if (query->done)
		return false;
	resume(query);
	int code = sqlite3_step(query->statement);

	suspend(query);
	query->done = code != SQLITE_ROW || query->budget.overrun;
	if (query->done)
		check(query, code);
	return !query->done;
}

static struct rdt_value blob_value(struct rdt_query *query, int column)
{
	static const char digits[] = "0123456789abcdef";
	const unsigned char *blob = sqlite3_column_blob(query->statement, column);
	int bytes = sqlite3_column_bytes(query->statement, column);
	struct rdt_buf *hex = &query->hex[column];

	if (bytes && !blob)
		rdt_raise_nomem(query->heap);
	hex->heap = query->heap;
	hex->len = 0;
	for (int i = 0; i < bytes; i++) {
		rdt_buf_putc(hex, digits[blob[i] >> 4]);
		rdt_buf_putc(hex, digits[blob[i] & 15]);
	}
	return rdt_text(rdt_str_of(rdt_buf_cstr(hex)));
}

/* If that is too much, the query is refused at its next row. */
static struct rdt_value charged(struct rdt_query *query, struct rdt_value value)
{
	(void)rdt_budget_charge(&query->budget, (int64_t)value.text.len / RETURNED_BYTES_PER_STEP);
	return value;
}

struct rdt_value rdt_query_value(struct rdt_query *query, size_t column)
{
	sqlite3_stmt *row = query->statement;
	int at = (int)column;
	int type = sqlite3_column_type(row, at);

	if (type == SQLITE_NULL)
		return RDT_NO_VALUE;
	if (type == SQLITE_INTEGER)
		return rdt_int(sqlite3_column_int64(row, at));
	if (type == SQLITE_BLOB)
		return charged(query, blob_value(query, at));
	const char *text = (const char *)sqlite3_column_text(row, at);

	if (!text)
		rdt_raise_nomem(query->heap);
	return charged(query,
	               rdt_text((struct rdt_str){ text, (size_t)sqlite3_column_bytes(row, at) }));
}

bool rdt_query_is_real(struct rdt_query *query, size_t column)
{
	return sqlite3_column_type(query->statement, (int)column) == SQLITE_FLOAT &&
	       isfinite(sqlite3_column_double(query->statement, (int)column));
}

void rdt_query_close(struct rdt_query *query)
{
	if (query)
		rdt_heap_free(query->heap);
}

bool rdt_model_has_event(struct rdt_model *model, struct rdt_heap *heap, const char *name)
{
	/* Making the tables would be a seventh of the work on a small log. */
	if (model->stage == RDT_STAGE_EMPTY)
		return rdt_db_event_is_queued(model, name);
	struct rdt_query *query = rdt_query_tables(
		heap, model, rdt_format(heap, "SELECT 1 FROM t_forms WHERE name = '%s'", name));
	bool found = rdt_query_next(query);

	rdt_query_close(query);
	return found;
}
