#include "log/format/framing.h"

const struct rdt_framing *const rdt_framings[] = {
	&rdt_framing_kmsg,   &rdt_framing_json,   &rdt_framing_export,
	&rdt_framing_pstore, &rdt_framing_dshbak,
};

const char *const rdt_framing_names[] = {
	"kmsg",   "netconsole", "journal-json", "dmesg-json", "journal-export", "journal-verbose",
	"pstore", "dshbak",     NULL,
};

const char *rdt_framing_starts_init(struct rdt_framing_starts *starts, const char *form)
{
	const char *forced = NULL;

	*starts = (struct rdt_framing_starts){ 0 };
	for (size_t i = 0; i < RDT_FRAMING_COUNT && !forced; i++) {
		const struct rdt_framing *framing = rdt_framings[i];

		for (size_t n = 0; form && n < RDT_COUNT(framing->names); n++)
			if (framing->names[n] && !strcmp(form, framing->names[n]))
				forced = framing->names[n];
		for (const char *byte = framing->first_bytes; *byte && (!form || forced); byte++)
			starts->by_first_byte[(uint8_t)*byte] |= (uint8_t)(1U << i);
	}
	return forced;
}
