/* Reads an XML file into a tree of elements, and hands that to the reader of its format. */
#ifndef RDT_IMPORT_XML_H
#define RDT_IMPORT_XML_H

#include "import/map.h"

struct rdt_xml_attribute {
	const char *name, *value;
};

/* Names lack their namespaces, which is all that the versions of IP-XACT mostly differ in. */
struct rdt_element {
	struct rdt_import_place place;
	const char *name;
	const char *text; /* trimmed */
	RDT_VEC(struct rdt_xml_attribute) attributes;
	struct rdt_element *parent;
	RDT_VEC(struct rdt_element *) children;
};

void rdt_xml_import(struct rdt_import *import, const char *file, struct rdt_str bytes);

/* Each takes a NULL element, and returns NULL if there is no such thing. */
const struct rdt_element *rdt_xml_child(const struct rdt_element *element, const char *name);
const char *rdt_xml_attribute(const struct rdt_element *element, const char *name);
/* That of a child. An empty one counts as absent. */
const char *rdt_xml_text(const struct rdt_element *element, const char *name);

static inline bool rdt_xml_is(const struct rdt_element *element, const char *name)
{
	return !strcmp(element->name, name);
}

/* svd.c and ipxact.c */
void rdt_svd_import(struct rdt_import *import, const struct rdt_element *device);
void rdt_ipxact_import(struct rdt_import *import, const struct rdt_element *component);

#endif
