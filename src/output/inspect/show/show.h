/*
 * In: a model, and the rules.
 * Out: its connections, stacks, registers, timeline, ports, counters, ranks or lives, as a table,
 * CSV or JSON.
 * Uses: output/report, output/writer, triage, rules, db, core, util.
 *
 * Each subject of `rdmatriage show` has a file. This is what they share.
 */
#ifndef RDT_OUTPUT_INSPECT_SHOW_SHOW_H
#define RDT_OUTPUT_INSPECT_SHOW_SHOW_H

#include "db/read/cursor.h"
#include "output/writer/page.h"
#include "output/writer/rows.h"
#include "rules/knowledge/display.h"

/* The index of "table" in rdt_row_formats. */
#define RDT_SHOW_TABLE 0

/* A boot, and how its clock stands to the others. */
struct rdt_show_boot {
	struct rdt_scope scope; /* its id and number are 0 if the boot is not known */
	uint32_t partner_id;
	/* Times of boots with one `clock` can be compared, once `shift_us` is added. */
	int64_t clock, shift_us;
	bool dated, has_year; /* dated times then count from 1970 */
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
	struct rdt_page page;
	const struct rdt_ruleset *rules;
	const struct rdt_display *display;
	struct rdt_names paths, file_names;
	RDT_VEC(struct rdt_show_boot) boots;
	struct rdt_map boots_by_id, boots_by_name;
	struct rdt_buf key;
};

void rdt_show_connections(struct rdt_show *show);
void rdt_show_stacks(struct rdt_show *show);
void rdt_show_registers(struct rdt_show *show);
void rdt_show_timeline(struct rdt_show *show);
void rdt_show_ports(struct rdt_show *show);
void rdt_show_counters(struct rdt_show *show);
void rdt_show_ranks(struct rdt_show *show);
void rdt_show_lives(struct rdt_show *show);

/* show.c */

/* Reads the sources and boots. Call it before a subject. */
void rdt_show_begin(struct rdt_show *show, const struct rdt_ruleset *rules);
#define rdt_show_remark(show, ...) rdt_names_printf((show)->heap, &(show)->remarks, __VA_ARGS__)
/* Says that `count` rows were left out of a table, if any were. */
void rdt_show_left_out(struct rdt_show *show, size_t count, const char *noun);
/* Begins CSV or JSON. NULL ends the keys. */
struct rdt_row_writer *rdt_show_rows(const struct rdt_show *show, const char *const *keys);

/* Never NULL. A trace has the host and number of its log, and only its id finds it. */
const struct rdt_show_boot *rdt_show_boot_named(struct rdt_show *show, const char *host,
                                                int64_t number);
const struct rdt_show_boot *rdt_show_boot(const struct rdt_show *show, int64_t id);

/* The keys that rdt_show_put_place() writes. */
#define RDT_SHOW_PLACE_KEYS "source", "line", "time_us", "host", "boot"

/* `boot_id` is 0 for a row that has none. */
struct rdt_show_place rdt_show_place(struct rdt_show *show, struct rdt_row_place at,
                                     int64_t boot_id);
void rdt_show_put_place(const struct rdt_show *show, struct rdt_row_writer *rows,
                        struct rdt_show_place place);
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

static inline bool rdt_show_same_host(const struct rdt_show_boot *a, const struct rdt_show_boot *b)
{
	return rdt_same_text(a->scope.host, b->scope.host);
}

static inline const char *rdt_show_label(const char *transport_label)
{
	return transport_label ? transport_label : "RDMA";
}

#endif
