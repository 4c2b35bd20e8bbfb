/* The functions behind the rows of prefix.c's table. */
#ifndef RDT_LOG_FORMAT_LAYERS_H
#define RDT_LOG_FORMAT_LAYERS_H

#include "log/format/prefix.h"

/* One line being peeled. */
struct rdt_peeling {
	struct rdt_prefix *prefix;
	struct rdt_str known_host;              /* the last that a line named */
	const struct rdt_host_set *shell_hosts; /* NULL while there are none */
	uint32_t forced;
	bool typical; /* it has a date that hardly anything but syslog starts a line with */
	struct rdt_str seconds; /* of the date that prefix->wall came from */
};

enum rdt_peeled {
	RDT_PEELED_NOTHING,
	RDT_PEELED_PERHAPS, /* ordinary text can look like this: it counts if a sure layer follows
	                     */
	RDT_PEELED_SURELY,
};

/* Takes a layer off `text`. With RDT_PEELED_NOTHING, `text` is thrown away and `line` is untouched.
 */
typedef enum rdt_peeled rdt_peel_fn(struct rdt_str *text, struct rdt_peeling *line);

/* layers_dmesg.c */
rdt_peel_fn rdt_peel_stamp, rdt_peel_delta, rdt_peel_caller, rdt_peel_level, rdt_peel_level_names;
rdt_peel_fn rdt_peel_local_date, rdt_peel_iso_date, rdt_peel_talos, rdt_peel_dropped;
/* layers_syslog.c */
rdt_peel_fn rdt_peel_syslog, rdt_peel_rfc5424, rdt_peel_monotonic_tag, rdt_peel_kernel_tag;
/* layers_outer.c */
rdt_peel_fn rdt_peel_quote, rdt_peel_backticks, rdt_peel_diff_mark, rdt_peel_grep, rdt_peel_branch;
rdt_peel_fn rdt_peel_mark, rdt_peel_ci_stamp, rdt_peel_ci_step, rdt_peel_host;
/* layers_trace.c */
rdt_peel_fn rdt_peel_trace, rdt_peel_latency_trace, rdt_peel_dumped_trace, rdt_peel_trace_gap;

/* Takes "kern  :err   :", "kern: err:" or "kern.err". Leaves the text alone on failure. */
bool rdt_take_facility_and_level(struct rdt_str *text, char separator);
/* Takes what follows a syslog header's host, up to the message, if it names a program. */
bool rdt_take_program_tag(struct rdt_str *text);
bool rdt_is_host_name(struct rdt_str word);

static inline void rdt_host_set_add(struct rdt_host_set *set, struct rdt_str name)
{
	uint64_t hash = rdt_hash(RDT_HASH_START, name);

	set->hashes[hash % RDT_COUNT(set->hashes)] = hash;
	set->used = true;
}

static inline bool rdt_host_set_has(const struct rdt_host_set *set, struct rdt_str name)
{
	uint64_t hash = rdt_hash(RDT_HASH_START, name);

	return set->hashes[hash % RDT_COUNT(set->hashes)] == hash;
}

static inline enum rdt_peeled rdt_surely_if(bool peeled)
{
	return peeled ? RDT_PEELED_SURELY : RDT_PEELED_NOTHING;
}

static inline void rdt_set_wall(struct rdt_peeling *line, const struct rdt_written_date *written)
{
	line->prefix->wall = written->date;
	line->seconds = written->seconds;
}

/* A userspace facility in the kernel's log is still the kernel's log, on the kernel's clock. */
static inline enum rdt_peeled rdt_from_kernel(struct rdt_peeling *line)
{
	line->prefix->origin = RDT_ORIGIN_KERNEL;
	return RDT_PEELED_SURELY;
}

#endif
