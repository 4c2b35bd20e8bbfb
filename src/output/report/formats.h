/*
 * The report formats, the default first. To add one, write rdt_report_NAME() in NAME.c and add
 *
 *   ROW(NAME, whether it always needs a judgement, what it is, a regex for how it begins)
 *
 * By that regex a file is known to be an earlier report, which may be overwritten, and not a log.
 */
#ifndef RDT_OUTPUT_REPORT_FORMATS_H
#define RDT_OUTPUT_REPORT_FORMATS_H

/* clang-format off */
#define RDT_FORMATS(ROW) \
	ROW(text, false, "incidents for a person to read, the worst first", "^" RDT_ANSWER) \
	ROW(json, false, "every incident and finding, with its evidence", \
	    "^\\{\\s*\"format\": ?\\d+,\\s*\"verdict\":") \
	ROW(junit, true, "JUnit XML, with a case for each test", \
	    "^<\\?xml .*\\s*<testsuites name=\"rdmatriage\"") \
	ROW(tap, true, "TAP 13, with a line for each test", \
	    "^TAP version 13\\n1\\.\\.\\d+\\n(?:not )?ok 1 - ") \
	ROW(sarif, true, "SARIF 2.1.0, with a result for each finding", \
	    "^\\{\\s*\"\\$schema\": ?\"[^\"]*sarif") \
	ROW(github, true, "annotations for GitHub Actions", \
	    "^::(?:error|warning|notice) (?:file=[^:\\n]*,)?title=") \
	ROW(markdown, false, "for a job summary or a bug report", \
	    "^## (?:(?:PASS|FAIL|INCOMPLETE): |" RDT_ANSWER ")") \
	ROW(html, false, "one page with pictures, which loads nothing", "^<!DOCTYPE html>\\n")
/* clang-format on */

/* A report's first sentence, which may be wrapped anywhere. A blank line or the end follows. */
#define RDT_ON_A_FLEET                                                                             \
	"[\\d,]+ hosts?: (?:(?:faults|warnings) on|no (?:faults|known fault|log)|verdict unknown)"
#define RDT_ON_FILES                                                                               \
	"(?!\\[ *\\d)(?:.{60,}\\n){0,4}.*:\\s(?:verdict\\sunknown:|"                               \
	"(?:no\\sfaults|no\\sknown\\sfault|[\\d,]+\\s(?:incident|warning)s?)\\sin\\s[\\d,]+"       \
	"\\sline)"
#define RDT_ANSWER "(?:" RDT_ON_A_FLEET "|" RDT_ON_FILES ").*\\n(?:.+\\n){0,4}?(?:\\n|\\z)"

#endif
