/* What is typed to search or filter: plain texts separated by `|`, in any case if all is lower. */
#ifndef RDT_OUTPUT_SCREEN_PATTERN_H
#define RDT_OUTPUT_SCREEN_PATTERN_H

#include "util/str.h"

struct screen_pattern {
	char text[256];
};

/* The first match within `text` of a pattern's text. Empty if there is none. */
struct rdt_str screen_pattern_find(const char *words, struct rdt_str text);
/* As a filter: an empty one admits all, and one that starts with `!` what does not match. */
bool screen_pattern_admits(const struct screen_pattern *pattern, struct rdt_str text);

#endif
