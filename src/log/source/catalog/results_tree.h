/* What a harness's results folder holds. */
#ifndef RDT_LOG_SOURCE_CATALOG_RESULTS_TREE_H
#define RDT_LOG_SOURCE_CATALOG_RESULTS_TREE_H

#include "core/tests.h"

/* A test in one variant, as its files show it. */
struct rdt_recorded_test {
	struct rdt_results_tree *tree;
	const char *name;  /* GROUP/NNN */
	const char *began; /* as the harness writes it, or empty */
	struct rdt_test_outcome outcome;
	int64_t duration_us;
	size_t index;
	bool has_log;
	struct rdt_test *test; /* set by rdt_results_add_tests() */
};

/* One machine's results. */
struct rdt_results_tree {
	const struct rdt_harness *harness;
	struct rdt_str top; /* with its last slash */
	RDT_VEC(struct rdt_recorded_test *) tests;
};

#endif
