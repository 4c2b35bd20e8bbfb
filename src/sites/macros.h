/*
 * Expands macros as far as is needed to follow a format. The configuration is not known, so every
 * definition that a file can see is taken to be possible.
 */
#ifndef RDT_SITES_MACROS_H
#define RDT_SITES_MACROS_H

#include "sites/files.h"

#define RDT_MAX_MACRO_DEPTH 10
#define RDT_MAX_DEFINITIONS 4

/* The expansion of one call. */
struct rdt_expansion {
	struct rdt_heap *heap; /* for all that is returned */
	struct rdt_source_files *files;
	const struct rdt_source_file *file; /* whose includes were followed last */
	uint32_t line;
	size_t tokens;    /* made so far; there is a limit */
	bool has_unknown; /* a string had a name in it that nothing defines */
};

struct rdt_definitions {
	const struct rdt_macro *at[RDT_MAX_DEFINITIONS];
	size_t count;
};

struct rdt_arguments {
	struct rdt_tokens *at;
	size_t count, room;
};

void rdt_macro_parse(struct rdt_heap *heap, struct rdt_macro *macro);
struct rdt_definitions rdt_macro_find(struct rdt_expansion *expansion, struct rdt_str name);
/* Its body, given what stands between the parentheses. Empty once the limit is reached. */
struct rdt_tokens rdt_macro_expand(struct rdt_expansion *expansion, const struct rdt_macro *macro,
                                   struct rdt_tokens inside);
/* Each text that an expression may be, as a format with wildcards. None if it is no string. */
struct rdt_names rdt_string_values(struct rdt_expansion *expansion, struct rdt_tokens expression);

/* If the token at `name` is one and a '(' follows, the index of its ')'. Otherwise 0. */
size_t rdt_call_end(struct rdt_tokens tokens, size_t name);
struct rdt_arguments rdt_arguments_split(struct rdt_heap *heap, struct rdt_tokens inside);
void rdt_tokens_add(struct rdt_heap *heap, struct rdt_tokens *tokens, struct rdt_tokens more);

#endif
