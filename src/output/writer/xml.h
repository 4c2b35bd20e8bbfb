/* The escaper for XML and HTML. */
#ifndef RDT_OUTPUT_WRITER_XML_H
#define RDT_OUTPUT_WRITER_XML_H

#include "util/str.h"

/* As rdt_text_escape(), and fit for an element's text or a quoted attribute. */
void rdt_xml_escape(struct rdt_buf *out, struct rdt_str text);

#endif
