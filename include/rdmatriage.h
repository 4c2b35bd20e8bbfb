/*
 * rdmatriage as a library: feed it logs, and read what went wrong.
 *
 *	struct rdt_analysis *analysis;
 *
 *	if (rdt_analysis_open(NULL, &analysis) || rdt_analysis_begin(analysis, "dmesg", NULL) ||
 *	    rdt_analysis_feed(analysis, log, log_bytes) || rdt_analysis_finish(analysis) ||
 *	    rdt_analysis_report(analysis, "text", stdout))
 *		fprintf(stderr, "%s\n", rdt_analysis_error(analysis));
 *	rdt_analysis_close(analysis);
 *
 * A call that returns int gives 0 or a negative errno. Text and handles that an analysis gives out
 * are its own, and last until it is closed. Text comes from the logs and may hold any byte but NUL,
 * so escape it before it reaches a terminal. A function that takes an index counts from 0 and
 * returns NULL past the end. Use each handle from one thread at a time.
 */
#ifndef RDMATRIAGE_H
#define RDMATRIAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum rdt_severity {
	RDT_INFO = 0,
	RDT_WARNING = 1,
	RDT_ERROR = 2,
	RDT_CRITICAL = 3,
};

enum rdt_outcome {
	RDT_OUTCOME_UNKNOWN = 0,
	RDT_OUTCOME_ONGOING = 1,
	RDT_OUTCOME_RECOVERED = 2,
	RDT_OUTCOME_GAVE_UP = 3,
};

enum rdt_verdict {
	RDT_VERDICT_CLEAN = 0,
	RDT_VERDICT_WARNING = 1,
	RDT_VERDICT_FAULT = 2,
	RDT_VERDICT_UNKNOWN = 3, /* no fault was found, but too little was understood to say so */
};

struct rdt_rules;
struct rdt_analysis;
struct rdt_incident;
struct rdt_finding;
struct rdt_evidence;

/* Such as "1.0.0". */
const char *rdt_version(void);

/* Rules */

/* The built-in rules, to which more can be added. NULL when out of memory. */
struct rdt_rules *rdt_rules_new(void);
/*
 * Adds a rule file, or a folder of them. What the files say is checked when an analysis first
 * opens with the rules; from then on this fails with -EBUSY. After any other failure the rules
 * can only be freed.
 */
int rdt_rules_add_path(struct rdt_rules *rules, const char *path);
/* Why the last call failed. Valid until the next call. */
const char *rdt_rules_error(const struct rdt_rules *rules);
/* Close the analyses that use the rules first. Accepts NULL. */
void rdt_rules_free(struct rdt_rules *rules);

/* Analysis */

/* Zero it, then set `size`. Members are only ever added at the end, and zero is the default. */
struct rdt_analysis_options {
	size_t size;             /* sizeof(struct rdt_analysis_options) */
	struct rdt_rules *rules; /* which analyses may share; by default the built-in ones */
};

/*
 * `options` may be NULL. Fails with -ENOTSUP if they set a member that this version lacks.
 * Even after a failure, pass `*analysis` to rdt_analysis_error() and rdt_analysis_close().
 */
int rdt_analysis_open(const struct rdt_analysis_options *options, struct rdt_analysis **analysis);
/*
 * Ends the current source, if any, and starts the next. `name` is what findings call it. `host`,
 * which may be NULL, is for lines that name none; sources of one host continue one history.
 *
 * Here and below, a call out of order fails with -EINVAL and changes nothing. If beginning,
 * feeding or finishing fails for another reason, so does every later call.
 */
int rdt_analysis_begin(struct rdt_analysis *analysis, const char *name, const char *host);
/* The bytes may be split anywhere, and are not needed after the call. */
int rdt_analysis_feed(struct rdt_analysis *analysis, const void *bytes, size_t len_bytes);
/* Ends the input. Until it has succeeded there are no results. */
int rdt_analysis_finish(struct rdt_analysis *analysis);
/* Why the last call failed. Valid until the next call. Accepts NULL, which is out of memory. */
const char *rdt_analysis_error(const struct rdt_analysis *analysis);
/* Accepts NULL. */
void rdt_analysis_close(struct rdt_analysis *analysis);

/* Results */

int rdt_analysis_verdict(struct rdt_analysis *analysis, enum rdt_verdict *verdict);
/* Writes and flushes a report in a format of `rdmatriage scan`, such as "text" or "json". */
int rdt_analysis_report(struct rdt_analysis *analysis, const char *format, FILE *out);
/* Saves the SQLite model, all or nothing. Refuses to replace a file of another kind. */
int rdt_analysis_save(struct rdt_analysis *analysis, const char *path);

/* The most important first. */
const struct rdt_incident *rdt_analysis_incident(const struct rdt_analysis *analysis, size_t index);
/* In the order of their ids, with those of severity RDT_INFO that belong to no incident. */
const struct rdt_finding *rdt_analysis_finding(const struct rdt_analysis *analysis, size_t index);
/* Remarks on the input, such as that lines were lost. */
const char *rdt_analysis_note(const struct rdt_analysis *analysis, size_t index);

uint32_t rdt_incident_id(const struct rdt_incident *incident);
enum rdt_severity rdt_incident_severity(const struct rdt_incident *incident);
const char *rdt_incident_title(const struct rdt_incident *incident);
enum rdt_outcome rdt_incident_outcome(const struct rdt_incident *incident);
/* Whether the log ties it to RDMA or a DMA engine. */
bool rdt_incident_is_rdma(const struct rdt_incident *incident);
/* The cause is at index 0, and each finding comes before those that follow from it. */
const struct rdt_finding *rdt_incident_finding(const struct rdt_incident *incident, size_t index);

uint32_t rdt_finding_id(const struct rdt_finding *finding);
const char *rdt_finding_rule(const struct rdt_finding *finding);
enum rdt_severity rdt_finding_severity(const struct rdt_finding *finding);
const char *rdt_finding_title(const struct rdt_finding *finding);
enum rdt_outcome rdt_finding_outcome(const struct rdt_finding *finding);
/* How many repeats it stands for. */
uint64_t rdt_finding_count(const struct rdt_finding *finding);
/* Names the fault across runs, machines and releases. */
uint64_t rdt_finding_fingerprint(const struct rdt_finding *finding);
/* Its source, by the order begun, and its most telling line. SIZE_MAX and 0 if it has none. */
size_t rdt_finding_source(const struct rdt_finding *finding);
uint64_t rdt_finding_line(const struct rdt_finding *finding);
/* Each of these three is NULL where there is none. */
const char *rdt_finding_subject(const struct rdt_finding *finding);
const char *rdt_finding_host(const struct rdt_finding *finding);
const char *rdt_finding_explanation(const struct rdt_finding *finding);
const char *rdt_finding_next_step(const struct rdt_finding *finding, size_t index);

const char *rdt_finding_field_name(const struct rdt_finding *finding, size_t index);
/* -ENOENT if there is no such field, and -EINVAL if it is text. */
int rdt_finding_field_int(const struct rdt_finding *finding, const char *name, int64_t *number);
/* -ENOENT if there is no such field, and -EINVAL if it is an integer. No NUL ends the text. */
int rdt_finding_field_text(const struct rdt_finding *finding, const char *name, const char **text,
                           size_t *len_bytes);

/* The lines that show it, the telling ones first. */
const struct rdt_evidence *rdt_finding_evidence(const struct rdt_finding *finding, size_t index);
size_t rdt_evidence_source(const struct rdt_evidence *evidence);
uint64_t rdt_evidence_line(const struct rdt_evidence *evidence);
/* No NUL ends the text. */
const char *rdt_evidence_text(const struct rdt_evidence *evidence, size_t *len_bytes);

#ifdef __cplusplus
}
#endif

#endif
