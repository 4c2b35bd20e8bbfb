/*
 * In: rows and events, which table.c and events.c pack into batches of bytes.
 * Out: rows in SQLite. writer.c hands the batches to a thread if there is one, event_shapes.c and
 * insert.c unpack them, and SQLite reads the cells through a virtual table.
 * Uses: core, util.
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
	bool held, wanted; /* it has batches in t_held; a statement needs them */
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

/* In a table's row, a short number takes one of these in place of its type. */
enum {
	RDT_PACKED_32_BITS = RDT_TEXT + 1,
	RDT_PACKED_ZERO, /* and so on, as far as a byte goes */
};

static inline char *rdt_pack_column(char *to, const struct rdt_value *value)
{
	uint32_t number = (uint32_t)value->number;

	if (value->type != RDT_INT || number != value->number)
		return rdt_pack_value(to, value);
	if (number <= UINT8_MAX - RDT_PACKED_ZERO) {
		*to = (char)(RDT_PACKED_ZERO + number);
		return to + 1;
	}
	*to = RDT_PACKED_32_BITS;
	return rdt_pack(to + 1, &number, sizeof(number));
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

static inline const char *rdt_unpack_column(const char *from, struct rdt_cell *cell)
{
	uint32_t number = (unsigned char)*from;

	if (number < RDT_PACKED_32_BITS)
		return rdt_unpack_value(from, cell);
	cell->type = RDT_INT;
	if (number >= RDT_PACKED_ZERO) {
		cell->number = number - RDT_PACKED_ZERO;
		return from + 1;
	}
	memcpy(&number, from + 1, sizeof(number));
	cell->number = number;
	return from + 1 + sizeof(number);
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

/* A virtual table of the cells being inserted, with its only cursor. */
struct rdt_cell_table {
	sqlite3_vtab base;
	sqlite3_vtab_cursor cursor;
	const struct rdt_cell *row, *end;
	size_t columns;
};

/* All that writing a batch changes. One thread uses it at a time, with the connection. */
struct rdt_inserter {
	struct rdt_heap *heap;    /* no child of the model's, so that it can raise on any thread */
	struct rdt_heap *scratch; /* for the text of one batch */
	struct rdt_model *model;
	struct rdt_cells cells;
	struct rdt_shapes *shapes;
	bool registered;
	struct rdt_cell_table source;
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
/* Waits, and runs work(arg), which raises to the inserter's heap. */
void rdt_writer_run(struct rdt_model *model, void (*work)(void *), void *arg);
/* Deletes the table's held batches. Wait first. */
void rdt_table_drop_held(struct rdt_table *table);
/* The model's inserter, made on first use. Wait before using it. */
struct rdt_inserter *rdt_writer_inserter(struct rdt_model *model);

/* rdt_table_put(), for a row so common that the compiler should see its types. */
static inline void rdt_table_pack(struct rdt_table *table, const struct rdt_value *row,
                                  size_t columns)
{
	size_t bytes = columns * RDT_PACKED_VALUE_BYTES;

	/* Set only once, since the inserter reads it from its own thread. */
	if (!table->columns)
		table->columns = columns;
#pragma GCC unroll 8
	for (size_t i = 0; i < columns; i++)
		bytes += row[i].text.len;
	char *to = rdt_table_reserve(table, bytes);

#pragma GCC unroll 8
	for (size_t i = 0; i < columns; i++)
		to = rdt_pack_column(to, &row[i]);
	table->queued.len = (size_t)(to - table->queued.ptr);
	if (table->queued.len >= RDT_BATCH_BYTES)
		rdt_writer_send(table, true);
}

/* These raise to the inserter's heap. */
void rdt_insert_batch(struct rdt_inserter *inserter, struct rdt_table *table, struct rdt_str batch);
void rdt_hold_batch(struct rdt_inserter *inserter, const struct rdt_table *table,
                    struct rdt_str batch);
/* Begins a transaction, unless one is open. */
void rdt_insert_begin(const struct rdt_inserter *inserter);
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
