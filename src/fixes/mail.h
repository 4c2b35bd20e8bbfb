/* Takes apart a patch from git format-patch, git log -p, a mailbox or a distribution's queue. */
#ifndef RDT_FIXES_MAIL_H
#define RDT_FIXES_MAIL_H

#include "fixes/reading.h"

struct rdt_mail {
	struct rdt_str commit;  /* of its first line; may be empty */
	const char *subject;    /* decoded, and without "[PATCH]"; NULL if there is none */
	struct rdt_str headers; /* as they were written */
	struct rdt_str message; /* decoded, up to the diff */
	struct rdt_names files; /* that its diff changes */
	bool is_no_patch;       /* a reply or a cover letter */
	bool has_nul;
};

/* Whether the text begins as a mail or the output of git log does. */
bool rdt_is_mail(struct rdt_str text);
/* Takes the next one off a file's text. False when there is none. */
bool rdt_take_mail(struct rdt_heap *heap, struct rdt_str *text, struct rdt_mail *mail);

#endif
