/*
 * In: a number, a dump or a register's value, as a person types it.
 * Out: what it means by the rules' code tables and register maps, as text or JSON.
 * Uses: output/writer, rules, db, util.
 */
#ifndef RDT_OUTPUT_INSPECT_DECODE_DECODE_H
#define RDT_OUTPUT_INSPECT_DECODE_DECODE_H

#include "db/model.h"
#include "output/writer/wording.h"
#include "rules/expr/codes.h"
#include "rules/knowledge/register_map.h"

#include <stdio.h>

/* A kind of value that can be decoded, by either a table or a map. */
struct rdt_kind {
	const char *name;
	const char *about; /* may be NULL */
	const struct rdt_code_table *table;
	const struct rdt_register_map *map;
};

struct rdt_kinds {
	struct rdt_kind *at;
	size_t count, room;
};

struct rdt_decoder {
	struct rdt_heap *heap;
	const struct rdt_code_tables *codes;
	const struct rdt_register_maps *maps;
};

struct rdt_decoded_field {
	const char *name;
	const char *place; /* such as "bits 7:0" or "byte 55" */
	unsigned width;    /* in bits */
	int64_t value;
	const char *code, *meaning; /* may be NULL */
	struct rdt_names variants;  /* of the hardware that have this field; none if all do */
	bool fault, minor, unconfirmed;
	bool ignorable; /* a clear flag, which text leaves out */
};

struct rdt_decoded {
	const char *input;
	const char *heading; /* the value, written out */
	const char *answer;
	const char *name, *meaning;    /* may be NULL */
	int64_t value, address, queue; /* may be RDT_UNKNOWN */
	const char *mismatch;          /* with the register's constant; may be NULL */
	bool known;
	bool ignorable; /* a zero in a dump, which text leaves out */
	RDT_VEC(struct rdt_decoded_field) fields;
	struct rdt_names notes;
};

/* An entry with no numbers, which is known. */
#define RDT_DECODED_TEXT                                                                           \
	((struct rdt_decoded){ .value = RDT_UNKNOWN,                                               \
	                       .address = RDT_UNKNOWN,                                             \
	                       .queue = RDT_UNKNOWN,                                               \
	                       .known = true })

struct rdt_decodings {
	struct rdt_decoded *at;
	size_t count, room;
};

/* kinds.c */

/* By name. Variants of a map and tables of words are left out. */
struct rdt_kinds rdt_decode_kinds(const struct rdt_decoder *decoder);
/* `variant` may be NULL. Raises with the choices if either is unknown. */
struct rdt_kind rdt_decode_kind(const struct rdt_decoder *decoder, const char *name,
                                const char *variant);
/* With no values, gives every code or register of the kind. Only a table takes values here. */
struct rdt_decodings rdt_decode(const struct rdt_decoder *decoder, const struct rdt_kind *kind,
                                const struct rdt_names *values);
/* A variant's name without that of its hardware. */
const char *rdt_variant_name(const struct rdt_register_map *map);

/* words.c */

/* Decimal, or hex if it has 0x, a hex letter or a leading zero. It may be signed. */
bool rdt_decode_number(const char *text, int64_t *number);
/* Whatever their case, and with blanks, hyphens and underscores alike. */
bool rdt_decode_same_name(const char *a, const char *b);
/* Raises that no `what` is called `word`, with a likely one and the choices. */
_Noreturn void rdt_decode_refuse(struct rdt_heap *heap, const char *what, const char *word,
                                 struct rdt_names choices);

/* codes.c */

struct rdt_decoded rdt_decode_code(const struct rdt_decoder *decoder,
                                   const struct rdt_code_table *table, const char *text);
/* The words may be the rows of a dump, with their offsets. */
struct rdt_decoded rdt_decode_record(const struct rdt_decoder *decoder,
                                     const struct rdt_code_table *table, const char *text);

/* registers.c */

struct rdt_decoded rdt_decode_register(const struct rdt_decoder *decoder,
                                       const struct rdt_register_map *map, const char *text);
/* `name` is NULL if the address tells the register. */
struct rdt_decoded rdt_decode_reading(const struct rdt_decoder *decoder,
                                      const struct rdt_register_map *map, const char *name,
                                      int64_t address, int64_t value);
/* Every register of the map and of its variants, by address. */
struct rdt_decodings rdt_decode_register_list(const struct rdt_decoder *decoder,
                                              const struct rdt_register_map *map);

/* dumps.c */

/* Adds the model's dumps of this hardware, and then the counters that moved between them. */
void rdt_decode_dumps(const struct rdt_decoder *decoder, const struct rdt_register_map *map,
                      struct rdt_model *model, struct rdt_decodings *all);

/* print.c */

void rdt_kinds_print(struct rdt_heap *heap, const struct rdt_kinds *kinds, bool json, FILE *out);
void rdt_decodings_print(struct rdt_heap *heap, const struct rdt_kind *kind,
                         const struct rdt_decodings *all, bool json, FILE *out);

#endif
