/* Tells an earlier report from a log, though it quotes logs and may be named like one. */
#ifndef RDT_CORE_SIGNATURE_H
#define RDT_CORE_SIGNATURE_H

#include "util/str.h"

enum rdt_signature {
	RDT_SIGNATURE_NONE,
	RDT_SIGNATURE_SHARED, /* a format of ours that other programs write too, such as TAP */
	RDT_SIGNATURE_OURS,
};

/* Whether a file begins as a report or the metrics do. A new report format needs a row for this. */
enum rdt_signature rdt_signature_of(struct rdt_str head);

#endif
