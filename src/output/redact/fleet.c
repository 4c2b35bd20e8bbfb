/* Redacts a fleet report, which was worked out from the real names and addresses. */
#include "triage/fleet/fleet.h"
#include "output/redact/redact.h"

void rdt_redactor_learn_fleet(struct rdt_redactor *redactor, const struct rdt_fleet *fleet)
{
	rdt_vec_each(host, &fleet->hosts)
		if (*(*host)->name != '(')
			rdt_redactor_learn_host(redactor, (*host)->name);
	rdt_vec_each(suspect, &fleet->suspects)
		rdt_redactor_learn_host(redactor, suspect->address);
}

static int by_id(const void *id, const void *finding)
{
	return RDT_ORDER(*(const uint32_t *)id, (*(struct rdt_finding *const *)finding)->id);
}

static const struct rdt_finding *copy_in(const struct rdt_result *shown,
                                         const struct rdt_finding *finding)
{
	const void *copy = finding ? bsearch(&finding->id, (const void *)shown->findings.at,
	                                     shown->findings.count, sizeof(void *), by_id)
	                           : NULL;

	return copy ? *(struct rdt_finding *const *)copy : NULL;
}

void rdt_redact_fleet(struct rdt_redactor *redactor, struct rdt_heap *heap, struct rdt_fleet *fleet,
                      const struct rdt_result *shown)
{
	rdt_vec_each(host, &fleet->hosts)
		if (*(*host)->name != '(')
			(*host)->name =
				rdt_redacted(redactor, heap, rdt_redact_host, (*host)->name);
	rdt_vec_each(difference, &fleet->differences) {
		difference->value =
			rdt_redacted(redactor, heap, rdt_redact_version, difference->value);
		difference->usual =
			rdt_redacted(redactor, heap, rdt_redact_version, difference->usual);
		rdt_vec_each(subject, &difference->subjects)
			*subject = rdt_redacted(redactor, heap, rdt_redact_text, *subject);
	}
	rdt_vec_each(group, &fleet->groups)
		group->example = copy_in(shown, group->example);
	rdt_vec_each(suspect, &fleet->suspects) {
		suspect->address = rdt_redacted(redactor, heap, rdt_redact_host, suspect->address);
		suspect->fault = copy_in(shown, suspect->fault);
	}
}
