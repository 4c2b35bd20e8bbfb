/* Gives a field the number of an errno that the log prints by name, as the kernel's %pe does. */
#ifndef RDT_RULES_RUN_ERRNO_NAMES_H
#define RDT_RULES_RUN_ERRNO_NAMES_H

#include "rules/rule.h"

/* Adds to the wording's `errno_fields` the groups of an expanded pattern that hold {{errname}}. */
void rdt_errno_fields_find(const struct rdt_ruleset *rules, const char *pattern,
                           struct rdt_wording *wording);
/* Returns whether it changed a field. The new text is on the scratch's arena. */
bool rdt_errno_fields_number(const struct rdt_ruleset *rules, const struct rdt_wording *wording,
                             struct rdt_fields *fields, struct rdt_scratch *scratch);

#endif
