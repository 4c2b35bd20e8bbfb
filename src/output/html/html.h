/*
 * In: a result, its model, and a gate's judgement if there is one.
 * Out: one HTML page that needs no other file, and is also well-formed XML.
 * Uses: output/report, output/writer, triage, rules, db, core, util.
 *
 * This is what the sections share. document.c lists them.
 */
#ifndef RDT_OUTPUT_HTML_HTML_H
#define RDT_OUTPUT_HTML_HTML_H

#include "db/read/cursor.h"
#include "output/report/gate.h"
#include "output/report/phrases.h"

#define HTML_SEE_VERBOSE "<code>--verbose</code> shows all."
#define HTML_MAX_GROUPS 100 /* of a fleet */

/* A line that the page shows under Evidence. */
struct html_line {
	int64_t key;         /* its RDT_LINE_KEY() */
	struct rdt_str text; /* a NULL pointer until it is known */
	bool cited;          /* something links to it; otherwise it is a neighbour */
	RDT_VEC(const struct rdt_finding *) findings; /* that rest on it */
};

struct html {
	const struct rdt_report *report;
	/* These four are the report's. */
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_judgement *gate;
	bool verbose;

	struct rdt_buf out;          /* the section being written */
	struct rdt_buf styles;       /* beyond those of report.css */
	struct rdt_map host_classes; /* of the filter, by name */

	RDT_VEC(const struct rdt_finding *) shown; /* in the order of their numbers */
	struct rdt_map numbers;                    /* by the finding's id */
	RDT_VEC(struct html_line *) lines;
	struct rdt_map lines_by_key;
	size_t lines_left_out;
};

/* markup.c. Every string argument of html_put() must be markup already. */
void html_put(struct html *page, const char *format, ...) RDT_PRINTF(2, 3);
/* Markup for any text, cut short with an ellipsis past `columns` or several times as many bytes. */
const char *html_fit(struct html *page, struct rdt_str text, size_t columns);
/* The same for a name or title, and whole with --verbose. Accepts NULL. */
const char *html_text(struct html *page, const char *text);
/* The same for a rule's sentences, with `code` set as code. */
const char *html_prose(struct html *page, const char *text);
/* The same for a list of hosts, which may wrap after any comma. */
const char *html_hosts(struct html *page, const char *text);
/* With three or so digits, from microseconds to hours. */
const char *html_span(struct html *page, int64_t us);
void html_left_out(struct html *page, size_t count, const char *noun, const char *remedy);
typedef const char *html_markup(struct html *page, const char *text);
/* A list of notes, of which `most` are written. */
void html_list(struct html *page, struct rdt_names items, size_t most, const char *noun,
               html_markup *markup);
/* Each writes a row of a list of terms, unless there is nothing to say. */
void html_term(struct html *page, const char *term, const char *prose);
void html_steps(struct html *page, const struct rdt_names *steps);
/* Opens a picture. Its title and description are markup, and `id` is unique in the page. */
void html_open_svg(struct html *page, const char *id, int width, int height, const char *title,
                   const char *description);
void html_close_svg(struct html *page);
/* The N of the class sN for the `index`th kind of mark. Those past the first few are all grey. */
size_t html_colour(size_t index);
/* A small mark of that colour, for a picture's key. */
const char *html_colour_key(struct html *page, size_t index, bool hollow);

/* incidents.c. Findings are numbered as they are listed; 0 is one that is not. */
size_t html_number(const struct html *page, const struct rdt_finding *finding);
/* Its number as a link, or nothing. */
const char *html_chip(struct html *page, const struct rdt_finding *finding);

/* sites.c. Both write rows of an incident's list of terms. */
void html_fixes(struct html *page, const struct rdt_incident *incident);
void html_sites(struct html *page, const struct rdt_incident *incident);

/* fleet_picture.c. Draws nothing without a wall clock, or for a single host. */
void html_draw_fleet(struct html *page);

/* evidence.c. Adds a line to the evidence, and returns ` href="..."`, or nothing if there is no
 * room. */
const char *html_cite(struct html *page, int64_t key);
/* The same as FILE:LINE. */
const char *html_place(struct html *page, int64_t key);
/* Adds the lines that the listed findings quote. */
void html_cite_findings(struct html *page);

/* Each writes a section's body, or nothing. The incidents go first and the evidence last. */
typedef void html_section(struct html *page);
html_section html_jobs, html_fleet, html_incidents, html_gate, html_tests, html_ports, html_lanes,
	html_waits, html_registers, html_evidence;

#endif
