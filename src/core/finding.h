/* Findings, and the incidents that they make up. */
#ifndef RDT_CORE_FINDING_H
#define RDT_CORE_FINDING_H

#include "core/fix.h"
#include "core/ranks.h"
#include "core/record.h"
#include "core/site.h"
#include "core/terms.h"
#include "util/vec.h"

#define RDT_MAX_EVIDENCE 40

struct rdt_incident;

/* Text may hold any byte but NUL: make it safe for the medium that it goes to. */
struct rdt_finding {
	uint32_t id;
	const char *rule;
	enum rdt_severity severity;
	const char *title;
	const char *subject;     /* may be NULL */
	const char *explanation; /* may be NULL */
	struct rdt_names next;
	const char *points_to; /* where the evidence points, or NULL if it cannot tell */
	uint32_t advice;       /* one more than the index of the advice that was chosen; or 0 */
	bool rdma;
	const struct rdt_scope *scope;
	struct rdt_place at;       /* of the most telling line */
	const char *began_in_test; /* if it had lasted since an earlier test than at.test */
	uint64_t count;
	uint64_t fingerprint;
	RDT_VEC(uint64_t) former_fingerprints;
	struct rdt_fields *fields;
	RDT_VEC(struct rdt_line *) evidence; /* the telling lines first */
	/* In the order read. Empty unless it is in a job's output that this analysis read. */
	struct rdt_rank_firings by_rank;
	enum rdt_outcome outcome;
	bool withdrawn;
	bool mixed; /* its rule has so many findings that this one stands for several subjects */
	bool waivers_agree; /* if mixed: the same waivers match all that it stands for */
	const struct rdt_finding *unredacted; /* set in a redacted copy, for waivers alone */

	/* These three are set once the input has ended, and are not saved. */
	const struct rdt_site *site; /* that printed its most telling line; NULL if unknown */
	struct rdt_frame_sites frame_sites; /* of its stack, innermost first */
	struct rdt_fixes fixes;

	struct rdt_incident *incident;     /* NULL for info that belongs to none */
	const struct rdt_finding *follows; /* what it is a consequence of, or NULL */
	const char *relation;              /* how it follows, in words; may be NULL */
	bool inferred;                     /* that it follows is likely, and not shown by the log */
	bool outlives_cause; /* it came again long after all that it follows from was over */
};

/* A field of a finding whose repeats have different stacks. */
#define RDT_COMMON_FRAMES "common_frames"

/* The functions that are in the stack of every repeat, separated by blanks. */
static inline struct rdt_str rdt_finding_common_frames(const struct rdt_finding *finding)
{
	const struct rdt_field *common = rdt_fields_find(finding->fields, RDT_COMMON_FRAMES);

	return common ? common->value.text : rdt_fields_get(finding->fields, "frames").text;
}

/* Keeps events that a gate would judge differently out of one finding. Zero for no gate. */
struct rdt_fold_judge {
	const void *self;
	/* A hash of the waivers that match. The finding has only the members that waivers read. */
	uint64_t (*waivers_of)(const void *self, const struct rdt_finding *finding);
};

struct rdt_findings {
	struct rdt_finding **at;
	size_t count, room;
};

/* Alike lines that look like failures and that no rule knows, by one of them. */
struct rdt_unexplained {
	struct rdt_line line;
	const struct rdt_scope *scope;
	uint64_t count;
	unsigned rank; /* the higher, the likelier a failure */
	int64_t shape; /* a hash of the message without its numbers */
};

/* The likeliest first, and then in the order read. */
struct rdt_unexplained_lines {
	struct rdt_unexplained **at;
	size_t count, room;
};

struct rdt_incident {
	uint32_t id;
	enum rdt_severity severity; /* the worst of its findings */
	const char *title;
	bool rdma;
	enum rdt_outcome outcome;
	int64_t duration_us; /* from its first line to its end or its last; may be RDT_UNKNOWN */
	uint32_t outages;    /* stretches of it with minutes of quiet between; 0 if unknown */
	struct rdt_unexplained_lines nearby; /* that may be behind its cause */
	bool may_follow_peer; /* it is no fault of this machine, and the other of two has one */
	struct rdt_finding *cause;
	struct rdt_findings findings; /* the cause first; each comes before those that follow it */
};

struct rdt_incidents {
	struct rdt_incident **at;
	size_t count, room;
};

#endif
