/* Finds registers, fields and named values among the #defines of a C header. */
#ifndef RDT_IMPORT_HEADER_H
#define RDT_IMPORT_HEADER_H

#include "import/defines.h"

/* What a define's last words say that it is. */
enum rdt_ending {
	RDT_ENDING_NONE,
	RDT_ENDING_OFFSET, /* of a register, or of a field within one */
	RDT_ENDING_REGISTER,
	RDT_ENDING_MASK,
	RDT_ENDING_SHIFT,
	RDT_ENDING_WIDTH,
	RDT_ENDING_MSB,
	RDT_ENDINGS,
};

struct rdt_header_register;

/* A define with a number. */
struct rdt_constant {
	const struct rdt_define *define;
	struct rdt_number number;
	uint64_t stride;  /* of a macro that takes an index; its number is that for index 0 */
	const char *name; /* in upper case, and without a REG before its last word */
	const char *stem; /* that without its ending */
	enum rdt_ending ending;
	bool has_reg_word; /* its name had that REG */
	/* Its neighbours, or NULL where a blank line or a heading comes between. */
	const struct rdt_constant *before, *after;
	struct rdt_header_register *reg; /* if it is one */
	bool used;
	const char *why_unused; /* may be NULL */
};

struct rdt_header_register {
	const struct rdt_constant *constant;
	const char *stem;
	struct rdt_import_register *made;
	unsigned hex_field_run; /* the run in which a bare hex number was taken for its field */
};

struct rdt_header {
	struct rdt_import *import;
	struct rdt_heap *heap;
	struct rdt_defines *defines;
	struct rdt_import_map *map;
	RDT_VEC(struct rdt_constant) constants;
	struct rdt_map stems; /* stem: the first constant with each ending, by enum rdt_ending */
	RDT_VEC(struct rdt_header_register *) registers;
	struct rdt_map registers_by_stem;
	uint64_t base;      /* the last bus address that was defined, or 0 */
	const char *prefix; /* of the registers' stems, with its '_' */
};

/* header.c: adds one map. `text` is that of all the files, for the comments of Vitis HLS. */
void rdt_header_import(struct rdt_defines *defines, struct rdt_import_place place,
                       const char *file_stem, struct rdt_str text);
/* The constant with the same stem and that ending, or NULL. */
struct rdt_constant *rdt_header_sibling(const struct rdt_header *header,
                                        const struct rdt_constant *constant,
                                        enum rdt_ending ending);
/* The value of the longest key that is `name` or its first words, or NULL. */
void *rdt_longest_start(const struct rdt_map *map, const char *name);
/* Whether it says how far a field is shifted. */
bool rdt_header_is_shift(const struct rdt_header *header, const struct rdt_constant *constant);

/* header_registers.c */
void rdt_header_find_registers(struct rdt_header *header);
/* header_blocks.c */
void rdt_header_drop_other_blocks(struct rdt_header *header);
/* header_fields.c */
void rdt_header_find_fields(struct rdt_header *header);
/* hls.c: false, with nothing done, unless Vivado HLS or Vitis HLS wrote the header. */
bool rdt_header_read_hls(struct rdt_header *header, struct rdt_str text);

/* Without the prefix that the registers share. */
static inline const char *rdt_short_name(const struct rdt_header *header, const char *name)
{
	struct rdt_str rest = rdt_str_of(name);

	rdt_str_take(&rest, header->prefix);
	return rest.ptr;
}

static inline const char *rdt_last_word(const char *name)
{
	return strrchr(name, '_') ? strrchr(name, '_') + 1 : name;
}

static inline bool rdt_ends_in(const char *name, const char *words)
{
	return rdt_has_word(rdt_last_word(name), words);
}

static inline bool rdt_is_one_run_of_bits(uint64_t mask)
{
	return mask && !((mask + (mask & -mask)) & mask);
}

#endif
