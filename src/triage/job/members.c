/* Who is in a job, what each has printed, and whom a name, an address or a LID stands for. */
#include "triage/job/weighing.h"

#include <inttypes.h>

/* Dates are often printed to the second, by hosts whose clocks differ a little. */
#define SAME_TIME_US RDT_SECOND_US

static bool is_address(const char *name)
{
	return strchr(name, ':') || !name[strspn(name, "0123456789.")];
}

/* Without brackets, port or domain. NULL if every host calls itself that. */
static char *bare_name(struct rdt_heap *heap, struct rdt_str text)
{
	static const char *const local[] = { "127.*", "0.0.0.0", "::", "::1", "localhost", "" };
	(void)rdt_str_take(&text, "[");
	(void)rdt_str_take(&text, "::ffff:");
	char *name = rdt_strdup(heap, text);

	name[strcspn(name, "]%<, ")] = '\0';
	char *colon = strchr(name, ':');

	if (colon && !strchr(colon + 1, ':'))
		*colon = '\0';
	if (!is_address(name))
		name[strcspn(name, ".")] = '\0';
	for (size_t i = 0; i < RDT_COUNT(local); i++)
		if (rdt_glob(local[i], rdt_str_of(name)))
			return NULL;
	return name;
}

static struct rdt_job_host *host_called(struct rdt_weighing *job, const char *name)
{
	struct rdt_job_host *host = rdt_map_get(&job->hosts, rdt_str_of(name));

	if (!host && name) {
		host = RDT_NEW(job->heap, struct rdt_job_host);
		host->name = name;
		rdt_map_put(&job->hosts, rdt_str_of(name), host);
	}
	return host;
}

struct rdt_job_host *rdt_job_host(struct rdt_weighing *job, struct rdt_str name)
{
	struct rdt_job_host *known = rdt_map_get(&job->hosts, name);

	return known || !name.len ? known : host_called(job, bare_name(job->heap, name));
}

static struct rdt_job_host *member_host(struct rdt_weighing *job, struct rdt_str name)
{
	struct rdt_job_host *host = rdt_job_host(job, name);

	if (host && !host->in_job) {
		host->in_job = true;
		job->host_count++;
	}
	return host;
}

static struct rdt_str lid_key(struct rdt_weighing *job, int64_t lid)
{
	return rdt_str_of(rdt_format(job->heap, "LID %" PRId64, lid));
}

struct rdt_voice *rdt_rank_voice(struct rdt_weighing *job, int64_t rank)
{
	return RDT_MAP_ENTRY(&job->voices, RDT_BYTES(rank), struct rdt_voice);
}

const struct rdt_voice *rdt_voice_of(struct rdt_weighing *job, struct rdt_who who)
{
	return who.rank != RDT_UNKNOWN ? rdt_rank_voice(job, who.rank) : &who.host->voice;
}

static void learn_process(struct rdt_weighing *job, struct rdt_process *process)
{
	struct rdt_job_host *host = member_host(job, rdt_str_of(process->host));
	const char *address = bare_name(job->heap, rdt_str_of(process->address));

	job->placed_ranks += process->rank != RDT_UNKNOWN && process->host;
	if (process->rank != RDT_UNKNOWN)
		rdt_rank_voice(job, process->rank)->heard = process->lines;
	if (!host)
		return;
	host->voice.heard |= process->lines > 0;
	rdt_vec_push(job->heap, &host->processes, process);
	if (address && !rdt_map_get(&job->hosts, rdt_str_of(address)))
		rdt_map_put(&job->hosts, rdt_str_of(address), host);
	if (process->lid != RDT_UNKNOWN)
		rdt_map_put(&job->hosts, lid_key(job, process->lid), host);
}

static void hear(struct rdt_voice *voice, const struct rdt_sighting *sighting)
{
	voice->heard |= sighting->role != RDT_ROLE_LAUNCHER;
	if (!rdt_is_complaint(sighting))
		return;
	voice->waited |= sighting->role == RDT_ROLE_WAITING;
	if (!voice->complaint)
		voice->complaint = sighting;
}

static void learn_complaint(struct rdt_weighing *job, struct rdt_sighting *sighting)
{
	const void *process = sighting->process;

	job->unsigned_complaints |= !rdt_is_somebody(sighting->who);
	if (process && !rdt_map_get(&job->lost_peer, RDT_BYTES(process)))
		rdt_map_put(&job->lost_peer, RDT_BYTES(process), sighting);
	if (!job->first_complaint || rdt_is_earlier(sighting, job->first_complaint))
		job->first_complaint = sighting;
	if (sighting->role == RDT_ROLE_WAITING &&
	    (!job->first_wait || rdt_is_earlier(sighting, job->first_wait)))
		job->first_wait = sighting;
}

static void learn_sighting(struct rdt_weighing *job, struct rdt_sighting *sighting)
{
	const struct rdt_process *process = sighting->process;
	struct rdt_who *who = &sighting->who;

	who->rank = process ? process->rank : rdt_number_of(sighting->fields, "rank");
	/* Outside any attempt there is no map to ask. */
	if (who->rank == RDT_UNKNOWN && !job->attempt->id)
		who->rank = rdt_number_of(sighting->fields, "rank");
	who->host = member_host(job, process && process->host
	                                     ? rdt_str_of(process->host)
	                                     : rdt_fields_get(sighting->fields, "host").text);
	if (who->rank != RDT_UNKNOWN)
		hear(rdt_rank_voice(job, who->rank), sighting);
	if (who->host)
		hear(&who->host->voice, sighting);
	if (rdt_is_complaint(sighting))
		learn_complaint(job, sighting);
	if (!job->first_loss && rdt_ruleset_among(job->result->rules, sighting->finding->rule,
	                                          &job->knowledge->lost_nodes))
		job->first_loss = sighting;
}

/* A repeat of a signed line, as in an exception's text, often lacks the prefix. */
static bool only_repeats_are_unsigned(const struct rdt_weighing *job)
{
	struct rdt_map is_signed = { .heap = job->heap };

	rdt_vec_each(sighting, &job->sightings)
		if (rdt_is_complaint(sighting) && rdt_is_somebody(sighting->who))
			rdt_map_put(&is_signed, RDT_BYTES(sighting->finding->id), sighting);
	rdt_vec_each(sighting, &job->sightings)
		if (rdt_is_complaint(sighting) &&
		    !rdt_map_get(&is_signed, RDT_BYTES(sighting->finding->id)))
			return false;
	return true;
}

void rdt_learn_members(struct rdt_weighing *job)
{
	rdt_vec_each(process, &job->attempt->processes)
		learn_process(job, *process);
	rdt_vec_each(sighting, &job->sightings)
		learn_sighting(job, sighting);
	if (job->unsigned_complaints && only_repeats_are_unsigned(job))
		job->unsigned_complaints = false;
	job->rank_count =
		job->attempt->size != RDT_UNKNOWN ? job->attempt->size : (int64_t)job->voices.count;
}

/* Sites name a host's other interfaces by adding to its name, as in node3-ib. */
struct rdt_job_host *rdt_peer_host(struct rdt_weighing *job, struct rdt_str text)
{
	const char *name = bare_name(job->heap, text);

	for (struct rdt_str stem = rdt_str_of(name); stem.len;) {
		struct rdt_job_host *host = rdt_map_get(&job->hosts, stem);
		const char *dash = memrchr(stem.ptr, '-', stem.len);

		if (host && host->in_job)
			return host;
		stem.len = dash && rdt_is_alpha(dash[1]) ? (size_t)(dash - stem.ptr) : 0;
	}
	return host_called(job, name);
}

struct rdt_who rdt_named_peer(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	struct rdt_who peer = { NULL, rdt_number_of(sighting->fields, "peer_rank") };
	int64_t lid = rdt_number_of(sighting->fields, "peer_lid");

	rdt_vec_each(field, &job->result->rules->fleet.peer_fields)
		if (!peer.host)
			peer.host =
				rdt_peer_host(job, rdt_fields_get(sighting->fields, *field).text);
	if (!peer.host)
		peer.host = rdt_peer_host(job, rdt_fields_get(sighting->fields, "remote_gid").text);
	if (!peer.host && lid != RDT_UNKNOWN)
		peer.host = host_called(job, lid_key(job, lid).ptr);
	if (peer.rank != RDT_UNKNOWN) {
		struct rdt_who mapped = rdt_complete(job, (struct rdt_who){ NULL, peer.rank });

		peer.host = mapped.host ? mapped.host : peer.host;
	}
	return peer;
}

/* That a host has one rank is known only if the map has every rank's host, and no line denies it.
 */
static int64_t only_rank(const struct rdt_weighing *job, const struct rdt_job_host *host)
{
	int64_t rank = RDT_UNKNOWN;

	rdt_vec_each(sighting, &job->sightings)
		if (sighting->who.host == host &&
		    rdt_fields_find(sighting->fields, "several_ranks"))
			return RDT_UNKNOWN;
	rdt_vec_each(process, &host->processes) {
		if ((*process)->rank != RDT_UNKNOWN && rank != RDT_UNKNOWN)
			return RDT_UNKNOWN;
		rank = (*process)->rank != RDT_UNKNOWN ? (*process)->rank : rank;
	}
	return job->placed_ranks >= job->rank_count ? rank : RDT_UNKNOWN;
}

struct rdt_who rdt_complete(struct rdt_weighing *job, struct rdt_who who)
{
	const struct rdt_process *process = rdt_attempt_rank(job->attempt, who.rank);

	if (process && process->host && (!who.host || !who.host->in_job))
		who.host = rdt_job_host(job, rdt_str_of(process->host));
	if (who.host && who.rank == RDT_UNKNOWN)
		who.rank = only_rank(job, who.host);
	return who;
}

bool rdt_who_agree(struct rdt_who a, struct rdt_who b)
{
	if (a.rank != RDT_UNKNOWN && b.rank != RDT_UNKNOWN)
		return a.rank == b.rank;
	return a.host && a.host == b.host;
}

bool rdt_is_earlier(const struct rdt_sighting *a, const struct rdt_sighting *b)
{
	int64_t a_us = a->at.wall_us, b_us = b->at.wall_us;

	if (a_us != RDT_UNKNOWN && b_us != RDT_UNKNOWN && a_us != b_us &&
	    (a->at.source != b->at.source || llabs(a_us - b_us) > SAME_TIME_US))
		return a_us < b_us;
	return a->at.source != b->at.source ? a->at.source < b->at.source : a->at.line < b->at.line;
}

enum rdt_job_role rdt_role_of(const struct rdt_ruleset *rules, const struct rdt_finding *finding,
                              const struct rdt_fields *fields)
{
	return rdt_number_of(fields, "unreached") == 1 ? RDT_ROLE_PEER_FAULT
	                                               : rdt_job_role_of(rules, finding->rule);
}

enum rdt_blame rdt_blame_of(const struct rdt_ruleset *rules, const struct rdt_finding *finding)
{
	struct rdt_str place = rdt_str_of(finding->points_to);
	enum rdt_blame blame = rdt_job_blame_of(rules, finding->rule);
	bool by_message = blame == RDT_BLAME_UNKNOWN || blame == RDT_BLAME_NETWORK;

	/* Advice has seen the finding's values, and the lists know only its rule. */
	if (by_message && rdt_str_is(place, "configuration"))
		return RDT_BLAME_CONFIGURATION;
	if (rdt_str_is(place, "application"))
		return RDT_BLAME_APPLICATION;
	if (blame != RDT_BLAME_UNKNOWN)
		return blame;
	return rdt_str_is(place, "fabric") || rdt_str_is(place, "adapter") ? RDT_BLAME_NETWORK
	                                                                   : RDT_BLAME_UNKNOWN;
}

struct rdt_device rdt_device_of(struct rdt_heap *heap, const struct rdt_fields *fields)
{
	static const char *const names[] = { "dev", "netdev", "pci" };

	for (size_t i = 0; i < RDT_COUNT(names); i++) {
		struct rdt_str device = rdt_fields_get(fields, names[i]).text;

		if (device.len)
			return (struct rdt_device){ rdt_strdup(heap, device), .is_rdma = !i };
	}
	return (struct rdt_device){ 0 };
}
