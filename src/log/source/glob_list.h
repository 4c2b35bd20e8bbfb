/* A list of globs, written as one text with blanks between them. Each is under 32 bytes. */
#ifndef RDT_LOG_SOURCE_GLOB_LIST_H
#define RDT_LOG_SOURCE_GLOB_LIST_H

#include "util/str.h"

static inline bool rdt_name_is_among(struct rdt_str name, const char *globs)
{
	for (struct rdt_str list = rdt_str_of(globs), word; rdt_str_next_word(&list, &word);) {
		char glob[32] = "";

		if (rdt_glob(memcpy(glob, word.ptr, RDT_MIN(word.len, sizeof(glob) - 1)), name))
			return true;
	}
	return false;
}

#endif
