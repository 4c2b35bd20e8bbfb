-- Version 3 keeps what a verdict rests on besides the findings: what was understood, and not read.

ALTER TABLE t_sources ADD COLUMN understood INTEGER;
ALTER TABLE t_scopes ADD COLUMN last_us INTEGER;
ALTER TABLE t_scopes ADD COLUMN redaction INTEGER;
ALTER TABLE t_findings ADD COLUMN mixed INTEGER;
ALTER TABLE t_findings ADD COLUMN outlives_cause INTEGER;

CREATE TABLE t_unread (id INTEGER PRIMARY KEY, path TEXT, why TEXT, host TEXT);

CREATE TABLE t_unexplained (
	id INTEGER PRIMARY KEY, scope_id INTEGER, source_id INTEGER, line INTEGER, time_us INTEGER,
	text TEXT, count INTEGER, rank INTEGER, shape INTEGER
);

CREATE VIEW unread AS SELECT id, path, why, host FROM t_unread;

CREATE VIEW unexplained AS
SELECT u.id, o.path AS source, u.line, u.text, u.count, s.host, s.boot, u.source_id, u.time_us
FROM t_unexplained u
LEFT JOIN t_sources o ON o.id = u.source_id
LEFT JOIN t_scopes s ON s.id = u.scope_id;

-- A log that was followed has no digest, and may have stayed silent.
UPDATE t_sources SET understood = prefixed_lines > 0 OR (lines = 0 AND digest IS NULL);

UPDATE t_sources SET understood = 1 WHERE NOT understood AND id IN (
	SELECT source_id FROM t_events
	WHERE form_id NOT IN (SELECT id FROM t_forms WHERE name = 'fleet.no-log'));

-- Version 2 has the rest only in the wording of notes and names.
INSERT INTO t_unread (path, why)
SELECT path, substr(rest, length(path) + 3) FROM (
	SELECT rest, ifnull(
		(SELECT max(path) FROM t_sources WHERE substr(rest, 1, length(path) + 2) = path || ' ('),
		substr(rest, 1, instr(rest, ' (') - 1)) AS path
	FROM (SELECT substr(text, 23, length(text) - 53) AS rest FROM t_notes
		WHERE text GLOB 'Could not read all of * (*), so the report is incomplete.' ORDER BY id));

UPDATE t_findings SET mixed = count > 1 AND EXISTS (
	SELECT 1 FROM t_notes WHERE text GLOB 'Past * findings of ' || rule || ', *')
	AND id > (SELECT g.id FROM t_findings g WHERE g.rule = t_findings.rule
		ORDER BY g.id LIMIT 1 OFFSET 999);

UPDATE t_scopes SET redaction = 0
WHERE NOT EXISTS (SELECT 1 FROM t_scopes WHERE host NOT GLOB 'host-[1-9]*')
	AND (host IS NOT NULL OR EXISTS (SELECT 1 FROM t_evidence WHERE text GLOB '*ip-[1-9]*'));
