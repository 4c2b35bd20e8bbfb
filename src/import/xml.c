#include "import/xml.h"

#ifdef RDT_WITH_XML
#include <libxml/parser.h>

enum {
	MAX_DEPTH = 64
};

struct parser {
	struct rdt_import *import;
	const char *file;
	struct rdt_str bytes;
	xmlParserCtxt *context;
	struct rdt_element top, *open;
	unsigned depth;
	struct rdt_buf text;
	int failure;
	/* What the callback in progress was given. */
	const char *name;
	struct rdt_str characters;
	const xmlChar **attributes;
	int attribute_count;
};

static struct rdt_import_place place_now(const struct parser *parser)
{
	const xmlParserInput *input = parser->context->input;

	return (struct rdt_import_place){ parser->file, (unsigned)input->line,
		                          (unsigned)input->col };
}

/* libxml2 has read the whole tag by now, so this goes back to its '<'. */
static struct rdt_import_place place_of_tag(const struct parser *parser)
{
	const xmlParserInput *input = parser->context->input;
	struct rdt_import_place place = place_now(parser);
	const xmlChar *at = input->cur;
	unsigned lines = 0;

	while (at > input->base && *at != '<')
		lines += *--at == '\n';
	place.line -= lines < place.line ? lines : 0;
	if (!lines && (size_t)(input->cur - at) < place.column) {
		place.column -= (unsigned)(input->cur - at);
		return place;
	}
	for (place.column = 1; at > input->base && at[-1] != '\n'; at--)
		place.column++;
	return place;
}

static void open_element(void *context)
{
	struct parser *parser = context;
	struct rdt_heap *heap = parser->import->heap;
	struct rdt_element *element = RDT_NEW(heap, struct rdt_element);

	*element = (struct rdt_element){ place_of_tag(parser), rdt_text_copy(heap, parser->name),
		                         "", .parent = parser->open };
	if (++parser->depth > MAX_DEPTH)
		rdt_import_fail(parser->import, element->place,
		                "nested more than %d deep; flatten it", MAX_DEPTH);
	for (int i = 0; i < parser->attribute_count; i++) {
		/* Its name, prefix and namespace, and the start and end of its value. */
		const xmlChar **parts = parser->attributes + 5 * (size_t)i;
		struct rdt_str value = { (const char *)parts[3], (size_t)(parts[4] - parts[3]) };

		rdt_vec_push(
			heap, &element->attributes,
			(struct rdt_xml_attribute){ rdt_text_copy(heap, (const char *)parts[0]),
		                                    rdt_strdup(heap, value) });
	}
	rdt_vec_push(heap, &parser->open->children, element);
	parser->open = element;
	parser->text.len = 0;
}

static void close_element(void *context)
{
	struct parser *parser = context;

	if (!parser->open->children.count)
		parser->open->text =
			rdt_strdup(parser->import->heap, rdt_str_trim(rdt_buf_str(&parser->text)));
	parser->open = parser->open->parent;
	parser->depth--;
}

static void add_text(void *context)
{
	struct parser *parser = context;

	rdt_buf_add(&parser->text, parser->characters);
}

static void refuse_entity(void *context)
{
	const struct parser *parser = context;

	rdt_import_fail(parser->import, place_now(parser),
	                "the entity '%s' is not read; write its text in its place, as 'xmllint "
	                "--noent --dropdtd' does",
	                parser->name);
}

static void refuse_error(void *context)
{
	const struct parser *parser = context;

	rdt_import_fail(parser->import, place_now(parser), "%.*s; mend the XML, or export it again",
	                RDT_STR_ARG(rdt_str_trim(
				(struct rdt_str){ parser->name, strcspn(parser->name, "\n") })));
}

/* No failure may unwind through libxml2. */
static void guard(struct parser *parser, void (*work)(void *))
{
	if (!parser->failure)
		parser->failure = rdt_try(parser->import->heap, work, parser);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted, const xmlChar **attributes)
{
	struct parser *parser = context;

	(void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
	parser->name = (const char *)name;
	parser->attributes = attributes;
	parser->attribute_count = attribute_count;
	guard(parser, open_element);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
	(void)name, (void)prefix, (void)uri;
	guard(context, close_element);
}

static void on_text(void *context, const xmlChar *text, int len)
{
	((struct parser *)context)->characters =
		(struct rdt_str){ (const char *)text, (size_t)len };
	guard(context, add_text);
}

static void
on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
          const xmlChar *system_id,
          xmlChar *content) /* NOLINT(readability-non-const-parameter): libxml2's type */
{
	struct parser *parser = context;

	(void)type, (void)public_id, (void)system_id, (void)content;
	parser->name = (const char *)name;
	guard(parser, refuse_entity);
	xmlStopParser(parser->context);
}

static void on_error(void *context, const xmlError *error)
{
	/* A lesser error, such as a prefix with no namespace, leaves the tree whole. */
	if (error->level != XML_ERR_FATAL && error->code != XML_WAR_UNDECLARED_ENTITY)
		return;
	((struct parser *)context)->name = error->message ? error->message : "not XML";
	guard(context, refuse_error);
}

static int read_bytes(void *context, char *to, int room)
{
	struct parser *parser = context;
	size_t len = RDT_MIN(parser->bytes.len, (size_t)room);

	memcpy(to, parser->bytes.ptr, len);
	parser->bytes = rdt_str_skip(parser->bytes, len);
	return (int)len;
}

/* With no callbacks for them, libxml2 loads no DTD and resolves no entity. */
static const struct rdt_element *parse(struct rdt_import *import, const char *file,
                                       struct rdt_str bytes)
{
	struct parser parser = { import, file, bytes, .text.heap = import->heap };
	xmlSAXHandler handler = { .initialized = XML_SAX2_MAGIC,
		                  .startElementNs = on_start,
		                  .endElementNs = on_end,
		                  .characters = on_text,
		                  .cdataBlock = on_text,
		                  .entityDecl = on_entity,
		                  /* Its error became const in version 2.12. */
		                  .serror = (xmlStructuredErrorFunc)on_error };

	parser.open = &parser.top;
	xmlInitParser();
	parser.context = xmlCreateIOParserCtxt(&handler, &parser, read_bytes, NULL, &parser,
	                                       XML_CHAR_ENCODING_NONE);
	if (!parser.context)
		rdt_raise_nomem(import->heap);
	xmlCtxtUseOptions(parser.context, XML_PARSE_NONET);
	bool is_whole = !xmlParseDocument(parser.context);

	xmlFreeDoc(parser.context->myDoc);
	xmlFreeParserCtxt(parser.context);
	if (parser.failure)
		rdt_raise(import->heap, parser.failure, "%s",
		          rdt_text_copy(import->heap, rdt_heap_error(import->heap)));
	if (!is_whole || !parser.top.children.count)
		rdt_import_fail(import, (struct rdt_import_place){ file, 1, 1 },
		                "this XML cannot be read; save it as UTF-8");
	parser.top.children.at[0]->parent = NULL;
	return parser.top.children.at[0];
}

void rdt_xml_import(struct rdt_import *import, const char *file, struct rdt_str bytes)
{
	const struct rdt_element *root = parse(import, file, bytes);

	if (rdt_xml_is(root, "device"))
		rdt_svd_import(import, root);
	else if (rdt_xml_is(root, "component"))
		rdt_ipxact_import(import, root);
	else
		rdt_import_fail(import, root->place,
		                "<%s> holds no registers; give an IP-XACT <component> or a "
		                "CMSIS-SVD <device>",
		                root->name);
}
#else
void rdt_xml_import(struct rdt_import *import, const char *file, struct rdt_str bytes)
{
	(void)bytes;
	rdt_import_fail(import, (struct rdt_import_place){ file, 1, 1 },
	                "this static rdmatriage was built without libxml2; import XML with a "
	                "packaged one, and copy the map here");
}
#endif

const struct rdt_element *rdt_xml_child(const struct rdt_element *element, const char *name)
{
	for (size_t i = 0; element && i < element->children.count; i++)
		if (!strcmp(element->children.at[i]->name, name))
			return element->children.at[i];
	return NULL;
}

const char *rdt_xml_attribute(const struct rdt_element *element, const char *name)
{
	for (size_t i = 0; element && i < element->attributes.count; i++)
		if (!strcmp(element->attributes.at[i].name, name))
			return element->attributes.at[i].value;
	return NULL;
}

const char *rdt_xml_text(const struct rdt_element *element, const char *name)
{
	const struct rdt_element *child = rdt_xml_child(element, name);

	return child && *child->text ? child->text : NULL;
}
