/*
 * In: rows and events, which table.c and events.c pack into batches of bytes.
 * Out: rows in SQLite. writer.c hands the batches to a thread if there is one, event_shapes.c and
 * insert.c unpack them, and SQLite reads the cells through a virtual table. Uses: core, util.
 */
#ifndef RDT_DB_WRITE_BATCH_H
#define RDT_DB_WRITE_BATCH_H

#include "db/database.h"
#include "util/prefetch.h"

#define RDT_BATCH_BYTES (128 << 10)
#define RDT_BATCH_AHEAD_BYTES 1024
#define RDT_USUAL_ROW_BYTES 320

/* A table's queue of rows. Its name and columns do not change once it has a row. */
struct rdt_table {
	struct rdt_model *model;
	const char *name;
	size_t columns; /* 0 for the events */
	struct rdt_buf queued;
	bool written;
	/* These belong to the inserter. */
	sqlite3_stmt *insert;
	struct rdt_cleanup *finalize;
	size_t given;              /* the columns that `insert` sets; the rest get their defaults */
	uint64_t constant;         /* a bit for each column that it takes as a parameter */
	const char **column_names; /* NULL until a big batch comes */
	uint64_t default_one; /* a bit for each column with DEFAULT 1; no other default is used */
};

/* A packed event is this, then the text of its line, then each field's name pointer and value. It
 * is padded to be aligned. */
struct rdt_packed_event {
	const char *name;
	int64_t repeats, line, time_us;
	struct {
		int64_t endpoint_id, event, status;
	} cm; /* all 0 for none */
	uint32_t scope_id, source_id, text_bytes, field_bytes;
};

static inline size_t rdt_packed_event_bytes(const struct rdt_packed_event *event)
{
	const size_t unit = _Alignof(struct rdt_packed_event);

	return (sizeof(*event) + event->text_bytes + event->field_bytes + unit - 1) / unit * unit;
}

/* A packed value is its type in a byte, then a number, or a length and text. */
#define RDT_PACKED_VALUE_BYTES (1 + sizeof(int64_t))

static inline char *rdt_pack(char *to, const void *from, size_t bytes)
{
	if (bytes)
		memcpy(to, from, bytes);
	return to + bytes;
}

static inline char *rdt_pack_value(char *to, const struct rdt_value *value)
{
	*to++ = (char)value->type;
	if (value->type == RDT_INT)
		return rdt_pack(to, &value->number, sizeof(value->number));
	if (value->type == RDT_NULL)
		return to;
	uint32_t len = (uint32_t)value->text.len;

	return rdt_pack(rdt_pack(to, &len, sizeof(len)), value->text.ptr, len);
}

/* A value as SQLite will read it. */
struct rdt_cell {
	enum rdt_type type;
	uint32_t len;
	union {
		int64_t number;
		const char *text;
	};
};

static inline const char *rdt_unpack_value(const char *from, struct rdt_cell *cell)
{
	cell->type = (enum rdt_type)(unsigned char)*from++;
	if (cell->type == RDT_INT) {
		memcpy(&cell->number, from, sizeof(cell->number));
		return from + sizeof(cell->number);
	}
	if (cell->type == RDT_NULL)
		return from;
	memcpy(&cell->len, from, sizeof(cell->len));
	cell->text = from + sizeof(cell->len);
	return cell->text + cell->len;
}

/* One of a packed event's fields. */
static inline const char *rdt_unpack_field(const char *from, const char **name,
                                           struct rdt_cell *cell)
{
	memcpy((void *)name, from, sizeof(*name));
	return rdt_unpack_value(from + sizeof(*name), cell);
}

struct rdt_cells {
	struct rdt_cell *at;
	size_t count, room;
};

/* All that writing a batch changes. One thread uses it at a time, with the connection. */
struct rdt_inserter {
	struct rdt_heap *heap;    /* no child of the model's, so that it can raise on any thread */
	struct rdt_heap *scratch; /* for the text of one batch */
	struct rdt_model *model;
	struct rdt_cells cells;
	struct rdt_forms *shapes;
	bool registered;
	/* The rows that the virtual table shows. */
	const struct rdt_cell *first, *end;
	size_t columns;
};

/* Returns room for `bytes` at the end of the table's queue. */
static inline char *rdt_table_reserve(struct rdt_table *table, size_t bytes)
{
	struct rdt_buf *queued = &table->queued;

	if (queued->room - queued->len <= bytes)
		return rdt_buf_reserve(queued, bytes);
	/* The writing thread used this memory last, so it is in another CPU's cache. */
	if (queued->room - queued->len > RDT_BATCH_AHEAD_BYTES + RDT_USUAL_ROW_BYTES)
		rdt_prefetch(queued->ptr + queued->len + RDT_BATCH_AHEAD_BYTES,
		             RDT_USUAL_ROW_BYTES);
	return queued->ptr + queued->len;
}

/* Empties the table's queue. With `more` to come, the rows may be written after it returns. */
void rdt_writer_send(struct rdt_table *table, bool more);
/* Returns when every batch sent is written, and the connection is free. */
void rdt_writer_wait(struct rdt_model *model);
/* The model's inserter, made on first use. Wait before using it. */
struct rdt_inserter *rdt_writer_inserter(struct rdt_model *model);

/* Queues what was packed between rdt_table_reserve() and `end`. */
static inline void rdt_table_commit(struct rdt_table *table, const char *end)
{
	table->queued.len = (size_t)(end - table->queued.ptr);
	if (table->queued.len >= RDT_BATCH_BYTES)
		rdt_writer_send(table, true);
}

/* These raise to the inserter's heap. */
void rdt_insert_batch(struct rdt_inserter *inserter, struct rdt_table *table, struct rdt_str batch);
void rdt_insert_events(struct rdt_inserter *inserter, struct rdt_str batch);
/* Inserts whole rows, and empties `cells`. */
void rdt_insert_cells(struct rdt_inserter *inserter, struct rdt_table *table,
                      struct rdt_cells *cells);
/* The text as valid UTF-8: itself, or a copy that lasts for the batch. */
struct rdt_cell rdt_insert_text(struct rdt_inserter *inserter, struct rdt_str text);
/* Later events share no shape with earlier ones, so unused shapes may be deleted. */
void rdt_shapes_forget(struct rdt_inserter *inserter);

/* Adds `count` cells for the caller to fill. */
static inline struct rdt_cell *rdt_cells_add(struct rdt_heap *heap, struct rdt_cells *cells,
                                             size_t count)
{
	if (cells->room - cells->count < count) {
		size_t room = 2 * cells->room + count;

		cells->at = rdt_realloc(heap, cells->at, room * sizeof(*cells->at));
		cells->room = room;
	}
	cells->count += count;
	return cells->at + cells->count - count;
}

#endif
