#include "db/read/registers.h"

#include <inttypes.h>

static const struct rdt_column register_columns[] = {
	RDT_COLUMNS_OF_PLACE(rdt_register_row), RDT_COLUMN(rdt_register_row, id),
	RDT_COLUMN(rdt_register_row, dump_id),  RDT_COLUMN(rdt_register_row, address),
	RDT_COLUMN(rdt_register_row, queue),    RDT_COLUMN(rdt_register_row, value),
	RDT_COLUMN(rdt_register_row, name),     RDT_COLUMN(rdt_register_row, map),
	RDT_COLUMN(rdt_register_row, access),   { 0 },
};

static const struct rdt_column field_columns[] = {
	RDT_COLUMN(rdt_register_field_row, register_id),
	RDT_COLUMN(rdt_register_field_row, msb),
	RDT_COLUMN(rdt_register_field_row, lsb),
	RDT_COLUMN(rdt_register_field_row, value),
	RDT_COLUMN_AS(rdt_register_field_row, name, "ifnull(name, '')"),
	{ 0 },
};

#define REGISTERS register_columns, sizeof(struct rdt_register_row)
#define FIELDS field_columns, sizeof(struct rdt_register_field_row)

const struct rdt_register_row *rdt_read_registers(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, REGISTERS, "registers ORDER BY id");
}

const struct rdt_register_row *rdt_read_latest_registers(struct rdt_heap *heap,
                                                         struct rdt_model *model, size_t most)
{
	return rdt_cursor_open(heap, model, REGISTERS,
	                       "(SELECT * FROM registers ORDER BY id DESC LIMIT %zu) ORDER BY id",
	                       most);
}

const struct rdt_register_field_row *rdt_read_all_register_fields(struct rdt_heap *heap,
                                                                  struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, FIELDS,
	                       "register_fields ORDER BY register_id, msb DESC, name");
}

const struct rdt_register_field_row *rdt_read_register_fields(struct rdt_heap *heap,
                                                              struct rdt_model *model,
                                                              int64_t register_id,
                                                              bool highest_first)
{
	return rdt_cursor_open(heap, model, FIELDS,
	                       "register_fields WHERE register_id = %" PRId64 " ORDER BY %s",
	                       register_id, highest_first ? "lsb DESC" : "lsb, msb");
}
