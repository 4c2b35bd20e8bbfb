/* Registers as a reader found them, on their way to a rule file. */
#ifndef RDT_IMPORT_MAP_H
#define RDT_IMPORT_MAP_H

#include "util/vec.h"

#define RDT_IMPORT_MAX_COUNT 4096

struct rdt_import_place {
	const char *file;
	unsigned line, column;
};

struct rdt_import_value {
	const char *name;
	uint64_t number;
};

struct rdt_import_field {
	struct rdt_import_place place;
	const char *name;
	const char *about; /* may be NULL */
	unsigned msb, lsb;
	bool read_clears;
	RDT_VEC(struct rdt_import_value) values;
};

struct rdt_import_register {
	struct rdt_import_place place;
	const char *name;
	const char *about; /* may be NULL */
	uint64_t address;
	uint64_t count, stride, first; /* of an array, in whose name a * may stand for the index */
	unsigned bits;                 /* 0 if the file does not say */
	bool read_clears;
	RDT_VEC(struct rdt_import_field *) fields;
};

struct rdt_import_map {
	struct rdt_import_place place;
	const char *name;
	const char *about; /* may be NULL */
	RDT_VEC(uint64_t) bases;
	bool big_endian;
	RDT_VEC(struct rdt_import_register *) registers;
};

struct rdt_import_note {
	struct rdt_import_place place;
	const char *text;
	size_t order;
};

struct rdt_import {
	struct rdt_heap *heap;
	struct rdt_names only; /* globs of the defines, peripherals or blocks to take */
	RDT_VEC(struct rdt_import_map *) maps;
	RDT_VEC(struct rdt_import_note) notes;
	size_t registers; /* made so far */
};

_Noreturn void rdt_import_fail(const struct rdt_import *import, struct rdt_import_place place,
                               const char *format, ...) RDT_PRINTF(3, 4);
/* Tells the user of something that was left out or assumed. */
void rdt_import_note(struct rdt_import *import, struct rdt_import_place place, const char *format,
                     ...) RDT_PRINTF(3, 4);
bool rdt_import_wants(const struct rdt_import *import, const char *name);

/* Whether one of the blank-separated `words` stands between the name's '_'s, in any case. */
bool rdt_has_word(const char *name, const char *words);
/* A copy in upper case. */
char *rdt_import_upper(struct rdt_heap *heap, struct rdt_str text);

/* These make a name of letters, digits and '_' of whatever text they get. */
const char *rdt_import_name(struct rdt_heap *heap, const char *text);
struct rdt_import_map *rdt_import_add_map(struct rdt_import *import, struct rdt_import_place place,
                                          const char *name);
struct rdt_import_register *rdt_import_add_register(struct rdt_import *import,
                                                    struct rdt_import_map *map,
                                                    struct rdt_import_place place, const char *name,
                                                    uint64_t address);
/* NULL, with a note, if the bits are not within 63 to 0. */
struct rdt_import_field *rdt_import_add_field(struct rdt_import *import,
                                              struct rdt_import_register *reg,
                                              struct rdt_import_place place, const char *name,
                                              uint64_t lsb, uint64_t width);
/* Leaves it out, with a note, if it does not fit or has a name already. */
void rdt_import_add_value(struct rdt_import *import, struct rdt_import_field *field,
                          struct rdt_import_place place, const char *name, uint64_t number);

/* Sorts a map, and leaves out, with a note, what shares an address, a bit or a name. */
void rdt_import_settle(struct rdt_import *import, struct rdt_import_map *map);
/* write.c: the maps must be settled. Adds a note for each counter, since only its name shows it. */
struct rdt_str rdt_import_yaml(struct rdt_import *import, const char *source);

static inline uint64_t rdt_import_ones(unsigned width)
{
	return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

static inline uint64_t rdt_import_mask(const struct rdt_import_field *field)
{
	return rdt_import_ones(field->msb - field->lsb + 1) << field->lsb;
}

#endif
