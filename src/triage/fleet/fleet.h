/*
 * In: a finished result, and the `fleet` sections of the rules.
 * Out: how its hosts compare: missing logs, shared faults and suspects. No id and no order of
 * inputs changes that.
 * Uses: rules, db, core, util.
 */
#ifndef RDT_TRIAGE_FLEET_FLEET_H
#define RDT_TRIAGE_FLEET_FLEET_H

#include "core/result.h"
#include "rules/ruleset.h"

/* Two hosts are usually an initiator and its target, and no fleet. */
#define RDT_FLEET_MIN_HOSTS 3
/* Faults that begin within this began together. It also allows for clocks that differ. */
#define RDT_FLEET_TOGETHER_US INT64_C(60000000)

/* Why a host has no log. */
enum rdt_absence {
	RDT_PRESENT,
	RDT_ABSENT_EMPTY_LOG,
	RDT_ABSENT_UNREADABLE_LOG,
	RDT_ABSENT_COLLECTION_FAILED,
	RDT_ABSENT_NOT_IN_INPUT,
};

/* Why there are faults but no suspect. */
enum rdt_no_suspect {
	RDT_NO_SUSPECT_MOOT, /* there is a suspect, or no fault */
	RDT_NO_SUSPECT_NOTHING_STANDS_OUT,
	RDT_NO_SUSPECT_MANY_PEERS,
	RDT_NO_SUSPECT_MANY_FAULTY,
	RDT_NO_SUSPECT_MANY_IMPLICATED,
};

struct rdt_fleet_host {
	const char *name;
	enum rdt_absence absence;
	bool expected;
	bool faulty;
	bool differs; /* from the hosts that are like it */
	uint32_t boots;
	bool dated; /* it has a wall clock that compares with the others' */
};

/* In the order of their names. */
struct rdt_fleet_hosts {
	struct rdt_fleet_host **at;
	size_t count, room;
};

/* The span of a given length in which a fault began on the most hosts. */
struct rdt_fleet_burst {
	struct rdt_fleet_hosts hosts;
	int64_t first_us, last_us; /* by the wall clock */
};

/* When a fault began on a host, by the wall clock. */
struct rdt_fleet_start {
	struct rdt_fleet_host *host;
	int64_t wall_us;
};

/* The findings of warning or worse that have one fingerprint. */
struct rdt_fleet_group {
	const struct rdt_finding *example; /* the cause of its incident, if any is */
	enum rdt_severity severity;        /* the worst */
	uint64_t count;
	bool is_remote; /* a failure to reach a peer */
	struct rdt_fleet_hosts hosts;
	RDT_VEC(struct rdt_fleet_start) starts; /* of those hosts that have a wall clock */
	struct rdt_fleet_burst together;        /* has no hosts unless there were many */
};

enum rdt_confidence {
	RDT_CONFIDENCE_LOW,
	RDT_CONFIDENCE_MEDIUM,
	RDT_CONFIDENCE_HIGH,
};

extern const char *const rdt_confidence_names[];

struct rdt_fleet_suspect {
	struct rdt_fleet_host *host; /* NULL if no log shows whose the address is */
	const char *address;         /* at which the witnesses failed to reach it; may be NULL */
	enum rdt_confidence confidence;
	const struct rdt_finding *fault; /* of its own hardware; may be NULL */
	int64_t fault_us; /* when that began, by the wall clock; set if it is only info */
	/* Those that fail to reach it; with no address, those whose connections failed next. */
	struct rdt_fleet_hosts witnesses;
	int64_t lead_us;   /* of its fault over the first of theirs, or RDT_UNKNOWN */
	bool only_differs; /* nothing but its differences points at it */
};

/* In the order of their importance. */
enum rdt_aspect {
	RDT_ASPECT_ACTIVE_PORTS,
	RDT_ASPECT_RATE,
	RDT_ASPECT_MTU,
	RDT_ASPECT_FIRMWARE,
};

extern const char *const rdt_aspect_names[];

/* How a host differs from those that have the same adapters. */
struct rdt_fleet_difference {
	struct rdt_fleet_host *host;
	enum rdt_aspect aspect;
	struct rdt_names subjects; /* its ports or devices; none for a count of active ports */
	const char *value, *usual;
	size_t usual_hosts;
	bool is_better; /* more ports, or a higher rate */
};

struct rdt_fleet {
	struct rdt_fleet_hosts hosts; /* the missing ones too */
	struct rdt_fleet_hosts missing, faulty, undated, differing;
	RDT_VEC(struct rdt_fleet_group) groups;           /* the most important first */
	RDT_VEC(struct rdt_fleet_suspect) suspects;       /* the surest first */
	RDT_VEC(struct rdt_fleet_difference) differences; /* by aspect, and then by host */
	enum rdt_no_suspect no_suspect;
	bool has_expected; /* the user named the hosts */
	bool has_year;     /* the wall clock that the hosts are compared on */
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
