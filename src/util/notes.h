/* Remarks on the input that a report ends with. */
#ifndef RDT_UTIL_NOTES_H
#define RDT_UTIL_NOTES_H

#include "util/vec.h"

#include <stdint.h>

#define RDT_MAX_NOTES 200

/* A file or archive member that could not be opened, unpacked or read to its end. */
struct rdt_unread {
	const char *path, *why;
	const char *host; /* that it stands for; may be NULL */
};

struct rdt_notes {
	struct rdt_heap *heap;
	struct rdt_names texts;
	uint64_t left_out;                 /* notes past RDT_MAX_NOTES */
	RDT_VEC(struct rdt_unread) unread; /* every one, however many notes there are */
};

/* A whole sentence. One that is there already is not added again. */
void rdt_note(struct rdt_notes *notes, const char *format, ...) RDT_PRINTF(2, 3);
/* Copies it into the list of unread files, and adds a note, which it also returns. */
const char *rdt_note_unread(struct rdt_notes *notes, struct rdt_unread file);

#endif
