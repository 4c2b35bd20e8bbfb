/*
 * In: the built-in rule files and the user's; then records, and the events of trackers.
 * Out: a sealed set of rules; then the events that patterns make, and the rules that fire on them.
 * Uses: db, core, util.
 *
 * load/ builds a set, lookup.c answers questions about it, and run/ applies it to a log.
 */
#ifndef RDT_RULES_RULESET_H
#define RDT_RULES_RULESET_H

#include "core/terms.h"
#include "util/tree.h"

struct rdt_ruleset;

struct rdt_ruleset *rdt_ruleset_new(struct rdt_heap *heap);
/* Quicker, for a set that only analyses logs: the built-in rules may lack their tests. */
struct rdt_ruleset *rdt_ruleset_new_without_tests(struct rdt_heap *heap);
/* Adds a rule file, or each .yaml and .yml file below a folder in the order of their names. */
void rdt_ruleset_add_path(struct rdt_ruleset *rules, const char *path);
/* Appends the files that rdt_ruleset_add_path() would add. */
void rdt_ruleset_list_files(struct rdt_heap *heap, const char *path, struct rdt_names *files);
void rdt_ruleset_add_text(struct rdt_ruleset *rules, const char *name, struct rdt_str yaml);
/*
 * Makes lines that match `regex` begin a test, in place of the harnesses' markers. The name is the
 * group `test`, or else the first group, or else the match and the rest of the line.
 */
void rdt_ruleset_mark_tests(struct rdt_ruleset *rules, const char *regex);
/*
 * Builds the rules from what was added. After this they never change, and analyses may share
 * them. The user's are always checked in full, the built-in ones only when `thorough`.
 */
void rdt_ruleset_seal(struct rdt_ruleset *rules, bool thorough);
/* What a sealed set should mend, though it works: "FILE:LINE:COLUMN: ..." each. */
const struct rdt_names *rdt_ruleset_warnings(const struct rdt_ruleset *rules);

struct rdt_code_tables;
struct rdt_register_maps;

/* Of a sealed set. */
const struct rdt_code_tables *rdt_ruleset_codes(const struct rdt_ruleset *rules);
const struct rdt_register_maps *rdt_ruleset_register_maps(const struct rdt_ruleset *rules);

/* A rule as it is shown to people. Templates come as written. */
struct rdt_rule_info {
	const char *id;
	enum rdt_severity severity;
	const char *title;
	const char *explanation; /* may be NULL */
	struct rdt_names next;
	struct rdt_names formerly;
	const char *kind;      /* may be NULL */
	const char *points_to; /* may be NULL */
	bool bug;              /* its kind is a bug in the kernel, whatever may have set it off */
	bool enabled;
	bool builtin;                /* and unchanged */
	const struct rdt_node *node; /* its definition, with the user's changes */
};

/* In the order of their ids. */
size_t rdt_ruleset_count(const struct rdt_ruleset *rules);
const struct rdt_rule_info *rdt_ruleset_rule(const struct rdt_ruleset *rules, size_t index);
/* NULL if there is no such rule. */
const struct rdt_rule_info *rdt_ruleset_find(const struct rdt_ruleset *rules, const char *id);
/* Whether `glob` matches the id, or one that its rule had before. */
bool rdt_ruleset_names(const struct rdt_ruleset *rules, const char *id, const char *glob);

#endif
