/* The tags that dynamic debug, drivers and job launchers put in front of a message. */
#ifndef RDT_RULES_MATCH_TAGS_H
#define RDT_RULES_MATCH_TAGS_H

#include "util/str.h"

#define RDT_MAX_TAGS 3

/* The length of the tag that `text` starts with, and of the blanks after it; 0 for no tag. */
size_t rdt_tag_len(struct rdt_str text);

#endif
