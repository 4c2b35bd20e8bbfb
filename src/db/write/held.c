/*
 * Most rows of a run that only reports are never read, and inserting them is costly. So their
 * batches are held as they are, in t_held, until a statement needs their table.
 */
#include "db/write/batch.h"

void rdt_model_hold_rows(struct rdt_model *model)
{
	model->holds_rows = true;
}

void rdt_db_prepare_holding(struct rdt_model *model)
{
	rdt_db_exec(model, "CREATE TABLE t_held (name TEXT, batch BLOB)");
	model->hold = rdt_db_prepare(model, "INSERT INTO t_held VALUES (?, ?)");
	model->read_held = rdt_db_prepare(model, "SELECT batch FROM t_held WHERE name = ?");
}

void rdt_hold_batch(struct rdt_inserter *inserter, const struct rdt_table *table,
                    struct rdt_str batch)
{
	const struct rdt_model *model = inserter->model;

	rdt_insert_begin(inserter);
	(void)sqlite3_bind_text(model->hold, 1, table->name, -1, SQLITE_STATIC);
	(void)sqlite3_bind_blob(model->hold, 2, batch.ptr, (int)batch.len, SQLITE_STATIC);
	(void)sqlite3_step(model->hold);
	rdt_db_check_on(inserter->heap, model, sqlite3_reset(model->hold));
}

static void insert_held(void *arg)
{
	struct rdt_table *table = arg;
	struct rdt_inserter *inserter = rdt_writer_inserter(table->model);
	sqlite3_stmt *held = table->model->read_held;

	(void)sqlite3_bind_text(held, 1, table->name, -1, SQLITE_STATIC);
	while (sqlite3_step(held) == SQLITE_ROW) {
		const char *batch = sqlite3_column_blob(held, 0);

		if (!batch)
			rdt_raise_nomem(inserter->heap);
		rdt_insert_batch(inserter, table,
		                 (struct rdt_str){ batch, (size_t)sqlite3_column_bytes(held, 0) });
	}
	rdt_db_check_on(inserter->heap, table->model, sqlite3_reset(held));
}

void rdt_table_drop_held(struct rdt_table *table)
{
	if (!table->held)
		return;
	rdt_db_exec(table->model, "DELETE FROM t_held WHERE name = '%s'", table->name);
	table->held = table->wanted = false;
}

void rdt_db_want_table(struct rdt_model *model, const char *name)
{
	rdt_vec_each(table, &model->tables)
		(*table)->wanted |= (*table)->held && !strcmp((*table)->name, name);
}

static void insert_wanted(void *arg)
{
	struct rdt_model *model = arg;

	rdt_vec_each(table, &model->tables) {
		if (!(*table)->wanted)
			continue;
		rdt_writer_run(model, insert_held, *table);
		rdt_table_drop_held(*table);
	}
	rdt_db_flush(model);
}

void rdt_db_insert_held(struct rdt_model *model, bool all)
{
	rdt_db_flush(model);
	rdt_vec_each(table, &model->tables)
		(*table)->wanted |= all && (*table)->held;
	if (model->hold)
		rdt_db_change(model, insert_wanted);
}
