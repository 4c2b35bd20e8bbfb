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
    examples:
      - 'iser: iser_cma_handler: address error (1): status -110 conn 00000000a1b2c3d4 id 00000000a1b2c3d4'
      - 'iser: iser_cma_handler: event 1 status -22 conn 00000000a1b2c3d4 id 00000000a1b2c3d4'

  - name: iser.bound
    match: '^iser: ?iscsi_iser_conn_bind: ?binding'
    cm: {transport: iser, side: active, do: up}
    examples:
      - 'iser: iscsi_iser_conn_bind: binding iscsi conn 00000000a1b2c3d4 to iser_conn 00000000a1b2c3d4'

  # A logout and error recovery both begin so, and the disconnect that follows is expected.
  - name: iser.terminating
    match:
      - '^iser: ?iscsi_iser_ep_disconnect: ?(?:ep|ib conn) '
      - '^iser: ?iser_conn_terminate: ?iser_conn \S+ state'
    cm: {transport: iser, side: active, do: troubled}
    examples:
      - 'iser: iscsi_iser_ep_disconnect: ep 00000000a1b2c3d4 iser conn 00000000a1b2c3d4'
      - 'iser: iser_conn_terminate: iser_conn 00000000a1b2c3d4 state 3'

  - name: isert.cm
    match:
      - '^isert_cma_handler: [a-z ]+\((?<event>\d+)\): status (?<status>-?\d+|{{errname}}) id (?<id>{{ptr}})'
      - '^isert_cma_handler: event (?<event>\d+) status (?<status>-?\d+|{{errname}}) (?:conn {{ptr}} )?id (?<id>{{ptr}})'
    types: *numbers
    cm: {transport: iser, side: passive, do: event}
    examples:
      - 'isert: isert_cma_handler: connect request (4): status 0 id 00000000a1b2c3d4 np 00000000b2c3d4e5'
      - 'isert: isert_cma_handler: event 4 status 0 id ffff880211aa2200 np ffff880211aa3300'

  - name: isert.refusing
    match: '^isert_cma_handler: failed handle connect request'
    cm: {transport: iser, side: passive, do: failed}
