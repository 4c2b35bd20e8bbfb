# The life of an SMB Direct client's connection: fs/smb/client/smbdirect.c, formerly in fs/cifs.
# No line names its connection, so several are followed by order alone. Most of these lines need
# smbd_logging_level=1, or bit 0x80 of smbd_logging_class.
format: 1

transports:
  smbd:
    label: SMB Direct
    active: client
    passive: server
    # It tries port 5445 before 445, so one failed attempt means nothing.
    report_connects: false
    ports: [445, 5445]
    probe_ports: 5445
    rate_limited: ['smbd_*', '_smbd_*']

codes:
  smbd-event-number:
    about: The cm-event number for each name that the SMB Direct client prints.
    values: {address resolved: '0', address error: '1', route resolved: '2', route error: '3',
             connect response: '5', connect error: '6', unreachable: '7', rejected: '8', established: '9',
             disconnected: '10', device removal: '11', address change: '14', timewait exit: '15'}

events:
  - name: smbd.cm
    match:
      - '^CIFS:? VFS: smbd_conn_upcall:\d+ event=(?<event>\d+) status=(?<status>-?\d+|{{errname}})'
      - match: '^CIFS:? VFS: smbd_conn_upcall:\d+ event=(?<name>[a-z]+(?: [a-z]+)?) +status=(?<status>-?\d+|{{errname}})'
        fields: {event: '{(name|smbd-event-number) + 0}'}
    types: {event: int, status: int}
    cm: {transport: smbd, side: active, do: event}
    examples:
      - 'CIFS: VFS: smbd_conn_upcall:197 event=address resolved status=0'

  # These repeat the event before them.
  - name: smbd.echo
    match: '^CIFS:? VFS: smbd_conn_upcall:\d+ (?:connected|connecting failed) event=\w'
    examples:
      - 'CIFS: VFS: smbd_conn_upcall:226 connecting failed event=1'

  # Connect and negotiate.
  - name: smbd.phase
    match:
      - match: '^{{smbd}}smbd_ia_open rc=(?<rc>-?\d+|{{errname}})'
        fields: {phase: opening the adapter}
      - match: '^{{smbd}}connecting to IP (?<address>\S+) port (?<port>\d+)'
        fields: {phase: connecting}
      - match: '^{{smbd}}rdma_connect connected'
        fields: {phase: connected}
      - match: '^{{smbd}}smbd_post_recv rc=(?<rc>-?\d+|{{errname}}) iov\.addr='
        fields: {phase: negotiating}
      - match: '^{{smbd}}resp message min_version \d'
        fields: {phase: negotiate response}
      # A positive result is the time that was left.
      - match: '^{{smbd}}wait_for_completion_timeout rc=(?<rc>[1-9]\d*)'
        fields: {phase: negotiate answered}
      - match: '^{{smbd}}wait_for_completion_timeout rc=(?<rc>0|-\d+|{{errname}})'
        fields: {phase: negotiate unanswered}
    cm: {transport: smbd, side: active, do: phase}
    examples:
      - 'CIFS: VFS: _smbd_get_connection:1557 smbd_ia_open rc=-22'
      - 'CIFS: VFS: _smbd_get_connection:1661 connecting to IP 192.0.2.7 port 445'
      - 'CIFS: VFS: _smbd_get_connection:1683 rdma_connect connected'
      - 'CIFS: VFS: smbd_negotiate:1108 smbd_post_recv rc=0 iov.addr=0xfe400000 iov.length=4096 iov.lkey=0x3'
      - 'CIFS: VFS: dump_smbdirect_negotiate_resp:319 resp message min_version 256 max_version 256 negotiated_version 256 credits_requested 255 credits_granted 254 status 0 max_readwrite_size 1048576 preferred_send_size 1364 max_receive_size 1364 max_fragmented_size 1048576'
      - 'CIFS: VFS: smbd_negotiate:1124 wait_for_completion_timeout rc=29998'
      - 'CIFS: VFS: smbd_negotiate:1124 wait_for_completion_timeout rc=0'

  - name: smbd.established
    match:
      - '^CIFS:? VFS: RDMA transport established'
      - '^CIFS:? VFS: RDMA transport re-established'
    fields: {phase: established}
    cm: {transport: smbd, side: active, do: up}

  # After these the client disconnects of its own accord.
  - name: smbd.troubled
    match:
      - '^{{smbd}}error status info->keep_alive_requested=\d'
      - '^{{smbd}}error status sc->idle\.keepalive='
      - '^{{smbd}}wc->status=(?!5\b)\d+ '
      - '^CIFS:? VFS: (?:send|recv)_done:\d+ wc->status=(?!WR flushed)[A-Za-z]'
    cm: {transport: smbd, side: active, do: troubled}
    examples:
      - 'CIFS: VFS: idle_connection_timer:1302 error status sc->idle.keepalive=2'

  # Destroy. Each line announces a step, so the last one seen is where a stall is.
  - name: smbd.phase
    match: '^{{smbd}}(?<phase>destroying rdma session)$'
    cm: {transport: smbd, side: active, do: destroying}

  - name: smbd.phase
    match:
      - '^{{smbd}}(?<phase>wait for transport being disconnected)$'
      - '^{{smbd}}(?<phase>cancelling post_send_credits_work)$'
      - '^{{smbd}}(?<phase>destroying qp)$'
      - '^{{smbd}}(?<phase>cancelling idle timer)$'
      - '^{{smbd}}(?<phase>wait for all send posted to IB to finish)$'
      - '^{{smbd}}(?<phase>drain the reassembly queue)$'
      - '^{{smbd}}(?<phase>free receive buffers)$'
      - '^{{smbd}}(?<phase>freeing mr list)$'
    cm: {transport: smbd, side: active, do: step}
    examples:
      - 'CIFS: VFS: smbd_destroy:1340 wait for transport being disconnected'
      - 'CIFS: VFS: smbd_destroy:1346 cancelling post_send_credits_work'
      - 'CIFS: VFS: smbd_destroy:1354 cancelling idle timer'
      - 'CIFS: VFS: smbd_destroy:1388 wait for all send posted to IB to finish'
      - 'CIFS: VFS: smbd_destroy:1358 drain the reassembly queue'
      - 'CIFS: VFS: smbd_destroy:1373 free receive buffers'
      - 'CIFS: VFS: smbd_destroy:1385 freeing mr list'

  - name: smbd.phase
    match: '^{{smbd}}(?<phase>rdma session destroyed)$'
    cm: {transport: smbd, side: active, do: destroyed}
    examples:
      - 'CIFS: VFS: smbd_destroy:1409 rdma session destroyed'

  # Reconnect.
  - name: smbd.phase
    match: '^{{smbd}}(?<phase>reconnecting rdma session)$'
    cm: {transport: smbd, side: active, do: reconnecting}

  - name: smbd.phase
    match:
      - '^{{smbd}}(?<phase>rdma session already destroyed)$'
      - '^{{smbd}}(?<phase>disconnecting transport)$'
      - '^{{smbd}}(?<phase>creating rdma session)$'
    examples:
      - 'CIFS: VFS: smbd_destroy:1331 rdma session already destroyed'
      - 'CIFS: VFS: smbd_reconnect:1432 disconnecting transport'
      - 'CIFS: VFS: smbd_reconnect:1437 creating rdma session'
