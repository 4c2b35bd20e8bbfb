/* What the rule files say of tools' output: see docs/reference/state.md. */
#ifndef RDT_TRACK_STATE_KNOWLEDGE_H
#define RDT_TRACK_STATE_KNOWLEDGE_H

#include "util/map.h"
#include "util/tree.h"

enum rdt_object_kind {
	RDT_OBJECT_MACHINE,
	RDT_OBJECT_DEVICE,
	RDT_OBJECT_PORT,
	RDT_OBJECT_GID,
	RDT_OBJECT_PKEY,
	RDT_OBJECT_INTERFACE,
	RDT_OBJECT_PCI,
	RDT_OBJECT_LIMIT,
	RDT_OBJECT_PROCESS,
	RDT_OBJECT_REMOTE,
	RDT_OBJECT_PART,
	RDT_OBJECT_KINDS,
	RDT_OBJECT_CURRENT = RDT_OBJECT_KINDS, /* whichever the last heading was of */
};

#define RDT_MAX_OBJECT_KEYS 4

/* Each list ends with NULL. */
extern const char *const rdt_object_names[RDT_OBJECT_KINDS + 1];
extern const char *const rdt_object_keys[RDT_OBJECT_KINDS][RDT_MAX_OBJECT_KEYS + 1];

/* Where the value of a printed name goes. */
struct rdt_state_target {
	const char *printed; /* may be a glob */
	enum rdt_object_kind kind;
	const char *field; /* NULL: a counter keeps its printed name, and the rest is ignored */
	bool is_counter;
};

struct rdt_state_tool {
	const char *name;
	enum rdt_object_kind kind; /* until a heading gives another */
	const char *pair;          /* a pattern with the groups `name` and `value` */
	/* A pattern for its file's name, whose groups are headings. May be NULL. */
	const char *file;
	/* A pattern whose group `rest` the next line completes. May be NULL. */
	const char *unfinished;
	int64_t foreign_lines; /* so many in a row end its output */
	bool only_events;      /* `pair` splits the `pairs` of events, and no other line */
	struct rdt_map names;  /* printed name: struct rdt_state_target */
	RDT_VEC(const struct rdt_state_target *) globs;
	struct rdt_names headings; /* readings that a heading gives to each row below it */
};

enum rdt_state_type {
	RDT_STATE_AUTO,
	RDT_STATE_TEXT,
	RDT_STATE_LOWER,
	RDT_STATE_INT,
	RDT_STATE_HEX,
	RDT_STATE_GUID,
	RDT_STATE_GID,
	RDT_STATE_PCI,
};

/* How the values of one field are written, whichever tool prints them. */
struct rdt_state_value {
	enum rdt_state_type type;
	const char *match;            /* its groups are the readings; may be NULL */
	const struct rdt_node *words; /* word: globs; may be NULL */
	bool identifies;              /* two values mean two machines */
	bool is_list;
};

struct rdt_state_counter {
	const char *name; /* may be a glob */
	const char *class_name;
	int64_t max; /* or RDT_UNKNOWN */
};

struct rdt_state_knowledge {
	struct rdt_map tools, values;
	RDT_VEC(struct rdt_state_counter) counters;
};

enum rdt_state_action {
	RDT_STATE_READ,
	RDT_STATE_BEGIN,
	RDT_STATE_SAMPLE,
	RDT_STATE_USE,
};

struct rdt_state_role {
	enum rdt_state_action action;
	RDT_VEC(const struct rdt_state_tool *) tools;
	enum rdt_object_kind kind;
	bool opens;
};

void rdt_state_load_section(struct rdt_heap *heap, void *knowledge, const struct rdt_node *section);
const void *rdt_state_load_role(struct rdt_heap *heap, const void *knowledge,
                                const struct rdt_node *node);

/* Each gives NULL for a name that it does not know. */
const struct rdt_state_target *rdt_state_target_of(const struct rdt_state_tool *tool,
                                                   struct rdt_str printed);
const struct rdt_state_counter *rdt_state_counter_of(const struct rdt_state_knowledge *knowledge,
                                                     const char *name);
bool rdt_object_has_key(enum rdt_object_kind kind, const char *field);

#endif
