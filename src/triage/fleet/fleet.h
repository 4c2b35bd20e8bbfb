/* What a result says about many hosts at once. It depends on no id and on no order of inputs. */
#ifndef RDT_TRIAGE_FLEET_FLEET_H
#define RDT_TRIAGE_FLEET_FLEET_H

#include "core/result.h"
#include "rules/ruleset.h"

/* Fewer are a host and its target. */
#define RDT_FLEET_MIN_HOSTS 3
/* Faults that begin within this began together. It also allows for clocks that differ. */
#define RDT_FLEET_TOGETHER_US INT64_C(60000000)

#define RDT_EMPTY_LOG "empty log"

struct rdt_fleet_host {
	const char *name;
	const char *absence; /* why it has no log, or NULL if it has */
	bool expected;
	bool faulty;
	uint32_t boots;
	bool dated; /* it has a wall clock that compares with the others' */
};

/* In the order of their names. */
struct rdt_fleet_hosts {
	struct rdt_fleet_host **at;
	size_t count, room;
};

/* The most hosts on which something began within some span. */
struct rdt_fleet_burst {
	struct rdt_fleet_hosts hosts;
	int64_t first_us, last_us; /* by the wall clock */
};

/* The findings of warning or worse that have one fingerprint. */
struct rdt_fleet_group {
	const struct rdt_finding *example; /* the cause of its incident, if any is */
	enum rdt_severity severity;        /* the worst */
	uint64_t count;
	bool is_remote; /* a failure to reach a peer */
	struct rdt_fleet_hosts hosts;
	struct rdt_fleet_burst together; /* has no hosts unless there were many */
};

enum rdt_confidence {
	RDT_CONFIDENCE_LOW,
	RDT_CONFIDENCE_MEDIUM,
	RDT_CONFIDENCE_HIGH,
};

extern const char *const rdt_confidence_names[];

struct rdt_fleet_suspect {
	struct rdt_fleet_host *host; /* NULL if no log shows whose the address is */
	const char *address;         /* by which the witnesses know it; may be NULL */
	enum rdt_confidence confidence;
	const struct rdt_finding *fault; /* of its own hardware; may be NULL */
	/* Those that fail to reach it; with no address, those whose connections failed next. */
	struct rdt_fleet_hosts witnesses;
	int64_t lead_us; /* of its fault over the first of theirs, or RDT_UNKNOWN */
};

struct rdt_fleet {
	struct rdt_fleet_hosts hosts; /* the missing ones too */
	struct rdt_fleet_hosts missing, faulty, undated;
	RDT_VEC(struct rdt_fleet_group) groups;     /* the most important first */
	RDT_VEC(struct rdt_fleet_suspect) suspects; /* the surest first */
	const char *doubt;                          /* why faults have no suspect, or NULL */
	bool has_expected;                          /* the user named the hosts */
	bool has_year;                              /* its wall clock */
};

/* NULL for too few hosts, unless some are `expected`. The result is finished. */
struct rdt_fleet *rdt_fleet_compare(struct rdt_heap *heap, const struct rdt_result *result,
                                    const struct rdt_ruleset *rules,
                                    const struct rdt_names *expected);
/* Such as node[003-017,020]. */
const char *rdt_fleet_ranges(struct rdt_heap *heap, const struct rdt_fleet_hosts *hosts);

static inline bool rdt_is_cause(const struct rdt_finding *finding)
{
	return finding->incident && finding->incident->cause == finding;
}

#endif
