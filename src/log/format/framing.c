#include "log/format/framing.h"

const struct rdt_framing *const rdt_framings[] = {
	&rdt_framing_kmsg,   &rdt_framing_json,   &rdt_framing_export,
	&rdt_framing_pstore, &rdt_framing_dshbak,
};

const char *const rdt_framing_names[] = {
	"kmsg",   "netconsole", "journal-json", "dmesg-json", "journal-export", "journal-verbose",
	"pstore", "dshbak",     NULL,
};

bool rdt_starts_structured_form(struct rdt_str line)
{
	struct rdt_str body = rdt_skip_margin(line);

	for (size_t i = 0; i < RDT_FRAMING_COUNT && body.len; i++)
		if (strchr(rdt_framings[i]->first_bytes, *body.ptr) &&
		    rdt_framings[i]->starts(body))
			return true;
	return false;
}
