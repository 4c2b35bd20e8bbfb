/* What the steps of rdt_find_origins() share. */
#ifndef RDT_TRIAGE_JOB_WEIGHING_H
#define RDT_TRIAGE_JOB_WEIGHING_H

#include "core/result.h"
#include "rules/rule.h"
#include "triage/job/kept_words.h"
#include "util/clock.h"

struct rdt_sighting;

/* What a host or a rank has printed. */
struct rdt_voice {
	bool heard;                           /* the input has some of its output */
	const struct rdt_sighting *complaint; /* its first timeout or lost peer */
	bool waited;                          /* it timed out in a collective */
};

struct rdt_job_host {
	const char *name; /* without its domain; or an address that no host is known to have */
	bool in_job;      /* and not only named as a peer or by a node's log */
	struct rdt_voice voice;
	struct rdt_processes processes;
};

/* A host, a rank, or both. */
struct rdt_who {
	struct rdt_job_host *host;
	int64_t rank;
};

#define RDT_NOBODY ((struct rdt_who){ NULL, RDT_UNKNOWN })

/* One finding of the job's output, for one of the processes that it stands for. */
struct rdt_sighting {
	struct rdt_finding *finding;
	const struct rdt_fields *fields;
	enum rdt_job_role role;
	enum rdt_blame blame;
	struct rdt_who who;
	struct rdt_process *process; /* may be NULL */
	struct rdt_heard at;
};

struct rdt_sightings {
	struct rdt_sighting *at;
	size_t count, room;
};

struct rdt_device {
	const char *name; /* may be NULL */
	bool is_rdma;     /* and no network interface or PCI address */
};

/* What one way of weighing concludes. */
struct rdt_answer {
	enum rdt_way way;
	struct rdt_who who;
	enum rdt_blame blame;
	struct rdt_finding *finding; /* may be NULL */
	struct rdt_device device;
	int64_t count; /* the ranks or hosts that it rests on */
	bool killed;   /* a launcher saw the process die of something that no peer causes */
	bool lost;     /* a launcher could no longer reach the node */
};

#define RDT_NO_ANSWER                                                                              \
	((struct rdt_answer){ .way = RDT_WAY_NONE, .who = RDT_NOBODY, .blame = RDT_BLAME_UNKNOWN })

/* One attempt of one job. */
struct rdt_weighing {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_job_knowledge *knowledge;
	const struct rdt_findings *node_faults; /* own faults outside any job's output */
	size_t saved;
	const struct rdt_attempt *attempt; /* empty if no line names a rank or host */
	struct rdt_sightings sightings;    /* in the order of the input */
	struct rdt_scratch scratch;

	struct rdt_map hosts;     /* by name, address and LID: struct rdt_job_host */
	struct rdt_map voices;    /* by rank: struct rdt_voice */
	struct rdt_map lost_peer; /* by process: its first complaint */
	size_t host_count;        /* of those in the job */
	int64_t rank_count;       /* its size, or else how many ranks were seen */
	int64_t placed_ranks;     /* those whose host is known */
	const struct rdt_sighting *first_complaint, *first_wait;
	const struct rdt_sighting *first_loss; /* a launcher's notice that it lost a node */
	int64_t failed_us;        /* the first error that has a date of its own, or RDT_UNKNOWN */
	bool partly_dated;        /* some error has none */
	bool unsigned_complaints; /* some timeout or lost peer is of no known rank or host */
	struct rdt_job_host *pair[2]; /* the ends of the first connection that got no reply */
	struct rdt_who first_peer;    /* of that connection, or else of the first that was closed */
	struct rdt_fields facts;      /* what the advice may name */
};

static inline bool rdt_is_somebody(struct rdt_who who)
{
	return who.host || who.rank != RDT_UNKNOWN;
}

static inline bool rdt_is_hardware(enum rdt_blame blame)
{
	return blame == RDT_BLAME_GPU || blame == RDT_BLAME_HOST || blame == RDT_BLAME_NETWORK;
}

static inline bool rdt_is_failure(const struct rdt_sighting *sighting)
{
	return sighting->finding->severity >= RDT_ERROR &&
	       sighting->finding->outcome != RDT_OUTCOME_RECOVERED;
}

static inline bool rdt_is_complaint(const struct rdt_sighting *sighting)
{
	return sighting->role == RDT_ROLE_PEER_FAULT || sighting->role == RDT_ROLE_WAITING;
}

static inline int64_t rdt_number_of(const struct rdt_fields *fields, const char *name)
{
	return rdt_value_int(rdt_fields_get(fields, name));
}

static inline void rdt_set_fact(struct rdt_weighing *job, const char *name, struct rdt_value value)
{
	rdt_fields_set(job->heap, &job->facts, name, value);
}

struct rdt_sorted {
	struct rdt_sightings *of_attempt; /* by its id; 0 for output that no attempt has */
	struct rdt_findings node_faults;
};

/* sightings.c */
struct rdt_sorted rdt_sort_findings(struct rdt_heap *heap, const struct rdt_result *result,
                                    size_t saved);

/* members.c: who is in the job, and what each has printed. */
void rdt_learn_members(struct rdt_weighing *job);
/* NULL for no name, and for one such as localhost. */
struct rdt_job_host *rdt_job_host(struct rdt_weighing *job, struct rdt_str name);
/* The peer that a sighting names. */
struct rdt_who rdt_named_peer(struct rdt_weighing *job, const struct rdt_sighting *sighting);
/* The host that a line gives as its peer, by any of its names or addresses. May be NULL. */
struct rdt_job_host *rdt_peer_host(struct rdt_weighing *job, struct rdt_str text);
/* Adds the host of a rank, or the only rank of a host. */
struct rdt_who rdt_complete(struct rdt_weighing *job, struct rdt_who who);
struct rdt_voice *rdt_rank_voice(struct rdt_weighing *job, int64_t rank);
/* Of its rank, or else of its host. `who` is somebody. */
const struct rdt_voice *rdt_voice_of(struct rdt_weighing *job, struct rdt_who who);
/* Whether they share a rank or host, and differ in neither. */
bool rdt_who_agree(struct rdt_who a, struct rdt_who b);
/* By their dates where those differ, and otherwise by the order of the input. */
bool rdt_is_earlier(const struct rdt_sighting *a, const struct rdt_sighting *b);
/* Its rule's role, unless `fields` say that this firing only tells of a peer. */
enum rdt_job_role rdt_role_of(const struct rdt_ruleset *rules, const struct rdt_finding *finding,
                              const struct rdt_fields *fields);
enum rdt_blame rdt_blame_of(const struct rdt_ruleset *rules, const struct rdt_finding *finding);
/* The adapter, or else the interface or PCI address, that the fields name. */
struct rdt_device rdt_device_of(struct rdt_heap *heap, const struct rdt_fields *fields);

/* failures.c: the end of the whole job, as by a time limit, with no failure before it. */
struct rdt_answer rdt_weigh_whole_job(struct rdt_weighing *job);
struct rdt_answer rdt_weigh_own_faults(struct rdt_weighing *job);
/* Only the notices that agree with `about`, if that is somebody. */
struct rdt_answer rdt_weigh_launcher(struct rdt_weighing *job, struct rdt_who about);
/* What is left of a job that has lost a node fails in many ways. */
bool rdt_follows_loss(const struct rdt_weighing *job, const struct rdt_sighting *sighting);
/* A process that has lost a peer goes on to fail in many ways, and none is its own. */
bool rdt_follows_complaint(const struct rdt_weighing *job, const struct rdt_sighting *sighting);
bool rdt_is_own_fault(const struct rdt_weighing *job, const struct rdt_sighting *sighting);
/* False for no expression. */
bool rdt_holds_for(struct rdt_weighing *job, const struct rdt_expr *expr,
                   const struct rdt_sighting *notice);
/* alone.c: the only one that gave up by itself, unless `peer` is a better answer. */
struct rdt_answer rdt_weigh_giving_up(struct rdt_weighing *job, struct rdt_answer peer);
/* Places an answer that names nobody, if just one rank or host has an error of its own. */
struct rdt_answer rdt_weigh_only_failure(struct rdt_weighing *job, struct rdt_answer answer);
/* Places such an answer if one host's connections failed at its own end, or led to itself. */
struct rdt_answer rdt_weigh_own_end(struct rdt_weighing *job, struct rdt_answer answer);
/* last_words.c: adds the job's, if it has any. */
void rdt_choose_last_words(struct rdt_heap *heap, struct rdt_weighing *job,
                           const struct rdt_kept_words *kept, struct rdt_chosen_list *chosen);
/* peers.c */
struct rdt_answer rdt_weigh_peers(struct rdt_weighing *job);
/* collectives.c */
struct rdt_answer rdt_weigh_collectives(struct rdt_weighing *job);
/* nodes.c: a fault in a node's log or state that explains the answer, or else the answer itself. */
struct rdt_answer rdt_weigh_nodes(struct rdt_weighing *job, struct rdt_answer answer);
/* Whether the input has a log of that host besides the job's output. */
bool rdt_has_node_log(struct rdt_weighing *job, const struct rdt_job_host *host);
/* Sets `failed_us` and `partly_dated`. */
void rdt_find_failure_time(struct rdt_weighing *job);

/* incident.c: the finding behind the answer's, by the links of the rules. */
struct rdt_finding *rdt_cause_behind(struct rdt_weighing *job, const struct rdt_answer *answer);
/* Puts the job's findings under `cause`. `taken` has, by id, those that other jobs have placed. */
void rdt_gather_incident(struct rdt_heap *heap, struct rdt_result *result,
                         const struct rdt_weighing *job, const struct rdt_answer *answer,
                         struct rdt_finding *cause, bool *taken);

#endif
