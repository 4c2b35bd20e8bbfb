/* Compiles and runs single expressions. PCRE2 is used nowhere else. */
#ifndef RDT_MATCH_REGEX_H
#define RDT_MATCH_REGEX_H

#include "util/value.h"

/* One thread's working memory for matching. */
struct rdt_regex_runner;
struct rdt_regex;

struct rdt_regex_runner *rdt_regex_runner_new(struct rdt_heap *heap);
/* Keeps `text`, and raises if it is invalid. The result is for this runner only. */
struct rdt_regex *rdt_regex_compile(struct rdt_regex_runner *runner, const char *text);
/* A bit for each byte that a matching subject can begin with. */
const uint8_t *rdt_regex_first_bytes(const struct rdt_regex *regex);
/* As rdt_matcher_run(), but with no regard for tags. */
bool rdt_regex_match(const struct rdt_regex *regex, struct rdt_str subject, struct rdt_heap *heap,
                     struct rdt_fields *fields);

#endif
