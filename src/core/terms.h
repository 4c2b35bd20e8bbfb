/* The words that rules and reports share. */
#ifndef RDT_CORE_TERMS_H
#define RDT_CORE_TERMS_H

#include "rdmatriage.h"

/* Indexed by the public enumerations, and NULL-terminated. */
extern const char *const rdt_severity_names[];
extern const char *const rdt_outcome_names[];
extern const char *const rdt_verdict_names[];

#endif
