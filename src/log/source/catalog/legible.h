/* Decides, by its name and its first bytes, whether a file is read, skipped or reported. */
#ifndef RDT_LOG_SOURCE_CATALOG_LEGIBLE_H
#define RDT_LOG_SOURCE_CATALOG_LEGIBLE_H

#include "log/source/unpack/unpack.h"

enum rdt_legibility {
	RDT_LEGIBLE,
	RDT_GARBLED,    /* text that the reader would refuse for what comes before it */
	RDT_NOT_A_LOG,  /* binary, and nothing suggests a log */
	RDT_BINARY_LOG, /* a journal or a trace that a command makes text of */
	RDT_ILLEGIBLE,  /* should hold a log, by its name or its packing, and gives no text */
};

struct rdt_legible {
	enum rdt_legibility is;
	const char *why; /* for the last three, as "is a binary file, not a text log; ..." */
};

/*
 * Only peeks at the unpacker's text, and further into noise if it `is_likely_log`. The result is on
 * its heap.
 */
struct rdt_legible rdt_legible(struct rdt_unpacker *unpacker, const char *path, bool is_likely_log);

#endif
