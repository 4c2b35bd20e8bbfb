# The life of iSER connections: drivers/infiniband/ulp/{iser,isert}. These lines need debug_level=2.
# None of them names the iSCSI session, so all connections share one nameless controller.
format: 1

transports:
  iser: {label: iSER, active: initiator, passive: target, ports: 3260}

events:
  - name: iser.cm
    match:
      - '^iser: ?iser_cma_handler: ?[a-z ]+\((?<event>\d+)\): status (?<status>-?\d+|{{errname}})(?: conn {{ptr}} id (?<id>{{ptr}}))?'
      - '^iser: ?iser_cma_handler: ?event (?<event>\d+) status (?<status>-?\d+|{{errname}})(?: conn {{ptr}} id (?<id>{{ptr}}))?'
    types: &numbers {event: int, status: int}
    cm: {transport: iser, side: active, do: event}

  - name: iser.bound
    match: '^iser: ?iscsi_iser_conn_bind: ?binding'
    cm: {transport: iser, side: active, do: up}

  # A logout and error recovery both begin so, and the disconnect that follows is expected.
  - name: iser.terminating
    match:
      - '^iser: ?iscsi_iser_ep_disconnect: ?(?:ep|ib conn) '
      - '^iser: ?iser_conn_terminate: ?iser_conn \S+ state'
    cm: {transport: iser, side: active, do: troubled}

  - name: isert.cm
    match:
      - '^isert_cma_handler: [a-z ]+\((?<event>\d+)\): status (?<status>-?\d+|{{errname}}) id (?<id>{{ptr}})'
      - '^isert_cma_handler: event (?<event>\d+) status (?<status>-?\d+|{{errname}}) (?:conn {{ptr}} )?id (?<id>{{ptr}})'
    types: *numbers
    cm: {transport: iser, side: passive, do: event}

  - name: isert.refusing
    match: '^isert_cma_handler: failed handle connect request'
    cm: {transport: iser, side: passive, do: failed}
