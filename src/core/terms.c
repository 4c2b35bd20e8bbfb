#include "core/terms.h"

#include <stddef.h>

const char *const rdt_severity_names[] = { "info", "warning", "error", "critical", NULL };
const char *const rdt_outcome_names[] = { "unknown", "ongoing", "recovered", "gave-up", NULL };
const char *const rdt_verdict_names[] = { "clean", "warning", "fault", "unknown", NULL };
