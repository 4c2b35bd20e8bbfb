/*
 * In: rule files, as YAML or as the build packed them.
 * Out: a sealed struct rdt_ruleset, or an error that names the file, line and column.
 * Uses: the rest of rules/ but run/; db, to check SQL; util.
 *
 * seal.c sets the order, and each other file loads one kind of section.
 */
#ifndef RDT_RULES_LOAD_LOAD_H
#define RDT_RULES_LOAD_LOAD_H

#include "rules/rule.h"

/* The keys that a rule, an event and a clause have in common. */
#define RDT_PATTERN_KEYS "match", "types", "then", "fields", "when"

/* The loading of one entry of a file. */
struct rdt_loader {
	struct rdt_ruleset *rules;
	struct rdt_heap *heap;
	const struct rdt_node *entry;
	/* Compile its patterns and check the names that it uses, which costs start-up time. */
	bool thorough;
	struct rdt_names fields; /* that its expressions may name */
	bool any_field;          /* they cannot be known */
};

static inline struct rdt_loader rdt_loader_of(struct rdt_ruleset *rules,
                                              const struct rdt_node *entry, bool thorough)
{
	return (struct rdt_loader){ rules, rules->heap, entry, .thorough = thorough };
}

struct rdt_expr_site rdt_load_site(const struct rdt_loader *loader);
/* Lets the entry's expressions name this field. */
void rdt_load_field(struct rdt_loader *loader, const char *name);
struct rdt_formulas rdt_load_formulas(struct rdt_loader *loader, const struct rdt_node *map);
struct rdt_field_steps rdt_load_field_steps(struct rdt_loader *loader,
                                            const struct rdt_node *entry);
/* The topic of this name, made if need be. */
struct rdt_topic *rdt_load_topic(struct rdt_ruleset *rules, const char *name);
/* Lets the entry's expressions name the fields of a topic's events. */
void rdt_load_topic_fields(struct rdt_loader *loader, const struct rdt_topic *topic);
/* Makes a message, with a topic of its own, from the entry's `match`. */
struct rdt_message *rdt_load_match(struct rdt_loader *loader, const struct rdt_node *entry,
                                   const char *name, bool generic);
/* Has the topic's events go to the clause, unless its rule is disabled. */
void rdt_load_subscribe(struct rdt_loader *loader, struct rdt_topic *topic,
                        const struct rdt_clause *clause);
/* The same for the entry's `event`, and for its `match`, whose events get this name. */
void rdt_load_clause_events(struct rdt_loader *loader, const struct rdt_node *entry,
                            const struct rdt_clause *clause, const char *name);
void rdt_load_events(struct rdt_ruleset *rules, const struct rdt_rule_file *file);
/* Call it after all other patterns are loaded. */
void rdt_load_lines(struct rdt_ruleset *rules);

/* A section that is a list. NULL if the key is absent or has nothing after it. */
const struct rdt_node *rdt_list_section(const struct rdt_node *root, const char *key);

/* Call the first after the trackers have loaded their sections, and the second after all events. */
void rdt_expand_state_machines(struct rdt_ruleset *rules, struct rdt_rule_file *file);
void rdt_check_state_machines(struct rdt_ruleset *rules, const struct rdt_node *root);

/* Adds the `causes`, `follows` and `joins` of a rule or kind. */
void rdt_load_links(struct rdt_ruleset *rules, const struct rdt_node *entry,
                    struct rdt_links *links);
void rdt_load_kinds(struct rdt_ruleset *rules, const struct rdt_node *section);
void rdt_load_protocols(struct rdt_ruleset *rules, const struct rdt_node *section);
/* Warns of each name in the entry's links and `replaces` that no rule or kind has. */
void rdt_check_links(struct rdt_ruleset *rules, const struct rdt_node *entry);

/* Notes the names in a file's `advice` section. Call it before any rule is loaded. */
void rdt_load_shared_advice(struct rdt_ruleset *rules, const struct rdt_rule_file *file);
void rdt_load_advice(struct rdt_loader *loader, struct rdt_rule *rule);
/* Loads the shared lists that no rule uses, so that their mistakes are found too. */
void rdt_load_unused_advice(struct rdt_ruleset *rules, const struct rdt_rule_file *file);
/* Raises unless it is one of the places that evidence can point to, or a template. */
void rdt_check_points_to(struct rdt_heap *heap, const struct rdt_node *node);
/* The topic that the node names. Raises if there is none. */
struct rdt_topic *rdt_load_named_topic(struct rdt_loader *loader, const struct rdt_node *node);

extern const char *const rdt_rule_keys[];
extern const char *const rdt_note_keys[];
/* Fills in a rule or note of which only the id, the node and the flags are set. */
void rdt_load_rule(struct rdt_loader *loader, struct rdt_rule *rule);
/* Loads those of every file. Unless `thorough`, only those that a user wrote or changed are
 * checked. */
void rdt_load_rules(struct rdt_ruleset *rules, bool thorough);

/* Each adds a section, which may be NULL. Call them after all events are loaded. */
void rdt_load_fleet(struct rdt_ruleset *rules, const struct rdt_node *section);
void rdt_load_jobs(struct rdt_ruleset *rules, const struct rdt_node *section, bool thorough);
void rdt_load_display(struct rdt_heap *heap, struct rdt_display *display,
                      const struct rdt_node *section);
void rdt_load_given(struct rdt_heap *heap, struct rdt_given *given, const struct rdt_node *section);
void rdt_load_printing(struct rdt_heap *heap, struct rdt_printing *printing,
                       const struct rdt_node *section);
void rdt_load_doctor(struct rdt_heap *heap, struct rdt_machine_knowledge *knowledge,
                     const struct rdt_node *section, bool builtin);
struct rdt_harness rdt_load_harness(struct rdt_heap *heap, const struct rdt_node *entry);

void rdt_load_warn(struct rdt_ruleset *rules, const struct rdt_node *node, const char *what);

#endif
