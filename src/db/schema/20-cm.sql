-- Connections. docs/reference/connections.md describes the views.

-- `flags` has the state in bits 0 to 2, and the other bits that db/endpoint_flags.h names.
CREATE TABLE t_endpoints (
  id INTEGER PRIMARY KEY, flags INTEGER, peer_id INTEGER, transport_id INTEGER,
  line INTEGER, time_us INTEGER, controller TEXT, qid INTEGER, cm_id TEXT,
  established_line INTEGER, established_us INTEGER, closed_line INTEGER, closed_us INTEGER,
  teardown_us INTEGER, phase TEXT, local_address TEXT, remote_address TEXT,
  scope_id INTEGER DEFAULT 1, source_id INTEGER DEFAULT 1
);

CREATE TABLE t_transports (id INTEGER PRIMARY KEY, name TEXT, label TEXT);

CREATE TABLE t_controllers (
  id INTEGER PRIMARY KEY,
  scope_id INTEGER, source_id INTEGER, line INTEGER, time_us INTEGER,
  transport TEXT, transport_label TEXT, side TEXT, name TEXT, state TEXT,
  reconnects INTEGER, reconnect_attempts INTEGER
);

-- The CM events that no row of t_events holds.
CREATE TABLE t_cm_events (
  scope_id INTEGER, source_id INTEGER, line INTEGER, time_us INTEGER,
  endpoint_id INTEGER, event INTEGER, status INTEGER
);

CREATE TABLE t_cm_event_names (event INTEGER PRIMARY KEY, name TEXT);

CREATE VIEW endpoints AS
SELECT e.id, t.name AS transport,
       CAST(CASE WHEN e.flags & 8 THEN 'passive' ELSE 'active' END AS TEXT) AS side,
       e.controller, e.qid, e.cm_id, e.peer_id,
       CAST(CASE e.flags & 7 WHEN 0 THEN 'resolving' WHEN 1 THEN 'connecting'
            WHEN 2 THEN 'established' WHEN 3 THEN 'closing' WHEN 4 THEN 'closed'
            ELSE 'failed' END AS TEXT) AS state,
       CAST(CASE WHEN e.flags & 64 THEN e.established_us - e.time_us END AS INTEGER) AS connect_us,
       e.source_id, s.host, s.boot, e.line, e.time_us, t.label AS transport_label,
       CAST(e.flags & 16 > 0 AS INTEGER) AS established,
       CAST(e.flags & 32 > 0 AS INTEGER) AS disconnected, e.phase,
       e.teardown_us, e.established_line, e.established_us, e.closed_line, e.closed_us,
       e.local_address, e.remote_address, e.scope_id AS boot_id
FROM t_endpoints e
LEFT JOIN t_transports t ON t.id = e.transport_id
LEFT JOIN t_scopes s ON s.id = e.scope_id;

-- A pair is listed under its active end. An attempt that failed is no connection.
CREATE VIEW connections AS
SELECT id,
       CASE side WHEN 'active' THEN id END AS active_id,
       CASE side WHEN 'active' THEN peer_id ELSE id END AS passive_id,
       qid, transport, transport_label, controller, source_id, host, boot, line, time_us,
       CASE side WHEN 'active' THEN local_address ELSE remote_address END AS active_address,
       CASE side WHEN 'active' THEN remote_address ELSE local_address END AS passive_address
FROM endpoints
WHERE state <> 'failed' AND (side = 'active' OR peer_id IS NULL);

CREATE VIEW cm_events AS
SELECT e.endpoint_id, e.event, n.name, e.status, e.source_id, s.host, s.boot, e.line, e.time_us
FROM t_cm_events e
LEFT JOIN t_cm_event_names n ON n.event = e.event
LEFT JOIN t_scopes s ON s.id = e.scope_id
UNION ALL
SELECT e.endpoint_id, f.cm_event, n.name, f.cm_status, e.source_id, s.host, s.boot, e.line, e.time_us
FROM t_events e
LEFT JOIN t_forms f ON f.id = e.form_id
LEFT JOIN t_cm_event_names n ON n.event = f.cm_event
LEFT JOIN t_scopes s ON s.id = e.scope_id
WHERE e.endpoint_id IS NOT NULL;

CREATE VIEW controllers AS
SELECT c.id, c.transport, c.transport_label, c.side, c.name, c.state,
       c.reconnects, c.reconnect_attempts, c.source_id, s.host, s.boot, c.line, c.time_us
FROM t_controllers c LEFT JOIN t_scopes s ON s.id = c.scope_id;
