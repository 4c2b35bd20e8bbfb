/* The parts of the report for people, which text.c puts together. */
#ifndef RDT_OUTPUT_REPORT_TEXT_H
#define RDT_OUTPUT_REPORT_TEXT_H

#include "output/report/report.h"

/* text_incident.c */

/*
 * `explained` is an incident above whose explanation and steps need no repeating. `hosts` are all
 * those that have the same fault. Either may be NULL.
 */
void rdt_text_incident(const struct rdt_report *report, const struct rdt_incident *incident,
                       const struct rdt_incident *explained, const char *hosts);
/* A finding outside any tree, under the given severity. */
void rdt_text_finding(const struct rdt_report *report, const struct rdt_finding *finding,
                      enum rdt_severity severity);

/* Nothing for a text that is NULL or empty. */
void rdt_text_labelled(const struct rdt_report *report, const char *label, const char *text);
void rdt_text_steps(const struct rdt_report *report, const struct rdt_names *steps);
/* A paragraph that has only its lead. */
struct rdt_paragraph rdt_text_badge(enum rdt_severity severity);

/* text_sites.c */

void rdt_text_fixes(const struct rdt_report *report, const struct rdt_incident *incident);
/* The code that printed it, and where its frames are. `indent` is safe. */
void rdt_text_sites(const struct rdt_report *report, const struct rdt_finding *finding,
                    const char *indent);

/* text_fleet.c */

/* In place of the incidents, for a result that has a fleet. */
void rdt_text_fleet(const struct rdt_report *report);

/* text_gate.c */

/* Whether the gate lets the cause through, and nothing else in the incident fails. */
bool rdt_text_is_excused(const struct rdt_report *report, const struct rdt_incident *incident);
/* The incidents, with those that fail the gate first. */
struct rdt_incidents rdt_text_failing_first(const struct rdt_report *report);
/* The tests, the waivers and last the verdict. */
void rdt_text_gate(const struct rdt_report *report);
/* The part of that which lists the tests. */
void rdt_text_tests(const struct rdt_report *report);

#endif
