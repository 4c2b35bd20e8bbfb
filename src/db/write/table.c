/* Queues rows as bytes, and leaves all other work on them to the writer. */
#include "db/write/batch.h"

#include <errno.h>

struct rdt_table *rdt_model_table(struct rdt_model *model, const char *name)
{
	rdt_vec_each(known, &model->tables) {
		if (!strcmp((*known)->name, name))
			return *known;
	}
	struct rdt_table *table = RDT_NEW(model->heap, struct rdt_table);

	table->model = model;
	table->name = rdt_text_copy(model->heap, name);
	table->queued.heap = model->heap;
	rdt_vec_push(model->heap, &model->tables, table);
	return table;
}

void rdt_table_put(struct rdt_table *table, const struct rdt_value *row, size_t columns)
{
	/* SQLite checks the first row against the schema. */
	if (table->columns && columns != table->columns)
		rdt_raise(table->model->heap, -EINVAL, "%s has %zu columns, not %zu", table->name,
		          table->columns, columns);
	rdt_table_pack(table, row, columns);
}

void rdt_table_clear(struct rdt_table *table)
{
	table->queued.len = 0;
	if (!table->written)
		return;
	rdt_writer_wait(table->model);
	rdt_table_drop_held(table);
	rdt_db_exec(table->model, "DELETE FROM %s", table->name);
}

void rdt_model_change(struct rdt_model *model, const char *sql)
{
	rdt_db_insert_held(model, true);
	rdt_db_exec(model, "%s", sql);
}

void rdt_db_flush(struct rdt_model *model)
{
	rdt_db_need_tables(model);
	rdt_writer_wait(model);
	rdt_vec_each(table, &model->tables)
		if ((*table)->queued.len)
			rdt_writer_send(*table, false);
	if (!sqlite3_get_autocommit(model->db))
		rdt_db_exec(model, "COMMIT");
}
