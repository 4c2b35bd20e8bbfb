#include "output/writer/xml.h"

#include "util/ci_commands.h"
#include "util/text.h"

void rdt_xml_escape(struct rdt_buf *out, struct rdt_str text)
{
	static const char specials[] = "<>&\"'";
	static const char *const entities[] = { "&lt;", "&gt;", "&amp;", "&quot;", "&#39;" };
	const char *line_command = rdt_ci_line_command(text);

	for (size_t bytes; text.len; text = rdt_str_skip(text, bytes)) {
		const char *special = *text.ptr ? strchr(specials, *text.ptr) : NULL;

		bytes = 1;
		if (special)
			rdt_buf_puts(out, entities[special - specials]);
		else if (text.ptr == line_command || rdt_ci_is_inline_command(text))
			rdt_buf_printf(out, "&#%d;", *text.ptr);
		else
			bytes = rdt_text_escape_first(out, text);
	}
}
