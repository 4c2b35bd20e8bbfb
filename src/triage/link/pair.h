/* Whether a link holds between two findings: in time, and in their machines and fields. */
#ifndef RDT_TRIAGE_LINK_PAIR_H
#define RDT_TRIAGE_LINK_PAIR_H

#include "triage/tracked.h"

struct rdt_pairing {
	struct rdt_triage *triage;
	bool across_hosts;  /* only state is linked, and only to what has no cause yet */
	bool one_has_state; /* so a log without any is taken to be of that machine */
};

/* The latest span of the cause that reaches the effect; one before the effect if there is one. */
const struct rdt_span *rdt_reaching_span(const struct rdt_link *link,
                                         const struct rdt_tracked *cause,
                                         const struct rdt_place *effect);
/* How far apart the clocks of two findings may be. */
int64_t rdt_clock_error_us(const struct rdt_tracked *a, const struct rdt_tracked *b);
/* As rdt_fields_agree(), and -1 also if the link's condition fails. */
int rdt_link_fits(const struct rdt_pairing *pairing, const struct rdt_link *link,
                  const struct rdt_tracked *cause, const struct rdt_tracked *effect);
/* For a link's `when` and `says`. It resets the triage's scratch. */
struct rdt_env rdt_link_env(struct rdt_triage *triage, const struct rdt_tracked *cause,
                            const struct rdt_tracked *effect);

/* link.c: sets severity, parent, set and relation of the findings, which are in log order. */
void rdt_link_findings(struct rdt_pairing pairing, struct rdt_tracked **findings, size_t count);

#endif
