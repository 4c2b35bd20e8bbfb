/* The `fixes` sections. docs/reference/fixes.md describes each key. */
#ifndef RDT_RULES_KNOWLEDGE_FIXES_H
#define RDT_RULES_KNOWLEDGE_FIXES_H

#include "rules/ruleset.h"

/* What a kernel's report is about, in the order in which headlines are tried. */
enum rdt_report_kind {
	RDT_REPORT_HISTORY, /* of an object, within another report */
	RDT_REPORT_HANG,
	RDT_REPORT_STALL,
	RDT_REPORT_LOCKING,
	RDT_REPORT_LEAK,
	RDT_REPORT_WARNING,
	RDT_REPORT_CRASH,
	RDT_REPORT_UNKNOWN,
};

struct rdt_fix_knowledge {
	/* Globs, but for the marks and codes. */
	struct rdt_names paths, kernel_marks, kernel_paths;
	struct rdt_names generic, common, core, sleeps, codes, everyday, rewordings;
	struct rdt_names headlines[RDT_REPORT_UNKNOWN];
	/* Regular expressions. */
	struct rdt_names vendor_kernels, abi_kernels, packages;
	uint64_t digest; /* of all that decides how a commit's message is read */
};

struct rdt_fix_knowledge rdt_load_fixes(struct rdt_heap *heap, const struct rdt_ruleset *rules);
/* Raises at the first mistake in a section, which may be NULL. */
void rdt_check_fixes(struct rdt_heap *heap, const struct rdt_node *section);

#endif
