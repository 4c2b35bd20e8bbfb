/* Compiles and runs single expressions. PCRE2 is used nowhere else. */
#ifndef RDT_RULES_MATCH_REGEX_H
#define RDT_RULES_MATCH_REGEX_H

#include "util/tree.h"
#include "util/value.h"

/* Compiles `regex` to check it. Returns what is wrong, or NULL after adding its groups' names. */
const char *rdt_regex_check(struct rdt_heap *heap, const char *regex, struct rdt_names *groups);
/* The names of its groups. If it is wrong, raises at the node in which it is written. */
struct rdt_names rdt_regex_groups(struct rdt_heap *heap, const struct rdt_node *node,
                                  const char *regex);

/* One thread's working memory for matching. */
struct rdt_regex_runner;
struct rdt_regex;

struct rdt_regex_runner *rdt_regex_runner_new(struct rdt_heap *heap);
/* Keeps `text`, and raises if it is invalid. The result is for this runner only. */
struct rdt_regex *rdt_regex_compile(struct rdt_regex_runner *runner, const char *text);
/* A bit for each byte that a matching subject can begin with. */
const uint8_t *rdt_regex_first_bytes(const struct rdt_regex *regex);

enum rdt_regex_answer {
	RDT_REGEX_NO_MATCH,
	RDT_REGEX_MATCH,
	RDT_REGEX_GAVE_UP, /* out of steps, which are in proportion to the subject, or of stack */
};

/* As rdt_matcher_run(), but with no regard for tags. */
enum rdt_regex_answer rdt_regex_match(struct rdt_regex *regex, struct rdt_str subject,
                                      struct rdt_heap *heap, struct rdt_fields *fields);
/* The answer for every subject that begins so. It gives up if more bytes could change it. */
enum rdt_regex_answer rdt_regex_match_start(struct rdt_regex *regex, struct rdt_str start);
/* The part of `subject` that the runner's last match took. */
struct rdt_str rdt_regex_matched(const struct rdt_regex *regex, struct rdt_str subject);

#endif
