#include "sites/debug/object.h"

#ifdef RDT_WITH_DWARF

#include "util/map.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <unistd.h>

#define MAX_SCOPES 256

struct rdt_object {
	struct rdt_heap *heap;
	Dwfl_Module *module;
	RDT_VEC(struct rdt_symbol) symbols;
	struct rdt_map by_name;
	const char *release;
};

/* Those that hold an address, from its compilation unit inwards. */
struct scopes {
	Dwarf_Die *at;
	size_t count, room;
	Dwarf_Addr pc;
};

/* libdw's own search would ask the servers in DEBUGINFOD_URLS. */
static int find_no_other_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word crc, char **found)
{
	(void)module, (void)data, (void)name, (void)base;
	(void)file, (void)link, (void)crc, (void)found;
	return -1;
}

static void end_session(void *session)
{
	dwfl_end(session);
}

static struct rdt_str section_bytes(Elf_Scn *section)
{
	const Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;

	return data && data->d_buf ? (struct rdt_str){ data->d_buf, data->d_size } : RDT_STR("");
}

static bool is_release(char c)
{
	return c > ' ';
}

/* The word that follows `key`, in the section that a symbol is in. */
static void read_release(struct rdt_object *object, Elf_Scn *section, uint64_t offset,
                         const char *key)
{
	struct rdt_str bytes = section_bytes(section);

	if (offset >= bytes.len)
		return;
	bytes = rdt_str_skip(bytes, offset);
	if (rdt_str_take(&bytes, key))
		object->release = rdt_strdup(object->heap, rdt_str_take_while(&bytes, is_release));
}

static int compare_symbols(const void *a, const void *b)
{
	const struct rdt_symbol *one = a, *other = b;

	return one->section != other->section ? RDT_ORDER(one->section, other->section)
	                                      : RDT_ORDER(one->address, other->address);
}

static void add_symbol(struct rdt_object *object, int index)
{
	GElf_Sym symbol;
	GElf_Addr address;
	GElf_Word section_index;
	GElf_Shdr header;
	Elf *elf;
	const char *name = dwfl_module_getsym_info(object->module, index, &symbol, &address,
	                                           &section_index, &elf, NULL);

	/* The kernel leaves out local labels and Arm's mapping symbols too. */
	if (!name || !*name || *name == '$' || !strncmp(name, ".L", 2) ||
	    GELF_ST_TYPE(symbol.st_info) == STT_SECTION || symbol.st_shndx == SHN_ABS)
		return;
	/* libdw gives no index for a section that is not loaded. */
	Elf_Scn *section = elf_getscn(elf, section_index == (GElf_Word)-1 ? 0 : section_index);

	if (!section || !gelf_getshdr(section, &header))
		return;
	if (header.sh_flags & SHF_EXECINSTR)
		rdt_vec_push(object->heap, &object->symbols,
		             (struct rdt_symbol){ .name = name,
		                                  .address = address,
		                                  .own_bytes = symbol.st_size,
		                                  .section = section_index });
	else if (!strcmp(name, "linux_banner"))
		read_release(object, section, symbol.st_value - header.sh_addr, "Linux version ");
}

static void read_symbols(struct rdt_object *object)
{
	int count = dwfl_module_getsymtab(object->module);
	const struct rdt_symbol *next = NULL;

	for (int i = 1; i < count; i++)
		add_symbol(object, i);
	rdt_vec_sort(&object->symbols, compare_symbols);
	for (size_t i = object->symbols.count; i--;) {
		struct rdt_symbol *symbol = &object->symbols.at[i];

		if (i + 1 < object->symbols.count && compare_symbols(symbol, symbol + 1))
			next = symbol + 1;
		symbol->is_last = !next || next->section != symbol->section;
		symbol->printed_bytes =
			symbol->is_last ? symbol->own_bytes : next->address - symbol->address;
		symbol->next_of_name = rdt_map_get(&object->by_name, rdt_str_of(symbol->name));
		rdt_map_put(&object->by_name, rdt_str_of(symbol->name), symbol);
	}
}

static void read_vermagic(struct rdt_object *object)
{
	GElf_Addr bias;
	Elf *elf = dwfl_module_getelf(object->module, &bias);
	size_t names;
	GElf_Shdr header;

	if (!elf || elf_getshdrstrndx(elf, &names))
		return;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (!gelf_getshdr(section, &header) ||
		    !rdt_same_text(elf_strptr(elf, names, header.sh_name), ".modinfo"))
			continue;
		struct rdt_str bytes = section_bytes(section);

		for (size_t at = 0; at < bytes.len;
		     at += strnlen(bytes.ptr + at, bytes.len - at) + 1)
			read_release(object, section, at, "vermagic=");
	}
}

struct rdt_object *rdt_object_open(struct rdt_heap *heap, int fd, const char **problem)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = find_no_other_file,
		                                  .section_address = dwfl_offline_section_address };
	Dwfl *session = dwfl_begin(&callbacks);
	Dwfl_Module *module = session ? dwfl_report_offline(session, "", "", fd) : NULL;
	Dwarf_Addr bias;

	/* A module that was reported owns the descriptor. */
	if (!module)
		close(fd);
	rdt_defer(heap, end_session, session);
	if (!module || dwfl_report_end(session, NULL, NULL)) {
		*problem = "it is no ELF file, or a damaged one";
		return NULL;
	}
	if (!dwfl_module_getdwarf(module, &bias)) {
		*problem = "it has no debug information";
		return NULL;
	}
	struct rdt_object *object = RDT_NEW(heap, struct rdt_object);

	*object = (struct rdt_object){ .heap = heap, .module = module, .by_name.heap = heap };
	read_symbols(object);
	read_vermagic(object);
	return object;
}

const char *rdt_object_release(const struct rdt_object *object)
{
	return object->release;
}

const struct rdt_symbol *rdt_object_symbol(const struct rdt_object *object, struct rdt_str name)
{
	return rdt_map_get(&object->by_name, name);
}

static struct scopes scopes_at(struct rdt_object *object, struct rdt_heap *heap, uint64_t address)
{
	struct scopes scopes = { 0 };
	Dwarf_Addr bias = 0;
	Dwarf_Die *unit = dwfl_module_addrdie(object->module, address, &bias), die;

	/* That looks only in .debug_aranges, which clang does not write. */
	if (!unit || dwarf_haspc(unit, address - bias) <= 0)
		for (unit = NULL; (unit = dwfl_module_nextcu(object->module, unit, &bias));)
			if (dwarf_haspc(unit, address - bias) > 0)
				break;
	if (!unit)
		return scopes;
	scopes.pc = address - bias;
	rdt_vec_push(heap, &scopes, *unit);
	for (int at_end = dwarf_child(unit, &die); !at_end && scopes.count < MAX_SCOPES;) {
		if (dwarf_haspc(&die, scopes.pc) <= 0) {
			at_end = dwarf_siblingof(&die, &die);
			continue;
		}
		rdt_vec_push(heap, &scopes, die);
		at_end = dwarf_child(&scopes.at[scopes.count - 1], &die);
	}
	return scopes;
}

/* How much of `file` is folders that `folder` begins with too. One, such as /usr, tells nothing. */
static size_t shared_folders(const char *folder, const char *file)
{
	size_t len = 0, count = 0;

	for (size_t i = 1; *file == '/' && *folder == '/' && file[i] && file[i] == folder[i]; i++) {
		if (file[i] != '/')
			continue;
		len = i + 1;
		count++;
	}
	return count > 1 ? len : 0;
}

/* Relative to the top of the tree. The kernel's build runs the compiler there, or below it. */
static const char *tree_path(struct rdt_heap *heap, Dwarf_Die *unit, const char *file)
{
	Dwarf_Attribute attribute;
	const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
	struct rdt_str path = rdt_str_of(file), below = path;

	if (!file)
		return NULL;
	if (folder && rdt_str_take(&below, folder) && rdt_str_take(&below, "/"))
		path = below;
	else if (folder)
		path = rdt_str_skip(path, shared_folders(folder, file));
	while (rdt_str_take(&path, "./"))
		continue;
	char *copy = rdt_strdup(heap, path);

	for (char *dot; (dot = strstr(copy, "/./"));)
		memmove(dot, dot + 2, strlen(dot + 2) + 1);
	return copy;
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) ? 0 : number;
}

struct rdt_sites rdt_object_sites(struct rdt_object *object, struct rdt_heap *heap,
                                  uint64_t address)
{
	struct scopes scopes = scopes_at(object, heap, address);
	Dwarf_Line *row = scopes.count ? dwarf_getsrc_die(scopes.at, scopes.pc) : NULL;
	struct rdt_sites sites = { 0 };
	Dwarf_Files *files;
	int line = 0;

	if (!row || dwarf_lineno(row, &line) || dwarf_getsrcfiles(scopes.at, &files, NULL))
		return sites;
	struct rdt_site site = { .file = tree_path(heap, scopes.at, dwarf_linesrc(row, NULL, NULL)),
		                 .line = (uint32_t)line,
		                 .basis = RDT_SITE_FROM_DEBUG };

	for (Dwarf_Die *scope = &scopes.at[scopes.count - 1]; scope > scopes.at; scope--) {
		if (dwarf_tag(scope) != DW_TAG_inlined_subroutine)
			continue;
		site.function = rdt_strdup(heap, rdt_str_of(dwarf_diename(scope)));
		rdt_vec_push(heap, &sites, site);
		site.file = tree_path(
			heap, scopes.at,
			dwarf_filesrc(files, number_of(scope, DW_AT_call_file), NULL, NULL));
		site.line = (uint32_t)number_of(scope, DW_AT_call_line);
	}
	/* Assembly has lines, and no function round them. */
	site.function = scopes.count > 1 ? rdt_text_copy(heap, dwarf_diename(&scopes.at[1])) : NULL;
	rdt_vec_push(heap, &sites, site);
	rdt_free(scopes.at);
	return sites;
}

bool rdt_object_returns_to(struct rdt_object *object, struct rdt_heap *heap, uint64_t address)
{
	struct scopes scopes = scopes_at(object, heap, address - 1);
	Dwarf_Attribute attribute;
	Dwarf_Addr pc;
	Dwarf_Die die;

	for (size_t i = scopes.count; i-- > 1;) {
		for (int at_end = dwarf_child(&scopes.at[i], &die); !at_end;
		     at_end = dwarf_siblingof(&die, &die)) {
			unsigned name = dwarf_tag(&die) == DW_TAG_GNU_call_site
			                        ? DW_AT_low_pc
			                        : DW_AT_call_return_pc;

			if (!dwarf_formaddr(dwarf_attr(&die, name, &attribute), &pc) &&
			    pc == scopes.pc + 1)
				return true;
		}
	}
	return false;
}

#endif
