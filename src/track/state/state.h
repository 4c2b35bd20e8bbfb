/*
 * In: lines of tools such as ibstat, and listings of sysfs.
 * Out: the objects of each machine with their readings, as rows of the model and as events.
 * Uses: rules, db, core, util.
 *
 * tracker.c finds where a tool's output begins and ends, and listing.c reads it into objects.
 * machines.c merges each such listing into its machine. When the input ends, facts.c, compare.c,
 * ends.c and subnets.c relate the objects, and publish.c hands them on.
 */
#ifndef RDT_TRACK_STATE_STATE_H
#define RDT_TRACK_STATE_STATE_H

#include "rules/match/regex.h"
#include "rules/tracker.h"
#include "track/state/knowledge.h"
#include "util/map.h"

#define RDT_MAX_STATE_READINGS 500000
#define RDT_MAX_STATE_USES 256
/* An object is compared with this many of its kind. */
#define RDT_MAX_STATE_COMPARED 1024

/* A further key, which tells apart the ports of a listing that has lost its headings to grep. */
#define RDT_NTH_KEY "nth"

struct rdt_state_reading {
	const char *name; /* from `names`, so equal names are one pointer */
	struct rdt_value value;
	const struct rdt_line *line;
	int64_t time_us; /* of its sample, or RDT_UNKNOWN */
	bool is_counter;
	bool is_field; /* false for a counter that a glob let in: there may be thousands */

	/* What the samples so far add up to. */
	struct rdt_value first;
	const struct rdt_line *first_line;
	int64_t first_time_us, samples, rise;
	bool was_reset;
};

struct rdt_state_object {
	enum rdt_object_kind kind;
	struct rdt_fields key;       /* lacks what the output did not show */
	const struct rdt_line *line; /* the first that is about it */
	struct rdt_names tools;
	RDT_VEC(struct rdt_state_reading) readings;
	RDT_VEC(const struct rdt_state_object *) entries; /* a port's GIDs and partition keys */
	size_t set_entries;                               /* those that are not empty */
	const struct rdt_state_object *other_end;         /* the port that ends.c paired it with */
};

struct rdt_state_objects {
	struct rdt_map by_key;
	RDT_VEC(struct rdt_state_object *) all; /* in the order of the input */
};

struct rdt_state_machine {
	struct rdt_scope *scope;
	int64_t number; /* from 1 in its scope, which has more if GUIDs tell its listings apart */
	struct rdt_state_objects objects;
	/* Made at the end. */
	RDT_VEC(struct rdt_state_object *) of_kind[RDT_OBJECT_KINDS];
	/* Of those that have a `state`. */
	int64_t ports, active_ports, linked_ports, active_infiniband_ports;
	int64_t unknown_ports, routable_gids, infiniband_ports;
	struct rdt_map node_ports; /* from a remote node to how many of its ports have readings */
	const struct rdt_state_object *first_active;
};

/* The output of one run of one tool. */
struct rdt_state_listing {
	const struct rdt_state_tool *tool; /* NULL if none is open */
	enum rdt_object_kind kind;         /* of the last heading */
	struct rdt_fields place;           /* the keys that headings have given */
	struct rdt_state_objects objects;
	const struct rdt_line *line; /* a lasting copy of the latest line that had a reading */
	const char *awaited;         /* the name whose value the next line is; may be NULL */
	const char *wrapped;         /* a name that ended the line before; may be NULL */
	struct rdt_buf unfinished;   /* the start of a pair that ended the line before */
	int64_t foreign_lines;
	bool has_command; /* a command line began it, or a parallel shell ran it on several hosts */
	uint32_t source;
};

struct rdt_state_scope {
	struct rdt_scope *scope;
	struct rdt_state_listing listing;
	struct rdt_state_machine *machine; /* the latest; may be NULL */
	int64_t sample_us;                 /* or RDT_UNKNOWN */
};

/* A line that shows a device, port, interface or GID index to be in use. */
struct rdt_state_use {
	const struct rdt_scope *scope;
	const struct rdt_fields *fields;
	const struct rdt_line *line;
};

/* A port or interface that is up, and whose MTU is known. */
struct rdt_state_member {
	const struct rdt_state_machine *machine;
	const struct rdt_state_object *object;
	const char *address;   /* from `names`; may be NULL */
	const char *group;     /* its subnet, or with no address its machine */
	int64_t mtu, path_mtu; /* one may be RDT_UNKNOWN */
	size_t order;
};

/* How many ports run at one rate. */
struct rdt_state_rate {
	int64_t rate, ports;
	const struct rdt_state_object *first;
};

/* All of it is on the context's heap, since machines are compared after their scopes end. */
struct rdt_state {
	const struct rdt_state_knowledge *knowledge;
	struct rdt_tracker_context context;
	struct rdt_heap *heap;
	struct rdt_regex_runner *runner;
	struct rdt_map regexes;
	struct rdt_map names; /* interned texts */
	struct rdt_buf key, text;
	struct rdt_fields pair, parts; /* captures */
	size_t readings;
	int64_t linked_remotes; /* ports of the fabric that are or were not down */
				/* Within listings, whose spacing some mailers double. */
	uint64_t empty_lines, last_empty_line;
	RDT_VEC(struct rdt_state_machine *) machines;
	RDT_VEC(struct rdt_state_rate) bare_rates; /* of all ports with no name and no state */
	struct rdt_state_scope *last_opened;       /* whose listing began last; may be NULL */
	RDT_VEC(struct rdt_state_use) uses;
	RDT_VEC(struct rdt_state_member) members;
	bool uses_left_out, uses_are_of_one_host;
	bool has_sample; /* a line gave the time of a sample, as `doctor` and `collect` do */
};

/* values.c */

bool rdt_state_match(struct rdt_state *self, const char *pattern, struct rdt_str text,
                     struct rdt_fields *captures);
/* Never NULL. */
const struct rdt_state_value *rdt_state_value_of(const struct rdt_state *self, const char *field);
/* The value as the field is written, or null if it is none. Text lasts until the next call. */
struct rdt_value rdt_state_convert(struct rdt_state *self, const char *field,
                                   struct rdt_value printed);
/* Whether a GUID or GID has no digit but 0. */
bool rdt_state_is_zero(struct rdt_value value);

/* listing.c */

/* Each returns whether the tool knows the name, or one of the names in the text. */
bool rdt_listing_take_pair(struct rdt_state *self, struct rdt_state_scope *state,
                           struct rdt_str name, struct rdt_value value,
                           const struct rdt_line *line);
bool rdt_listing_take_pairs(struct rdt_state *self, struct rdt_state_scope *state,
                            struct rdt_str text, const struct rdt_line *line);
/* Takes the headings that the name of the listing's file gives. */
void rdt_listing_take_file(struct rdt_state *self, struct rdt_state_listing *listing);
void rdt_listing_take_event(struct rdt_state *self, struct rdt_state_scope *state,
                            enum rdt_object_kind kind, const struct rdt_event *event);

/* machines.c */

/* The object of this kind whose keys `fields` has. NULL if there is none. */
struct rdt_state_object *rdt_objects_find(struct rdt_state *self,
                                          const struct rdt_state_objects *objects,
                                          enum rdt_object_kind kind,
                                          const struct rdt_fields *fields);
void rdt_objects_add(struct rdt_state *self, struct rdt_state_objects *objects,
                     struct rdt_state_object *object);
/* Accepts a NULL object. */
struct rdt_state_reading *rdt_object_reading(const struct rdt_state_object *object,
                                             const char *name);
/* A key or a reading. Accepts a NULL object. */
struct rdt_value rdt_object_value(const struct rdt_state_object *object, const char *name);
/* Moves the objects of the scope's listing to its machine. */
void rdt_machines_merge(struct rdt_state *self, struct rdt_state_scope *state);

/* facts.c */

/* What rules get to know of an object: its readings, its relatives', and comparisons. */
struct rdt_state_facts {
	struct rdt_heap *heap;
	struct rdt_scope *scope;
	struct rdt_fields fields;
	struct rdt_named_lines lines;
};

static inline struct rdt_value rdt_fact(const struct rdt_state_facts *facts, const char *name)
{
	return rdt_fields_get(&facts->fields, name);
}

struct rdt_state_facts rdt_state_facts_of(struct rdt_state *self, struct rdt_heap *heap,
                                          const struct rdt_state_machine *machine,
                                          const struct rdt_state_object *object);
/* Does nothing for a null, or if the field is there already. `line` may be NULL. */
void rdt_facts_add(struct rdt_state_facts *facts, const char *name, struct rdt_value value,
                   const struct rdt_line *line);
void rdt_facts_add_all(struct rdt_state_facts *facts, const struct rdt_state_facts *more);
/* Adds each of the peer's as `peer_NAME`, and its host as `peer`. */
void rdt_facts_add_peer(struct rdt_state *self, struct rdt_state_facts *facts,
                        const struct rdt_state_facts *peer);

/* compare.c */

void rdt_compare_port(struct rdt_state *self, const struct rdt_state_machine *machine,
                      const struct rdt_state_object *port, struct rdt_state_facts *facts);
void rdt_compare_gid(const struct rdt_state_object *gid, struct rdt_state_facts *facts);
/* Fills in what is made at the end. */
void rdt_machine_complete(struct rdt_state *self, struct rdt_state_machine *machine);
/* Whether it is an unused entry of a table of GIDs or partition keys. */
bool rdt_object_is_empty(const struct rdt_state_object *object);
bool rdt_object_is(const struct rdt_state_object *object, const char *name, const char *word);

/* subnets.c */

/* Keeps the object for the comparison, if it is a port or interface that takes part. */
void rdt_state_add_member(struct rdt_state *self, const struct rdt_state_machine *machine,
                          const struct rdt_state_object *object,
                          const struct rdt_state_facts *facts);
void rdt_state_compare_subnets(struct rdt_state *self);

/* ends.c and publish.c */

void rdt_state_compare_ends(struct rdt_state *self);
void rdt_state_emit(struct rdt_state *self, const char *name, const struct rdt_line *line,
                    const struct rdt_state_facts *facts);
/* The hook `finish`. */
void rdt_state_publish(void *state);

/* The event of each kind of object, and then these three. */
extern const char *const rdt_state_events[];
#define RDT_COUNTER_EVENT "state.counter"
#define RDT_ENDS_EVENT "state.ends"
#define RDT_SUBNET_EVENT "state.subnet"

#endif
