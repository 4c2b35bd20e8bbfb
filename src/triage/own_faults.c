#include "triage/own_faults.h"

#include <inttypes.h>

static bool is_in_boot(const struct rdt_scope *scope, const struct rdt_scope *boot)
{
	return scope && boot && scope->boot == boot->boot && rdt_same_text(scope->host, boot->host);
}

static bool points_among(const struct rdt_finding *finding, const struct rdt_names *places)
{
	return finding->points_to && rdt_names_have(places, finding->points_to);
}

static bool is_from_sysfs(const struct rdt_finding *finding,
                          const struct rdt_own_criteria *criteria)
{
	uint32_t source = finding->at.source;

	return source && (source == criteria->state_source || source == criteria->limits_source);
}

/* What sysfs shows is so now, however long ago it began. */
static const struct rdt_finding *error_in_sysfs(const struct rdt_incident *incident,
                                                const struct rdt_own_criteria *criteria)
{
	rdt_vec_each(finding, &incident->findings)
		if (is_from_sysfs(*finding, criteria) && (*finding)->severity >= RDT_ERROR &&
		    (*finding)->outcome != RDT_OUTCOME_RECOVERED &&
		    !points_among(*finding, &criteria->knowledge->others_places))
			return *finding;
	return NULL;
}

static bool is_own_in_log(const struct rdt_incident *incident,
                          const struct rdt_own_criteria *criteria)
{
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_machine_knowledge *knowledge = criteria->knowledge;
	bool lasts = incident->severity == RDT_CRITICAL ||
	             (incident->severity == RDT_ERROR && incident->outcome != RDT_OUTCOME_UNKNOWN);

	if (!incident->rdma || !lasts || incident->outcome == RDT_OUTCOME_RECOVERED ||
	    is_from_sysfs(cause, criteria) || !is_in_boot(cause->scope, criteria->scope))
		return false;
	return points_among(cause, &knowledge->own_places) ||
	       rdt_names_match(&knowledge->own_rules, rdt_str_of(cause->rule));
}

static const char *name_by_subject(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return rdt_format(heap, "%s on %s", finding->rule,
	                  finding->subject ? finding->subject : "this machine");
}

/* NULL unless it is a present fault of the machine's own. */
static const char *fault_name(struct rdt_heap *heap, const struct rdt_incident *incident,
                              const struct rdt_own_criteria *criteria)
{
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_finding *shown = error_in_sysfs(incident, criteria);
	int64_t began_us = cause->at.time_us, now_us = criteria->now_us;

	if (!is_own_in_log(incident, criteria))
		return shown ? name_by_subject(heap, shown) : NULL;
	/* Without a time it cannot be shown to have reached any age. */
	if (began_us == RDT_UNKNOWN || now_us == RDT_UNKNOWN)
		return shown || !criteria->min_age_us ? name_by_subject(heap, shown ? shown : cause)
		                                      : NULL;
	int64_t last_us =
		began_us + (incident->duration_us == RDT_UNKNOWN ? 0 : incident->duration_us);

	/* The log's clock may run ahead of the time since boot. */
	if (criteria->min_age_us && began_us > now_us - criteria->min_age_us)
		return NULL;
	if (!shown && last_us < now_us - criteria->max_age_us)
		return NULL;
	return rdt_format(heap, "%s at %" PRId64 " s", cause->rule, began_us / 1000000);
}

struct rdt_names rdt_own_faults(struct rdt_heap *heap, const struct rdt_result *result,
                                const struct rdt_own_criteria *criteria)
{
	struct rdt_names faults = { 0 };

	rdt_vec_each(incident, &result->incidents) {
		const char *name = fault_name(heap, *incident, criteria);

		if (name)
			rdt_vec_push(heap, &faults, name);
	}
	return faults;
}
