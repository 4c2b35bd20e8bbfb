# The life of any connection, from the tracepoints in drivers/infiniband/core/cma_trace.h.
# They carry both addresses, and the port or an upper layer's own tracepoint names the transport.
format: 1

define:
  # An address that is not set prints as "(einval)" or as nothing.
  cma_id: ' +cm\.id=(?<id>\d+) src=(?<src>\S*) dst=(?<dst>\S*) tos=\d+'
  xprt_peer: 'peer=\[(?<server>[^\]\s]+)\]:(?<port>\d+)'

transports:
  rdma: {label: RDMA}
  nfs: {label: NFS, ports: 20049}

events:
  # cm_event_done repeats the event, cm_req_handler has the IB CM's numbers, and cm_id_attach comes
  # before the id has its number: none of them is needed.
  - name: trace.cm
    match: '^cm_event_handler:{{cma_id}} .*\((?<event>\d+)/(?<status>-?\d+|{{errname}})\)$'
    types: {event: int, status: int}
    cm: {transport: rdma, addressed: true, do: event}
    examples:
      - 'cm_event_handler: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0 established (9/0)'

  - name: trace.requesting
    match: '^cm_send_req:{{cma_id}}'
    cm: {transport: rdma, addressed: true, side: active, do: requesting}
    examples:
      - 'cm_send_req: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0 qp_num=412'

  - name: trace.replying
    match: '^cm_send_rep:{{cma_id}}'
    cm: {transport: rdma, addressed: true, side: passive, do: phase}
    examples:
      - 'cm_send_rep: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0 qp_num=412'

  - name: trace.confirming
    match: '^cm_send_rtu:{{cma_id}}'
    cm: {transport: rdma, addressed: true, side: active, do: phase}
    examples:
      - 'cm_send_rtu: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0'

  - name: trace.closing
    match:
      - '^cm_disconnect:{{cma_id}}'
      - '^cm_sent_dreq:{{cma_id}}'
    cm: {transport: rdma, addressed: true, do: closing}
    examples:
      - 'cm_disconnect: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0'
      - 'cm_sent_dreq: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0'

  - name: trace.destroyed
    match: '^cm_id_destroy:{{cma_id}}'
    cm: {transport: rdma, addressed: true, do: destroyed}
    examples:
      - 'cm_id_destroy: cm.id=7 src=192.0.2.1:40312 dst=192.0.2.7:4420 tos=0'

  # Spelt as the CM's tracepoints spell an address, with brackets for IPv6 only.
  - name: trace.nfs-connecting
    match:
      - match: '^xprtrdma_op_connect: +peer=\[(?<server>[\d.]+)\]:(?<port>\d+)'
        fields: {dst: '{server}:{port}'}
      - '^xprtrdma_op_connect: +peer=(?<dst>\[[0-9a-f]*:[0-9a-f:.]+\]:\d+)'
    cm: {transport: nfs, addressed: true, side: active, do: serves}
    examples:
      - 'xprtrdma_op_connect: peer=[192.0.2.7]:20049 delay=0'
      - 'xprtrdma_op_connect: peer=[2001:db8::7]:20049 delay=0'
