#include "log/source/libarchive.h"

#ifdef RDT_LINK_LIBARCHIVE

#define OPEN(soname) (void)0
#define LOOK_UP(name) calls->name = name;

#else

#include <dlfcn.h>
#include <errno.h>

static void *need(struct rdt_heap *heap, void *loaded)
{
	if (!loaded)
		rdt_raise(heap, -ELIBACC, "it needs a library: %s", dlerror());
	return loaded;
}

/* Never closed: unloading gains nothing, and libarchive's dependencies leak when unloaded. */
#define OPEN(soname) void *library = need(heap, dlopen(soname, RTLD_LAZY | RTLD_LOCAL))
#define LOOK_UP(name) calls->name = (__typeof__(calls->name))need(heap, dlsym(library, #name));

#endif

const struct rdt_libarchive *rdt_libarchive_load(struct rdt_heap *heap)
{
	OPEN("libarchive.so.13");
	struct rdt_libarchive *calls = RDT_NEW(heap, struct rdt_libarchive);

	RDT_LIBARCHIVE_CALLS(LOOK_UP)
	return calls;
}

const struct rdt_libzstd *rdt_libzstd_load(struct rdt_heap *heap)
{
	OPEN("libzstd.so.1");
	struct rdt_libzstd *calls = RDT_NEW(heap, struct rdt_libzstd);

	RDT_LIBZSTD_CALLS(LOOK_UP)
	return calls;
}

const struct rdt_libbz2 *rdt_libbz2_load(struct rdt_heap *heap)
{
	OPEN("libbz2.so.1");
	struct rdt_libbz2 *calls = RDT_NEW(heap, struct rdt_libbz2);

	RDT_LIBBZ2_CALLS(LOOK_UP)
	return calls;
}

const struct rdt_liblz4 *rdt_liblz4_load(struct rdt_heap *heap)
{
	OPEN("liblz4.so.1");
	struct rdt_liblz4 *calls = RDT_NEW(heap, struct rdt_liblz4);

	RDT_LIBLZ4_CALLS(LOOK_UP)
	return calls;
}
