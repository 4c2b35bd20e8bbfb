#include "analysis/shown.h"

#include "analysis/machine/machine.h"
#include "triage/fleet/fleet.h"

/* `redactor` may be NULL. */
static struct rdt_result *copy_result(const struct rdt_analysis *analysis, struct rdt_heap *heap,
                                      const struct rdt_result *result,
                                      struct rdt_redactor *redactor, bool with_fleet)
{
	struct rdt_result *shown = RDT_NEW(heap, struct rdt_result);
	/* A fleet is redacted in place, so each copy needs its own. */
	struct rdt_fleet *fleet = with_fleet ? rdt_fleet_compare(heap, result, analysis->rules->set,
	                                                         &analysis->settings.expected_hosts)
	                                     : NULL;

	if (redactor && fleet)
		rdt_redactor_learn_fleet(redactor, fleet);
	*shown = redactor ? *rdt_redact_result(redactor, heap, result) : *result;
	if (redactor && fleet)
		rdt_redact_fleet(redactor, heap, fleet, shown);
	shown->fleet = fleet;
	return shown;
}

const struct rdt_result *rdt_result_to_show(struct rdt_analysis *analysis,
                                            const struct rdt_result *result)
{
	const struct rdt_settings *settings = &analysis->settings;
	struct rdt_redactor *redactor = analysis->redactor;
	struct rdt_heap *heap = analysis->heap;
	struct rdt_names *own_faults =
		analysis->machine ? rdt_doctor_judge(analysis, result) : NULL;
	bool with_fleet = !settings->no_fleet && (analysis->paths.count || settings->gate ||
	                                          settings->expected_hosts.count);
	struct rdt_result *shown = copy_result(analysis, heap, result, redactor, with_fleet);

	shown->own_faults = own_faults;
	for (size_t i = 0; own_faults && i < own_faults->count; i++)
		own_faults->at[i] =
			rdt_redacted(redactor, heap, rdt_redact_note, own_faults->at[i]);
	if (shown->fleet && shown->fleet->missing.count && shown->verdict == RDT_VERDICT_CLEAN)
		shown->verdict = RDT_VERDICT_UNKNOWN;
	return shown;
}

const struct rdt_result *rdt_result_to_post(struct rdt_analysis *analysis, struct rdt_heap *heap)
{
	struct rdt_redactor *redactor = analysis->bug_redactor;

	if (!redactor)
		return analysis->result;
	rdt_redactor_learn_host(redactor, analysis->settings.host);
	if (analysis->machine)
		rdt_redactor_learn_host(redactor, analysis->machine->host);
	return copy_result(analysis, heap, analysis->result, redactor, analysis->result->fleet);
}
