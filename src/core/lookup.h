/* What the store and every output format ask of a result. */
#ifndef RDT_CORE_LOOKUP_H
#define RDT_CORE_LOOKUP_H

#include "core/result.h"

#include <inttypes.h>

/* The printf format of a fingerprint. */
#define RDT_FINGERPRINT "%016" PRIx64

/* NULL for no source, which a finding from SQL may have. */
static inline const char *rdt_result_path(const struct rdt_result *result, uint32_t source)
{
	return source && source <= result->sources->count ? result->sources->at[source - 1]->path
	                                                  : NULL;
}

static inline bool rdt_finding_answers_to(const struct rdt_finding *finding, uint64_t fingerprint)
{
	rdt_vec_each(former, &finding->former_fingerprints)
		if (*former == fingerprint)
			return true;
	return finding->fingerprint == fingerprint;
}

#endif
