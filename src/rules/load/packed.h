/*
 * The built-in rule files as rules/pack/ leaves them: parsed, and with the literals of their
 * patterns found. Offsets stand for pointers, so that loading the program relocates nothing.
 */
#ifndef RDT_RULES_LOAD_PACKED_H
#define RDT_RULES_LOAD_PACKED_H

#include <stddef.h>
#include <stdint.h>

struct rdt_packed_node {
	uint32_t type, line, column;
	uint32_t at; /* in `text` for a scalar; else in `items`, where a count precedes them */
};

struct rdt_packed_file {
	uint32_t name;  /* in `text` */
	uint32_t first; /* its root, in `nodes` */
	/* The nodes that only the rules' tests use come last. Items count from `first`. */
	uint32_t nodes_before_tests, nodes;
	uint32_t items_before_tests, items;
};

struct rdt_packed_pattern {
	uint32_t regex;               /* in `text`, expanded */
	uint32_t start_at, start_len; /* in the regex */
	uint32_t literals, count;     /* in `text`, each after a byte with its length */
};

struct rdt_packed {
	const char *text;
	const struct rdt_packed_node *nodes;
	const uint32_t *items;
	const struct rdt_packed_file *files;       /* by name */
	const struct rdt_packed_pattern *patterns; /* by regex */
	size_t file_count, pattern_count;
};

extern const struct rdt_packed rdt_packed_rules;

#endif
