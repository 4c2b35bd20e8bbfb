/* One vmlinux or module: its symbols as the kernel sizes them, and its debug information. */
#ifndef RDT_SITES_DEBUG_OBJECT_H
#define RDT_SITES_DEBUG_OBJECT_H

#include "core/site.h"

struct rdt_object;

struct rdt_symbol {
	const char *name;
	uint64_t address, own_bytes, section;
	/* The kernel prints the distance to the next symbol, and so counts the padding. */
	uint64_t printed_bytes;
	bool is_last; /* of its section, so what follows it depends on the loader */
	const struct rdt_symbol *next_of_name;
};

/* Closes `fd`. NULL if it is no ELF file with debug information, and then `problem` says why. */
struct rdt_object *rdt_object_open(struct rdt_heap *heap, int fd, const char **problem);
/* The kernel release that it was built for. NULL if it does not say. */
const char *rdt_object_release(const struct rdt_object *object);
/* NULL if it has no code of that name. */
const struct rdt_symbol *rdt_object_symbol(const struct rdt_object *object, struct rdt_str name);
/* What was inlined at an address, innermost first, and last the function. Empty if unknown. */
struct rdt_sites rdt_object_sites(struct rdt_object *object, struct rdt_heap *heap,
                                  uint64_t address);
/* Whether the compiler recorded a call that returns to the address. */
bool rdt_object_returns_to(struct rdt_object *object, struct rdt_heap *heap, uint64_t address);

#endif
