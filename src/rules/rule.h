/* What rule files become once they are loaded. */
#ifndef RDT_RULES_RULE_H
#define RDT_RULES_RULE_H

#include "core/harness.h"
#include "core/machine.h"
#include "rules/expr/expr.h"
#include "rules/knowledge/display.h"
#include "rules/knowledge/fleet.h"
#include "rules/knowledge/given.h"
#include "rules/knowledge/jobs.h"
#include "rules/knowledge/printing.h"
#include "rules/match/matcher.h"
#include "rules/ruleset.h"
#include "rules/tracker.h"
#include "util/map.h"

#define RDT_MAX_WEIGHT 3
#define RDT_NO_DURATION (-1)

enum rdt_field_type {
	RDT_AS_STRING,
	RDT_AS_INT,
	RDT_AS_HEX,
	RDT_AS_HEX64,
};

struct rdt_typing {
	const char *field;
	enum rdt_field_type type;
};

struct rdt_formula {
	const char *field;
	const struct rdt_template *template;
};

struct rdt_formulas {
	struct rdt_formula *at;
	size_t count, room;
};

/* The `fields` sections: what the names of fields mean in every rule. */
struct rdt_field_knowledge {
	struct rdt_names integers; /* need no `types` to be numbers */
	uint64_t integer_bits; /* the rdt_name_bit() of each, to turn other names away quickly */
	struct rdt_names same; /* of a link that gives none */
	struct rdt_names prefer_same; /* favour a cause that agrees in them, and exclude none */
	struct rdt_names names;       /* hold the name of a device or process */
};

/* The keys `types`, `fields` and `when`, which are applied in this order. */
struct rdt_field_steps {
	const struct rdt_field_knowledge *defaults;
	RDT_VEC(struct rdt_typing) types;
	struct rdt_formulas formulas;
	const struct rdt_expr *when;
};

static inline bool rdt_has_own_fields(const struct rdt_field_steps *steps)
{
	return steps->types.count || steps->formulas.count;
}

enum rdt_mark {
	RDT_MARK_RUN,
	RDT_MARK_KERNEL,
	RDT_MARK_DEVICE,
	RDT_MARK_TEST,
	RDT_MARK_TEST_END,
	RDT_MARK_MACHINE,
	RDT_MARK_REPEATED,
	RDT_MARK_UNKNOWN, /* from a `lines` section, and so no event */
	RDT_MARK_NONE,
};

struct rdt_topic;
struct rdt_only_on;

/* An entry of `events`, or the `match` of a rule or clause. A line matches it at most once. */
struct rdt_message {
	struct rdt_topic *topic;
	struct rdt_field_steps steps;
	enum rdt_mark mark;
	const void *roles[RDT_MAX_TRACKERS];
	const struct rdt_only_on *only_on; /* its file's; may be NULL */
	bool generic;
	bool opens_listing;   /* it begins a tool's output */
	bool only_introduces; /* its tracker says whether the file is understood */
	unsigned weight;      /* of an unknown line: how much it looks like a failure */
};

struct rdt_event_sink {
	void *self;
	void (*event)(void *self, const struct rdt_message *message, const struct rdt_event *event);
};

struct rdt_pattern {
	uint32_t id;
	const char *text; /* with its macros expanded */
	const struct rdt_node *node;
	const struct rdt_node *entry; /* the rule or event that it is written in */
};

/* A file's `during` patterns are tried only on a line that matches one of these. */
struct rdt_only_on {
	struct rdt_pattern *at;
	size_t count, room;
};

/* One way in which a message is worded. */
struct rdt_wording {
	const struct rdt_message *message;
	struct rdt_pattern first;
	RDT_VEC(struct rdt_pattern) then;
	struct rdt_field_steps steps;  /* applied before the message's */
	struct rdt_names errno_fields; /* that may capture an errno's name */
};

struct rdt_wordings {
	const struct rdt_wording **at;
	size_t count, room;
};

/* In the order of their keys in load/rule.c. */
enum rdt_clause_role {
	RDT_PRECEDED_BY,
	RDT_NOT_PRECEDED_BY,
	RDT_UNLESS,
	RDT_FOLLOWED_BY,
	RDT_NOT_FOLLOWED_BY,
	RDT_WITHDRAWN_BY, /* ahead of the other endings, which an event may match as well */
	RDT_RECOVERED_BY,
	RDT_GAVE_UP_BY,
	RDT_TRIGGER,
	RDT_NEAR, /* of advice, which several rules may share: its `rule` is NULL */
};

/* A part of a rule that waits for events: its trigger, or a key such as `preceded_by`. */
struct rdt_clause {
	const struct rdt_rule *rule;
	enum rdt_clause_role role;
	struct rdt_field_steps steps;
	bool when_first; /* its `when` names no field that the other steps may change */
	uint32_t place;  /* among the rule's clauses of this role */
	struct rdt_names same;
	int64_t within_us; /* or RDT_NO_DURATION */
	bool at_end;
	struct rdt_names printed_by; /* functions whose rate limit may hide its events */
};

struct rdt_clauses {
	const struct rdt_clause **at;
	size_t count, room;
};

/* The events of one name. */
struct rdt_topic {
	const char *name;
	bool no_log;        /* its events are a collector's errors, which stand in place of a log */
	bool derived;       /* by a tracker, with fields that only it knows */
	bool enables_query; /* a rule names it under `if_event` */
	bool is_queried;    /* an SQL rule names it, or it gives the fleet a fact */
	struct rdt_wordings wordings;
	struct rdt_clauses clauses; /* that want its events */
};

struct rdt_link {
	struct rdt_names rules; /* kinds, ids and globs */
	int64_t within_us, before_us;
	enum rdt_severity at_least; /* of the cause */
	bool lasting, inferred;
	bool timeless;        /* the cause is a state, which holds before and after its line */
	const char *protocol; /* to which both rules must belong; may be NULL */
	bool relates;         /* its `when` compares the two findings */
	struct rdt_names same;
	const struct rdt_expr *when;
	const struct rdt_template *says;
};

enum rdt_link_sense {
	RDT_CAUSES,
	RDT_FOLLOWS,
	RDT_JOINS,
	RDT_SENSE_COUNT,
};

struct rdt_links {
	RDT_VEC(const struct rdt_link *) by_sense[RDT_SENSE_COUNT];
	bool local; /* nothing on another machine can cause it */
	bool bug;   /* of a kind: see struct rdt_rule_info */
};

/* The `near` of an entry of advice: a line that must stand beside the finding. */
struct rdt_near {
	struct rdt_clause clause; /* its `place` is the index of its advice */
	struct rdt_names rules;   /* kinds, ids and globs; if none, it waits for events */
	uint64_t lines;           /* 0 if not given */
	bool before, after;       /* the sides of the finding on which it may stand */
};

/* One entry. Its condition and templates are parsed when they are first needed. */
struct rdt_advice {
	const struct rdt_node *node;
	uint32_t index;
	const struct rdt_near *near; /* may be NULL */
};

struct rdt_advice_list {
	const struct rdt_advice **at;
	size_t count, room;
};

/* The keys of a rule that advice can replace, in the order of rdt_advised_keys. */
enum rdt_advised_key {
	RDT_ADVISED_EXPLANATION,
	RDT_ADVISED_NEXT,
	RDT_ADVISED_POINTS_TO,
	RDT_ADVISED_SEVERITY,
	RDT_ADVISED_KEYS,
};

extern const char *const rdt_advised_keys[RDT_ADVISED_KEYS];

struct rdt_rule {
	struct rdt_rule_info info;
	uint32_t index; /* among rules and notes */
	bool is_note;   /* then `title` is its text */

	const struct rdt_clause *trigger;
	const char *sql;
	const struct rdt_topic *if_event; /* without which its query is not worth running */
	bool names_its_events;            /* it has `only_events` */
	struct rdt_names stack_kinds, stack_frames;
	uint32_t times; /* 0 without `count` */
	int64_t times_within_us;
	struct rdt_names times_same;
	const struct rdt_clause *sequence[RDT_NOT_FOLLOWED_BY + 1];
	struct rdt_clauses unless;
	int64_t after_us; /* it cannot fire this early on the scope's clock; or RDT_NO_DURATION */
	bool fallback;    /* any other rule replaces it */
	bool can_end, can_be_withdrawn;

	const struct rdt_template *title, *subject, *explanation, *points_to;
	RDT_VEC(const struct rdt_template *) next;
	struct rdt_advice_list advice;
	unsigned changed_keys; /* a bit for each advised key that a user set, which advice leaves */
	struct rdt_names identity, identity_if_set, fold_across, replaces;
	struct rdt_names quotes; /* the readings whose lines are its evidence */
	struct rdt_formulas collect;
	const struct rdt_expr *lasted, *rdma;
	enum rdt_outcome outcome;
	int if_cause; /* a severity, or -1 */
	struct rdt_links links;
};

#define RDT_MAX_PROTOCOLS 64

struct rdt_protocol {
	const char *name;
	struct rdt_names rules; /* ids and globs */
};

struct rdt_rule_file {
	const struct rdt_node *root;
	bool builtin;
	bool thorough; /* it is checked in full; set when sealing begins */
};

struct rdt_ruleset {
	struct rdt_heap *heap;
	RDT_VEC(struct rdt_rule_file) files;
	struct rdt_names warnings;

	struct rdt_code_tables *codes;
	void *knowledge[RDT_MAX_TRACKERS];
	struct rdt_map macros;         /* name: node */
	struct rdt_map kinds;          /* name: struct rdt_links */
	struct rdt_map topics;         /* name: struct rdt_topic */
	struct rdt_map shared_advice;  /* name: see load/advice.c */
	struct rdt_advice_list advice; /* every entry, by its index */
	struct rdt_patterns *patterns;
	RDT_VEC(struct rdt_pattern) regexes; /* by id */
	struct rdt_wordings by_regex;        /* NULL for a regex that does not begin a wording */
	struct rdt_wordings during[RDT_MAX_TRACKERS];
	RDT_VEC(struct rdt_rule *) rules; /* by id, with the notes last */
	size_t note_count;
	RDT_VEC(struct rdt_protocol) protocols;
	struct rdt_field_knowledge fields;
	struct rdt_fleet_knowledge fleet;
	struct rdt_job_knowledge jobs;
	struct rdt_display display;
	struct rdt_given given;
	struct rdt_printing printing;
	struct rdt_machine_knowledge machine;
	struct rdt_harnesses harnesses;
	bool own_markers; /* only RDT_OWN_MARKER marks tests */
};

/* The bit of its index. 0 if there is no such protocol. */
uint64_t rdt_protocol_bit(const struct rdt_ruleset *rules, const char *name);

#define RDT_OWN_MARKER "test.marker"

/* What the advice gives in place of the rule's key. NULL if nothing, or for no advice. */
static inline const struct rdt_node *rdt_advice_key(const struct rdt_rule *rule,
                                                    const struct rdt_advice *advice,
                                                    enum rdt_advised_key key)
{
	return advice && !(rule->changed_keys >> key & 1)
	               ? rdt_node_get(advice->node, rdt_advised_keys[key])
	               : NULL;
}

/* Whether it is tried only on a line that no other pattern matches. */
static inline bool rdt_rule_is_generic(const struct rdt_rule *rule)
{
	return rdt_str_starts(rdt_str_of(rule->info.id), "generic.");
}

static inline const struct rdt_rule *rdt_rule_of(const struct rdt_rule_info *info)
{
	return (const void *)info;
}

/* The index of the first of these kinds, ids and globs that names the rule, or their count. */
size_t rdt_rule_place(const struct rdt_rule *rule, const struct rdt_names *names);

static inline bool rdt_rule_among(const struct rdt_rule *rule, const struct rdt_names *names)
{
	return rdt_rule_place(rule, names) < names->count;
}

#endif
