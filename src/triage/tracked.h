/* What triage keeps of a finding beyond what reports show. */
#ifndef RDT_TRIAGE_TRACKED_H
#define RDT_TRIAGE_TRACKED_H

#include "triage/triage.h"
#include "util/list.h"
#include "util/map.h"

/* Past this many findings, a rule folds events across subjects, titles and boots. */
#define RDT_MAX_PER_RULE 1000

/* A stretch of repeats: one outage, or one burst. */
struct rdt_span {
	struct rdt_place first, last;
	struct rdt_place end; /* of a recovery or the like, if `ended` */
	bool ended;
	enum rdt_outcome outcome; /* at that end */
	int64_t lasted_us;        /* before `first` */
};

/* A line that the `near` of some advice matched, or an unexplained one. */
struct rdt_neighbour {
	const struct rdt_line *line;
	const struct rdt_fields *fields; /* NULL for an unexplained line, which has the rest */
	unsigned rank;
	int64_t shape;
	uint64_t repeats;
};

struct rdt_tracked {
	struct rdt_finding finding; /* its id is 0 until it is first settled */
	struct rdt_heap *heap;
	const struct rdt_rule *rule;
	struct rdt_list in_triage, in_open;
	struct rdt_str key;
	RDT_VEC(struct rdt_span) spans; /* never empty */
	struct rdt_heap *text;          /* holds the rendered templates */
	bool rendered;                  /* they are up to date */
	bool recounting;                /* its query is being run again, and has not yet found it */
	bool two_sided;                 /* a preview of two ends made it, and the next must again */
	bool dropped;                   /* withdrawn, and no longer known by its key */
	bool lined_up;                  /* its spans are on the clock of its scope's partner */
	bool withdrawal_shown;
	bool has_frames;
	uint64_t wording;     /* of its first event: see struct rdt_fold_key */
	uint64_t full_lists;  /* a bit for each of the rule's `collect` fields */
	uint64_t varied;      /* a bit for each field of `fold_across` in which repeats differ */
	uint32_t incident_id; /* at the last settling */
	size_t facts_seen;    /* how many of the machine's facts there were at the last rendering */
	struct rdt_place neighbour_at; /* of the line that its advice rests on; zero if none */
	bool quotes_neighbour;         /* that line was added to its evidence */
	struct rdt_rank_firings rank_firings; /* before the map has joined their processes */
	struct rdt_map fired;                 /* those processes */

	/* Worked out anew at each settling. */
	struct rdt_tracked *parent, *first_child, *next_sibling;
	struct rdt_tracked *set; /* union-find: leads to the one that stands for its incident */
};

struct rdt_tracked_list {
	struct rdt_tracked **at;
	size_t count, room;
};

struct rdt_rule_state {
	uint32_t findings;
	uint32_t fingerprints;            /* seen since its findings reached the limit */
	const struct rdt_template *title; /* parsed, once it has fired */
};

struct rdt_triage {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_notes *notes;
	struct rdt_names fired_notes;
	struct rdt_scratch scratch;
	struct rdt_buf key;
	struct rdt_map by_key;
	struct rdt_list all;
	struct rdt_rule_state *of_rule;     /* by the rule's index */
	struct rdt_map fingerprints;        /* those that the rules' states count */
	struct rdt_map neighbours;          /* by scope and advice: see neighbours.c */
	struct rdt_advice_state *of_advice; /* by the advice's index; NULL until one is tried */
	struct rdt_fold_judge judge;
	struct rdt_rank_finder rank_finder;
	size_t rank_firings;
	struct rdt_fields title_fields;
	bool previews; /* the firings come from a preview of two ends */
	uint64_t revision;
	uint32_t last_finding_id, last_incident_id;
	struct rdt_heap *settled; /* what the last settling made */
};

/* Negative if `a` comes first. Both are in one boot. */
int rdt_place_compare(const struct rdt_place *a, const struct rdt_place *b);

/* A bit for each protocol that the rule belongs to. */
uint64_t rdt_protocols_of(const struct rdt_ruleset *rules, const struct rdt_rule *rule);

/* How many of the named fields both have, or -1 if they differ in one. */
int rdt_fields_agree(const struct rdt_names *names, const struct rdt_fields *a,
                     const struct rdt_fields *b);

/* `rule_id` is the rule's own, or one that it had before. */
uint64_t rdt_fingerprint(const char *rule_id, const struct rdt_rule *rule,
                         const struct rdt_fields *fields, struct rdt_buf *scratch);

/* What the events of one finding may differ in. */
enum rdt_fold_width {
	RDT_FOLD_REPEATS,
	RDT_FOLD_SUBJECTS, /* and titles and boots */
	RDT_FOLD_FINGERPRINTS,
};

struct rdt_fold_key {
	struct rdt_tracked *tracked; /* NULL if the event would begin a finding */
	enum rdt_fold_width width;
	struct rdt_rank_firing firing;
	uint64_t fingerprint;
	struct rdt_str subject; /* until the scratch is reset */
	uint64_t wording; /* past the limit, a hash of fingerprint, subject and title; else 0 */
};

/* Finds the event's finding, and leaves its key in triage->key. */
struct rdt_fold_key rdt_fold_key(struct rdt_triage *triage, const struct rdt_rule *rule,
                                 const struct rdt_event *event);
/* The finding that a rule's event belongs to, now with that event in it. */
struct rdt_tracked *rdt_fold(struct rdt_triage *triage, const struct rdt_rule *rule,
                             const struct rdt_event *event);
/* Takes one line's repeats back out. With the last of them, the finding is withdrawn. */
void rdt_unfold(struct rdt_triage *triage, struct rdt_tracked *tracked, const struct rdt_place *at,
                uint64_t repeats);
void rdt_tracked_end(struct rdt_tracked *tracked, enum rdt_outcome outcome,
                     const struct rdt_line *line);
/* Renders the finding's templates, if it has changed. `near` holds the neighbour's fields. */
void rdt_tracked_render(struct rdt_triage *triage, struct rdt_tracked *tracked,
                        const struct rdt_fields *near);

/* Its process is NULL unless the event may be in a job's output. */
struct rdt_rank_firing rdt_rank_firing_of(const struct rdt_triage *triage,
                                          const struct rdt_event *event);
void rdt_keep_rank_firing(struct rdt_triage *triage, struct rdt_tracked *tracked,
                          struct rdt_rank_firing firing);
/* Sets the finding's `by_rank`, and its fields `rank`, `host` and `ranks`, from the latest map. */
void rdt_supply_ranks(struct rdt_triage *triage, struct rdt_tracked *tracked);

struct rdt_neighbours {
	struct rdt_neighbour *at;
	size_t count, room;
};

/* The `near` of a struct rdt_rule_sink. */
void rdt_neighbours_see(void *self, const struct rdt_clause *clause, const struct rdt_event *event);
/* Keeps for good the events on both sides of a new finding that its advice may ask for. */
void rdt_neighbours_keep(struct rdt_triage *triage, const struct rdt_tracked *tracked);
/* `sort` is the index of advice whose `near` waits for events, or this. */
#define RDT_UNEXPLAINED_NEIGHBOURS UINT32_MAX
struct rdt_neighbours rdt_neighbours_of(const struct rdt_triage *triage,
                                        const struct rdt_scope *scope, uint32_t sort);
/* Sets the incident's `nearby`. */
void rdt_find_nearby(struct rdt_triage *triage, struct rdt_incident *incident);
/* Once incidents are made: rewords the steps that ask for a log which was lined up with theirs. */
void rdt_answer_from_other_end(struct rdt_triage *triage, const struct rdt_scopes *scopes,
                               const struct rdt_tracked_list *open);
/* Chooses the advice, and with it the severity, of one boot's findings, and renders them. */
void rdt_advise(struct rdt_triage *triage, struct rdt_tracked **findings, size_t count);

/* The title of an event, less what the rule folds across. Events fold only if they agree in it. */
struct rdt_str rdt_title_to_share(struct rdt_triage *triage, const struct rdt_rule *rule,
                                  const struct rdt_fields *fields);
/* Notes in which fields of `fold_across` a repeat differs from the finding. */
void rdt_title_compare(struct rdt_tracked *tracked, const struct rdt_fields *fields);

/* Withdraws, and takes off the list, the findings of a trace that its kernel log has too. */
void rdt_drop_trace_repeats(struct rdt_triage *triage, struct rdt_tracked_list *open);
/* The finding that stands for all those of one incident. */
struct rdt_tracked *rdt_tracked_root(struct rdt_tracked *tracked);
/* Whether it began anew long after every finding that it follows from was over. */
bool rdt_outlives_cause(const struct rdt_tracked *tracked);
/* Sets the outcome and duration of an incident whose findings are in place. */
void rdt_incident_conclude(struct rdt_heap *heap, struct rdt_incident *incident);

/* The next finding of the tree under `root`, each before its consequences. NULL after the last. */
static inline struct rdt_tracked *rdt_tracked_next(const struct rdt_tracked *root,
                                                   const struct rdt_tracked *at)
{
	if (at->first_child)
		return at->first_child;
	while (at != root && !at->next_sibling)
		at = at->parent;
	return at == root ? NULL : at->next_sibling;
}

static inline struct rdt_span *rdt_last_span(const struct rdt_tracked *tracked)
{
	return &tracked->spans.at[tracked->spans.count - 1];
}

static inline struct rdt_tracked *rdt_tracked_of(struct rdt_finding *finding)
{
	return RDT_OWNER(finding, struct rdt_tracked, finding);
}

#endif
