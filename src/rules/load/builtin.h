/* The rule files that are compiled in: packed, or as YAML where the build could not pack them. */
#ifndef RDT_RULES_LOAD_BUILTIN_H
#define RDT_RULES_LOAD_BUILTIN_H

#include "rules/match/literals.h"
#include "rules/match/matcher.h"
#include "util/tree.h"

/* NULL after the last file. Unless `with_tests`, its rules' lists of tests may be empty. */
const struct rdt_node *rdt_builtin_file(struct rdt_heap *heap, size_t index, bool with_tests);
/* Gives what rdt_literals_extract() would. False if the build did not meet this regex. */
bool rdt_builtin_literals(const char *regex, struct rdt_str *start, struct rdt_literals *required);

/* As rdt_patterns_add(), but with the literals that the build found, if it met this regex. */
static inline uint32_t rdt_builtin_add_pattern(struct rdt_patterns *patterns, const char *regex,
                                               bool searched)
{
	struct rdt_literals literals;
	struct rdt_str start;

	return rdt_builtin_literals(regex, &start, &literals)
	               ? rdt_patterns_add_known(patterns, regex, searched, start, &literals)
	               : rdt_patterns_add(patterns, regex, searched);
}

#endif
