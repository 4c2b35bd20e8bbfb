/* Redacts a program's output as it comes, a line at a time. */
#ifndef RDT_OUTPUT_REDACT_STREAM_H
#define RDT_OUTPUT_REDACT_STREAM_H

#include "output/redact/redact.h"

/* Zero it. */
struct rdt_redacted_stream {
	struct rdt_buf held; /* the start of a line */
	struct rdt_buf out;
};

/* The bytes may be split anywhere. Both return what can be shown now, valid until the next call. */
struct rdt_str rdt_redact_stream(struct rdt_redactor *redactor, struct rdt_redacted_stream *stream,
                                 struct rdt_str bytes);
struct rdt_str rdt_redact_stream_end(struct rdt_redactor *redactor,
                                     struct rdt_redacted_stream *stream);

#endif
