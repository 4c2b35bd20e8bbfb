/* The subjects of `rdmatriage show`, and what they share. They read only the public views. */
#ifndef RDT_OUTPUT_INSPECT_SHOW_SHOW_H
#define RDT_OUTPUT_INSPECT_SHOW_SHOW_H

#include "output/writer/rows.h"
#include "util/map.h"
#include "util/vec.h"

#define RDT_SHOW_WIDTH 100
/* The index of "table" in rdt_row_formats. */
#define RDT_SHOW_TABLE 0

/* A row of `boots`, and how its clock stands to the others. */
struct rdt_show_boot {
	int64_t id, number, partner_id, offset_us, wall_offset_us;
	const char *host, *kernel; /* may be NULL */
	bool is_trace, has_year;
	struct rdt_show_boot *trace; /* of this boot, or NULL */
	/* Times of boots with one `clock` can be compared, once `shift_us` is added. */
	int64_t clock, shift_us;
	bool dated; /* and they then count from 1970 */
};

struct rdt_show_place {
	const struct rdt_show_boot *boot; /* never NULL */
	int64_t source, line, time_us;    /* each may be RDT_UNKNOWN */
};

struct rdt_show {
	struct rdt_heap *heap;
	struct rdt_model *model;
	FILE *out;
	int format; /* an index into rdt_row_formats */
	bool all, raw;
	struct rdt_names remarks; /* for the reader, and no part of the rows; not escaped */

	/* Set by rdt_show_begin(). */
	struct rdt_names paths, file_names;
	RDT_VEC(struct rdt_show_boot *) boots;
	struct rdt_show_boot no_boot;
	struct rdt_map boots_by_name, traced_lines, words;
	struct rdt_buf key;
};

void rdt_show_connections(struct rdt_show *show);
void rdt_show_stacks(struct rdt_show *show);
void rdt_show_registers(struct rdt_show *show);
void rdt_show_timeline(struct rdt_show *show);

/* show.c */

/* Reads the sources and boots. Call it before a subject. */
void rdt_show_begin(struct rdt_show *show);
void rdt_show_remark(struct rdt_show *show, const char *text);
struct rdt_query *rdt_show_query(struct rdt_show *show, const char *sql);
/* RDT_UNKNOWN for NULL. */
int64_t rdt_show_int(struct rdt_query *query, size_t column);
/* A lasting copy, or NULL. Equal words are one pointer. */
const char *rdt_show_word(struct rdt_show *show, struct rdt_query *query, size_t column);

/* What a query selects first, for rdt_show_place(). */
#define RDT_SHOW_PLACE "source_id, line, time_us, host, boot"
#define RDT_SHOW_PLACE_COLUMNS 5
/* The keys that rdt_show_put_place() fills in. */
#define RDT_SHOW_PLACE_KEYS "source", "line", "time_us", "host", "boot"

struct rdt_show_place rdt_show_place(struct rdt_show *show, struct rdt_query *query);
/* Returns the cell after those that it filled. */
struct rdt_value *rdt_show_put_place(const struct rdt_show *show,
                                     const struct rdt_show_place *place, struct rdt_value *row);
/* NULL if the source is unknown. */
const char *rdt_show_path(const struct rdt_show *show, int64_t source);
/* "line 12", or "a.log:12" when there are several files. */
const char *rdt_show_where(const struct rdt_show *show, struct rdt_heap *heap,
                           const struct rdt_show_place *place);
/* Such as "node1 boot 2", with no more than tells it from the others. May be empty. */
const char *rdt_show_boot_name(const struct rdt_show *show, struct rdt_heap *heap,
                               const struct rdt_show_boot *boot);

/* These three give "" for RDT_UNKNOWN. */
const char *rdt_show_number(struct rdt_heap *heap, int64_t number);
const char *rdt_show_duration(struct rdt_heap *heap, int64_t us);
/* As dmesg prints a time. */
const char *rdt_show_seconds(struct rdt_heap *heap, int64_t us);

static inline const char *rdt_show_plural(int64_t count)
{
	return count == 1 ? "" : "s";
}

#endif
