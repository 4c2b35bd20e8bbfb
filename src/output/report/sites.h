/* Sites and known fixes, as several formats give them. None of the words is escaped. */
#ifndef RDT_OUTPUT_REPORT_SITES_H
#define RDT_OUTPUT_REPORT_SITES_H

#include "core/finding.h"
#include "output/writer/wording.h"

/* Such as "ib_free_cq() at drivers/infiniband/core/cq.c:331". */
const char *rdt_phrase_site(struct rdt_heap *heap, const struct rdt_site *site);
/* The place of the frame's function, after those of what was inlined into it. */
const char *rdt_phrase_frame_site(struct rdt_heap *heap, const struct rdt_frame_site *frame);
/* The site's code with tabs as blanks, less the indentation that all its lines share. */
struct rdt_names rdt_site_code(struct rdt_heap *heap, const struct rdt_site *site);

/* '?' for a line of the condition, '>' for one of the message, and otherwise a blank. */
char rdt_code_mark(const struct rdt_code_line *line);
/* Whether the place of any of its frames is known. */
bool rdt_has_frame_sites(const struct rdt_finding *finding);

/* As the kernel cites a commit: 12 digits, and the subject in ("..."). */
const char *rdt_phrase_fix(struct rdt_heap *heap, const struct rdt_fix *fix);
/* Whether the log's kernel has it, and which releases do. */
const char *rdt_phrase_fix_status(struct rdt_heap *heap, const struct rdt_fix *fix);
/* What agrees, as a sentence. Empty if it does not say. */
const char *rdt_phrase_fix_why(struct rdt_heap *heap, const struct rdt_fix *fix);

/* The fixes of all its findings, each once, and those that the kernel has last. */
struct rdt_fixes rdt_incident_fixes(struct rdt_heap *heap, const struct rdt_incident *incident);
/* How many of those a short report shows. */
size_t rdt_fixes_to_show(const struct rdt_fixes *fixes, bool verbose);

#endif
