/* How the reading of inputs tells what it has done. */
#ifndef RDT_LOG_SOURCE_PROGRESS_H
#define RDT_LOG_SOURCE_PROGRESS_H

#include <stdint.h>

struct rdt_progress {
	/* Gets the bytes read so far, as stored: an archive may be read twice. Must not raise. */
	void (*tell)(struct rdt_progress *progress, uint64_t bytes);
};

#endif
