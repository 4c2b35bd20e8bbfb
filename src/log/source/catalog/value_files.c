#include "log/source/catalog/value_files.h"

#include "log/source/glob_list.h"

#define MAX_VALUE_BYTES 4096
#define MAX_VALUE_FILES_MIB 64

/* What a file describes. */
enum subject {
	NOTHING,
	PORT,
	DEVICE,
	PCI_FUNCTION,
	INTERFACE,
	PROCESS
};

struct location {
	enum subject subject;
	struct rdt_str folder; /* of the subject, with its last slash */
	const char *file;      /* from that folder */
};

struct rdt_value_file {
	struct location location;
	struct rdt_str text;
	size_t archive;
	struct rdt_str machine; /* its folder */
	const char *listed;     /* its path on that machine; NULL if it belongs to nothing */
};

static const char port_files[] =
	"state phys_state rate link_layer lid sm_lid sm_sl cap_mask lid_mask_count counters/* "
	"counters_ext/* hw_counters/* gids/* gid_attrs/*/* pkeys/*";
static const char device_files[] =
	"fw_ver node_guid sys_image_guid node_type node_desc hca_type board_id";
static const char pci_files[] =
	"current_link_speed current_link_width max_link_speed max_link_width uevent physfn";
static const char interface_files[] = "mtu operstate carrier carrier_changes speed";
static const char process_files[] = "limits status stack";

static bool is_numbered(struct rdt_str folder)
{
	struct rdt_str part = rdt_last_part(folder);

	return rdt_str_take_while(&part, rdt_is_digit).len && part.len == 1;
}

static bool is_below(struct rdt_str folder, const char *parent)
{
	return rdt_str_is(rdt_last_part(rdt_parent_of(folder)), parent);
}

bool rdt_value_files_in_sysfs(const char *name)
{
	static const char *const trees[] = { "sys/class/", "sys/devices/", "sys/bus/", NULL };

	return strstr(name, "sys/") && rdt_path_find(rdt_str_of(name), trees) >= 0;
}

static struct location locate(const char *name)
{
	struct rdt_str folder = rdt_path_folder(name);
	const char *file = name + folder.len;

	for (struct rdt_str port = folder; port.len; port = rdt_parent_of(port)) {
		if (!is_numbered(port) || !is_below(port, "ports/") ||
		    !rdt_name_is_among(rdt_str_of(name + port.len), port_files))
			continue;
		struct rdt_str device = rdt_parent_of(rdt_parent_of(port));

		return (struct location){ PORT, device, name + device.len };
	}
	if (rdt_name_is_among(rdt_str_of(file), device_files))
		return (struct location){ DEVICE, folder, file };
	if (rdt_name_is_among(rdt_str_of(file), pci_files))
		return (struct location){ PCI_FUNCTION, folder, file };
	if (is_below(folder, "net/") && rdt_name_is_among(rdt_str_of(file), interface_files))
		return (struct location){ INTERFACE, folder, file };
	if (is_below(folder, "proc/") && is_numbered(folder) &&
	    rdt_name_is_among(rdt_str_of(file), process_files))
		return (struct location){ PROCESS, folder, file };
	return (struct location){ .subject = NOTHING };
}

bool rdt_value_files_want(const char *name)
{
	return locate(name).subject != NOTHING;
}

/* A sosreport has these files for thousands of processes, and few of their lines matter. */
static bool is_wanted_line(struct location location, struct rdt_str line)
{
	if (location.subject != PROCESS || !strcmp(location.file, "stack"))
		return line.len && !memchr(line.ptr, '\0', line.len);
	return rdt_str_starts(line, "Max locked memory") || rdt_str_starts(line, "Name:") ||
	       rdt_glob("State:?D *", line);
}

void rdt_value_files_add(struct rdt_catalog *catalog, const char *name, struct rdt_str text)
{
	struct rdt_buf kept = { .heap = catalog->heap };

	catalog->too_many_values |= catalog->value_bytes > (size_t)MAX_VALUE_FILES_MIB << 20;
	if (catalog->too_many_values)
		return;
	struct location location = locate(rdt_text_copy(catalog->heap, name));

	for (text = rdt_first_bytes(text, MAX_VALUE_BYTES); text.len;) {
		struct rdt_str line = rdt_take_line(&text);

		if (!is_wanted_line(location, line))
			continue;
		rdt_buf_add(&kept, line);
		rdt_buf_putc(&kept, '\n');
		catalog->value_bytes += line.len + strlen(name);
	}
	catalog->value_bytes += strlen(name);
	rdt_vec_push(catalog->heap, &catalog->value_files,
	             (struct rdt_value_file){
			     .location = location,
			     .text = { rdt_strdup(catalog->heap, rdt_buf_str(&kept)), kept.len },
			     .archive = catalog->archive });
	rdt_buf_free(&kept);
}

static struct rdt_str machine_of(struct location location)
{
	static const char *const tops[] = { "sys/class/",        "sys/devices/",
		                            "class/infiniband/", "class/net/",
		                            "devices/pci",       "devices/virtual/",
		                            "infiniband/",       NULL };
	ptrdiff_t top = rdt_path_find(location.folder, tops);

	if (top >= 0 && location.subject != PROCESS)
		return (struct rdt_str){ location.folder.ptr, (size_t)top };
	return location.subject >= INTERFACE ? rdt_parent_of(rdt_parent_of(location.folder))
	                                     : rdt_parent_of(location.folder);
}

struct finish {
	struct rdt_catalog *catalog;
	struct rdt_map devices;   /* by folder, to a file of one of its ports */
	struct rdt_map functions; /* the same, by the folder of the PCI function above it */
	struct rdt_map blocked;   /* the folders of the processes in uninterruptible sleep */
};

static void index_files(struct finish *finish)
{
	rdt_vec_each(value, &finish->catalog->value_files) {
		struct rdt_str folder = value->location.folder;

		if (value->location.subject == PORT)
			rdt_map_put(&finish->devices, folder, value);
		if (value->location.subject == PORT && is_below(folder, "infiniband/"))
			rdt_map_put(&finish->functions, rdt_parent_of(rdt_parent_of(folder)),
			            value);
		if (value->location.subject == PROCESS && strstr(value->text.ptr, "\nState:"))
			rdt_map_put(&finish->blocked, folder, value);
	}
}

static const struct rdt_value_file *port_beside(const struct finish *finish,
                                                struct location location)
{
	if (location.subject != PCI_FUNCTION)
		return rdt_map_get(&finish->devices, location.folder);
	if (rdt_str_is(rdt_last_part(location.folder), "device/"))
		return rdt_map_get(&finish->devices, rdt_parent_of(location.folder));
	return rdt_map_get(&finish->functions, location.folder);
}

static void name_value(const struct finish *finish, struct rdt_value_file *value)
{
	struct location location = value->location;
	const char *class = location.subject == PROCESS ? "/proc/" : "/sys/class/net/";

	if (location.subject < INTERFACE) {
		const struct rdt_value_file *port = port_beside(finish, location);

		if (!port)
			return;
		location = port->location;
		class = "/sys/class/infiniband/";
	}
	/* With no folder, the folder that was walked is the device's own. */
	struct rdt_str name = rdt_last_part(location.folder.len ? location.folder
	                                                        : rdt_str_of(finish->catalog->top));

	value->machine = machine_of(location);
	value->listed = rdt_format(
		finish->catalog->heap, "%s%.*s/%s%s", class, (int)name.len - 1, name.ptr,
		value->location.subject == PCI_FUNCTION ? "device/" : "", value->location.file);
}

static int compare_machines(const struct rdt_value_file *a, const struct rdt_value_file *b)
{
	if (a->archive != b->archive)
		return a->archive < b->archive ? -1 : 1;
	if (a->machine.len != b->machine.len)
		return a->machine.len < b->machine.len ? -1 : 1;
	return a->machine.len ? memcmp(a->machine.ptr, b->machine.ptr, a->machine.len) : 0;
}

static int compare_values(const void *left, const void *right)
{
	const struct rdt_value_file *a = left, *b = right;
	int order = compare_machines(a, b);

	if (!order)
		order = (a->location.subject == PROCESS) - (b->location.subject == PROCESS);
	return order ? order : strverscmp(a->listed, b->listed);
}

static struct rdt_input *add_input(struct rdt_catalog *catalog, const struct rdt_value_file *value,
                                   const char *file, struct rdt_str text)
{
	struct rdt_input *input = rdt_catalog_add(
		catalog, &catalog->logs,
		rdt_format(catalog->heap, "%.*s%s", RDT_STR_ARG(value->machine), file));

	input->folder.len = value->machine.len;
	input->name.generic = input->is_state = input->is_extra = true;
	input->archive = value->archive;
	input->held = text;
	*catalog->room_bytes -= RDT_MIN(text.len, *catalog->room_bytes);
	return input;
}

static void list_machine(const struct finish *finish, const struct rdt_value_file *first,
                         const struct rdt_value_file *end)
{
	struct rdt_buf lines = { .heap = finish->catalog->heap };

	for (const struct rdt_value_file *value = first; value < end; value++) {
		if (strcmp(value->location.file, "stack") != 0) {
			for (struct rdt_str text = value->text; text.len;) {
				struct rdt_str line = rdt_take_line(&text);

				rdt_buf_printf(&lines, "%s:%.*s\n", value->listed,
				               RDT_STR_ARG(line));
			}
		} else if (value->text.len &&
		           rdt_map_get(&finish->blocked, value->location.folder)) {
			/* The stacks of the other processes only show them idle. */
			(void)add_input(finish->catalog, value, value->listed + 1, value->text);
		}
	}
	if (lines.len)
		(void)add_input(finish->catalog, first, "(sysfs)", rdt_buf_str(&lines));
}

static bool is_in_device(const struct finish *finish, const struct rdt_input *input)
{
	struct rdt_str folder = input->folder;

	while (folder.len && !rdt_map_get(&finish->devices, folder))
		folder = rdt_parent_of(folder);
	return rdt_map_get(&finish->devices, folder) && !input->name.log_like &&
	       !input->is_kernel_log && !input->is_state;
}

void rdt_value_files_finish(struct rdt_catalog *catalog)
{
	const struct rdt_map empty = { .heap = catalog->heap };
	struct finish finish = { catalog, empty, empty, empty };
	struct rdt_value_file *files = catalog->value_files.at;
	size_t kept = 0;

	if (!files)
		return;
	index_files(&finish);
	rdt_vec_each(input, &catalog->logs) {
		if (!is_in_device(&finish, input)) {
			catalog->logs.at[kept++] = *input;
			continue;
		}
		rdt_skipped_add(&catalog->skipped, input->folder.ptr);
		*catalog->room_bytes += input->held.len;
	}
	catalog->logs.count = kept;
	rdt_vec_each(value, &catalog->value_files)
		name_value(&finish, value);
	kept = 0;
	rdt_vec_each(value, &catalog->value_files)
		if (value->listed)
			files[kept++] = *value;
		else
			rdt_skipped_add(&catalog->skipped, value->location.folder.ptr);
	qsort(files, kept, sizeof(*files), compare_values);
	for (size_t first = 0, end = 0; first < kept; first = end) {
		while (end < kept && !compare_machines(&files[first], &files[end]))
			end++;
		list_machine(&finish, &files[first], &files[end]);
	}
	if (!catalog->too_many_values)
		return;
	struct rdt_input *rest =
		add_input(catalog, &(struct rdt_value_file){ .machine = RDT_STR("") }, "(sysfs)",
	                  (struct rdt_str){ 0 });

	rest->unread = rdt_format(catalog->heap,
	                          "its copies of /sys and /proc are past the limit of %d MiB; scan "
	                          "fewer hosts at a time",
	                          MAX_VALUE_FILES_MIB);
}
