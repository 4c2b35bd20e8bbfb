/* Copies a model's tables cell by cell, so that a new table or column needs no change here. */
#include "db/database.h"

/* The names are those of the new model, since a saved file may hold any. */
#define TABLES_SQL                                                                                 \
	"SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 't_*' AND name NOT IN " \
	"('t_events', 't_forms')"
#define STATE_TABLES_SQL                                                                           \
	TABLES_SQL " AND name IN ('t_sources', 't_scopes', 't_objects', 't_counters')"

static void copy_table(struct rdt_heap *heap, struct rdt_table *to, struct rdt_query *rows,
                       const char *name, rdt_row_editor *edit, void *self)
{
	size_t count = rdt_query_columns(rows);
	struct rdt_fields row = { rdt_alloc(heap, count * sizeof(*row.at)), count, count };
	struct rdt_value *values = rdt_alloc(heap, count * sizeof(*values));

	while (rdt_query_next(rows)) {
		for (size_t i = 0; i < count; i++)
			row.at[i] = (struct rdt_field){ rdt_query_column_name(rows, i),
				                        rdt_query_value(rows, i) };
		edit(self, name, &row);
		for (size_t i = 0; i < count; i++)
			values[i] = row.at[i].value;
		rdt_table_put(to, values, count);
	}
	rdt_query_close(rows);
}

void rdt_model_copy_edited(struct rdt_heap *heap, struct rdt_model *to, struct rdt_model *from,
                           bool only_state, rdt_row_editor *edit, void *self)
{
	struct rdt_query *query =
		rdt_query_tables(heap, to, only_state ? STATE_TABLES_SQL : TABLES_SQL);
	struct rdt_names tables = { 0 };

	while (rdt_query_next(query))
		rdt_vec_push(heap, &tables, rdt_strdup(heap, rdt_query_value(query, 0).text));
	rdt_query_close(query);
	rdt_vec_each(name, &tables) {
		const char *sql = rdt_format(heap, "SELECT * FROM %s%s", *name,
		                             strcmp(*name, "t_cm_events")
		                                     ? ""
		                                     : " UNION ALL " RDT_ATTACHED_CM_EVENTS_SQL);

		copy_table(heap, rdt_model_table(to, *name), rdt_query_tables(heap, from, sql),
		           *name, edit, self);
	}
}
