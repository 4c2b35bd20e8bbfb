/* Tables that give numbers, or words, a name and a meaning. */
#ifndef RDT_RULES_EXPR_CODES_H
#define RDT_RULES_EXPR_CODES_H

#include "util/map.h"
#include "util/tree.h"
#include "util/value.h"

struct rdt_code {
	const char *name;
	const char *meaning; /* may be NULL */
	int64_t number;      /* RDT_UNKNOWN for a word */
};

/* A part of a number, or of a record of bytes. */
struct rdt_code_field {
	const char *name;
	const char *about;  /* may be NULL */
	const char *codes;  /* the table that names its values; may be NULL */
	size_t first, last; /* the bytes of a record, which are read big-endian */
	unsigned msb, lsb;
	const char *when; /* if set, it counts only while that field has one of `when_values` */
	RDT_VEC(int64_t) when_values;
	bool unconfirmed;
};

struct rdt_code_table {
	const char *name;
	const char *about;    /* may be NULL, as may the next two */
	const char *negative; /* the table that has the negative numbers */
	const char *spelled;  /* a table from other wordings, in lower case, to these numbers */
	bool sign_ignored;
	int64_t mask;
	size_t length; /* of a record in bytes; 0 for a number */
	struct rdt_map numbers, words;
	RDT_VEC(const struct rdt_code *) numbered;
	RDT_VEC(struct rdt_code_field) fields;
};

struct rdt_code_tables {
	struct rdt_heap *heap;
	struct rdt_map by_name;
	RDT_VEC(const struct rdt_code_table *) all;
};

struct rdt_code_tables *rdt_codes_new(struct rdt_heap *heap);
/* Reads a file's `codes` section. */
void rdt_codes_load(struct rdt_code_tables *tables, const struct rdt_node *section);
/* NULL when there is no such table. */
const struct rdt_code_table *rdt_codes_table(const struct rdt_code_tables *tables,
                                             struct rdt_str name);
/* NULL when the table, which may be NULL, lacks the value. */
const struct rdt_code *rdt_codes_find(const struct rdt_code_table *table, struct rdt_value value);

#endif
