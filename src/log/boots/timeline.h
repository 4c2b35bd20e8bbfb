/* The hosts and boots that the lines so far have shown. */
#ifndef RDT_LOG_BOOTS_TIMELINE_H
#define RDT_LOG_BOOTS_TIMELINE_H

#include "core/notes.h"
#include "log/options.h"
#include "util/map.h"

/* The lines of one boot, or of its trace, whether or not they are selected. */
struct rdt_timeline {
	struct rdt_host *host;
	struct rdt_scope *scope; /* NULL until a line is selected */
	uint32_t boot;           /* 0 before the first line */
	uint32_t source;         /* in which it began */
	uint32_t stretch;
	bool trace;
	struct rdt_clock clock;
	uint64_t lines, prefixed_lines, kernel_lines;
	uint64_t boot_id; /* a hash, or 0 */
	bool banner_seen;
	bool announced; /* the log said that a boot begins here */
	bool selected;  /* its last line was */
};

/* One run of a timeline, from one restart to the next. It outlasts the run. Numbered from 1. */
struct rdt_stretch {
	struct rdt_host *host;
	struct rdt_scope *scope; /* may be NULL */
	struct rdt_date first;   /* if `dated` */
	uint32_t boot;
	uint32_t before; /* the host's stretch before this one, or 0 */
	bool dated;
	bool from_start; /* it shows its boot beginning */
	bool is_old;     /* it is of the host's `old` timeline */
};

/* How the log being read stands to the host's earlier logs. See history.h. */
struct rdt_history {
	uint32_t log;        /* the `later_log` of its lines */
	uint32_t stretch;    /* the last stretch of the earlier logs */
	struct rdt_date end; /* the last date of the earlier logs; may be RDT_UNKNOWN */
	uint32_t old_boots;  /* that this log has shown before their first */
	bool caught_up;      /* this log has passed `end` */
	bool in_old;         /* its last line was older than `end` */
};

struct rdt_host {
	struct rdt_str name; /* NUL-terminated; empty when nothing names it */
	struct rdt_timeline log, trace, old;
	uint32_t last_stretch;
	struct rdt_history history;
	struct rdt_calendar calendar;
	/* For the default host of a source: the only host that the source's lines name. */
	struct rdt_host *named;
	bool names_several;
	/* For "last message repeated". */
	struct rdt_buf last_message;
	enum rdt_origin last_origin;
};

/* What the prompts, headings and clocks of a source have shown. See machines.h. */
struct rdt_paste {
	struct rdt_buf first;   /* the first machine that it named */
	struct rdt_buf next;    /* the one that the next line belongs to, or empty */
	struct rdt_buf made[2]; /* names for machines that have none */
	uint64_t lines_above;   /* the kernel's, before `first` was named */
	uint32_t clocks;        /* machines that were told apart by these alone */
	bool by_roles;          /* headings name its machines, and not prompts */
	bool parted;            /* it has named two */
};

struct rdt_boots {
	struct rdt_heap *heap;
	struct rdt_record_sink sink;
	struct rdt_notes *notes;
	struct rdt_calendar calendar; /* as each host's begins */
	RDT_VEC(struct rdt_stretch) stretches;
	struct rdt_map hosts;
	struct rdt_scopes scopes;
	/* The source being read. */
	uint32_t source;
	struct rdt_host *default_host, *host; /* `host` is that of the last line */
	bool boot_announced;                  /* for the next line of a log */
	bool in_trace;                        /* the last line with a prefix was a trace's */
	struct rdt_paste paste;
};

/* What, beside its prefixes, decides where a line goes. */
struct rdt_placing {
	struct rdt_str boot_id;
	bool announced; /* the log said before it that a boot begins */
	/* A number for its log, if that follows others that may hold the same lines; or 0. */
	uint32_t later_log;
	int64_t shift_us; /* if `shifted`, what to add to its date to get the earlier logs' */
	bool shifted;
	bool past_end; /* its log has passed the last kernel message of the earlier logs */
};

static inline void rdt_host_remember(struct rdt_host *host, struct rdt_str message,
                                     enum rdt_origin origin)
{
	host->last_message.len = 0;
	rdt_buf_add(&host->last_message, message);
	host->last_origin = origin;
}

static inline const char *rdt_host_name(const struct rdt_host *host)
{
	return host->name.len ? host->name.ptr : NULL;
}

#endif
