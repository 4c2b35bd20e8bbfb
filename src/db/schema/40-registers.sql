-- Register reads and writes. A row of t_register_forms is all of a reading but its place.
-- Equal rows may be stored more than once.
CREATE TABLE t_registers (
	line INTEGER NOT NULL,
	time_us INTEGER,
	dump_id INTEGER,
	form_id INTEGER NOT NULL,
	scope_id INTEGER NOT NULL DEFAULT 1,
	source_id INTEGER NOT NULL DEFAULT 1,
	id INTEGER PRIMARY KEY
);

CREATE TABLE t_register_forms (
	id INTEGER PRIMARY KEY,
	map TEXT,
	access TEXT NOT NULL,
	name TEXT,
	address INTEGER,
	value INTEGER NOT NULL,
	queue INTEGER,
	decoding_id INTEGER
);

-- Readings of one register with one value share a decoding.
CREATE TABLE t_register_fields (
	decoding_id INTEGER NOT NULL,
	name TEXT NOT NULL,
	msb INTEGER NOT NULL,
	lsb INTEGER NOT NULL,
	value INTEGER NOT NULL,
	PRIMARY KEY (decoding_id, name)
) WITHOUT ROWID;

CREATE VIEW registers AS
SELECT r.id, r.dump_id, f.name, f.address, f.value, printf('0x%x', f.value) AS value_hex, f.queue,
	f.map, f.access, r.source_id, s.host, s.boot, r.line, r.time_us
FROM t_registers AS r
LEFT JOIN t_register_forms AS f ON f.id = r.form_id
LEFT JOIN t_scopes AS s ON s.id = r.scope_id;

CREATE VIEW register_fields AS
SELECT r.id AS register_id, f.name, f.msb, f.lsb, f.value
FROM t_registers AS r
CROSS JOIN t_register_forms AS o ON o.id = r.form_id
JOIN t_register_fields AS f ON f.decoding_id = o.decoding_id;
