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

  # These repeat the event before them.
  - name: smbd.echo
    match: '^CIFS:? VFS: smbd_conn_upcall:\d+ (?:connected|connecting failed) event=\w'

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

  - name: smbd.phase
    match: '^{{smbd}}(?<phase>rdma session destroyed)$'
    cm: {transport: smbd, side: active, do: destroyed}

  # Reconnect.
  - name: smbd.phase
    match: '^{{smbd}}(?<phase>reconnecting rdma session)$'
    cm: {transport: smbd, side: active, do: reconnecting}

  - name: smbd.phase
    match:
      - '^{{smbd}}(?<phase>rdma session already destroyed)$'
      - '^{{smbd}}(?<phase>disconnecting transport)$'
      - '^{{smbd}}(?<phase>creating rdma session)$'
