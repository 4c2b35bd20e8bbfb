/* Where a sosreport keeps its logs. */
#ifndef RDT_LOG_SOURCE_CATALOG_SOSREPORT_H
#define RDT_LOG_SOURCE_CATALOG_SOSREPORT_H

#include <stddef.h>

enum rdt_sos_file {
	RDT_SOS_NO_LOG,
	RDT_SOS_HOSTNAME,
	RDT_SOS_MAIN_LOG,  /* the machine's dmesg, journal, syslog, crash log or trace */
	RDT_SOS_EXCERPT,   /* a part of one of those, such as one unit's journal */
	RDT_SOS_OTHER_LOG, /* a program's */
	RDT_SOS_STATE,     /* a tool's output, or the listing of its copies of /sys */
};

/* If `path` shows that it is in a sosreport, the length of the report's folder. Otherwise -1. */
ptrdiff_t rdt_sosreport_root(const char *path);
/* `path` is from the top of the report. */
enum rdt_sos_file rdt_sosreport_file(const char *path);

#endif
