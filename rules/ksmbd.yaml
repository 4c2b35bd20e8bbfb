# The SMB Direct server: fs/smb/server/transport_rdma.c. No line names its client.
#
# With debugging on, ksmbd's other lines can hold session keys. No pattern here may match those,
# since a line that matches is quoted in reports.
format: 1

define:
  ksmbd: 'ksmbd: smb_direct: '

defaults:
  subject: ksmbd
  rdma: true
  outcome: unknown

events:
  - name: ksmbd.completion
    match:
      - '^{{ksmbd}}(?<operation>Send|Recv) error\. status=''[^(]*\((?<status>\d+)\)'''
      - '^{{ksmbd}}(?<operation>read/write) error\. opcode = -?\d+, status = [^(]*\((?<status>\d+)\)'
    types: &status {status: int}
  - name: ksmbd.harmless
    match:
      # Every client that leaves causes these.
      - '^{{ksmbd}}disconnected$'
      - '^ksmbd: sock_read failed: -(?:107|104|108)$'
      # Debugging, and the second line of advice on credits.
      - '^{{ksmbd}}(?:Send|Recv) completed\. status='
      - '^{{ksmbd}}Possible CQE overrun'

rules:
  - id: ksmbd.completion-error
    kind: completion
    severity: error
    event: ksmbd.completion
    when: not (status in [0, 5])
    title: 'a {operation|lower} of the SMB Direct server failed: {status|wc-status or status}'
    identity: [operation, status]
    points_to: "{status in [9, 10, 11, 13] ? 'peer' : status in [2, 4, 6] ? 'host' : ''}"
    explanation: >-
      A work request completed with status {status}{?: {status|wc-status.meaning}}. The server drops
      that client. The opcode in the line means nothing after an error.
    next:
      - &client >-
        Read the client's log for the same moment; on Windows:
        Get-WinEvent -LogName Microsoft-Windows-SmbClient/Connectivity
      - 'Compare the error counters of both ends: rdma statistic show'
    tests:
      - fires: "ksmbd: smb_direct: Send error. status='transport retry counter exceeded (12)', opcode=0"
        title: 'a send of the SMB Direct server failed: transport retries exceeded'
      - quiet: &flushed "ksmbd: smb_direct: Send error. status='WR flushed (5)', opcode=128"

  - id: ksmbd.flushed
    kind: flush
    severity: warning
    event: ksmbd.completion
    when: status == 5 and operation != 'Recv'
    title: an SMB Direct connection ended while the server was transferring data
    explanation: >-
      Work in flight was flushed, which is an effect: the client disconnected, or an earlier error
      put the queue pair in error.
    next:
      - *client
      - &debug 'See each connection event next time: ksmbd.control -d rdma'
    tests:
      - fires: *flushed
      - quiet: "ksmbd: smb_direct: Recv error. status='WR flushed (5)' opcode=128"

  # ksmbd says this on TCP too, so it counts only after an error of the RDMA transport.
  - id: ksmbd.reply-failed
    kind: io
    severity: error
    match: '^ksmbd: Failed to send message: (?<status>-\d+|{{errname}})'
    types: *status
    preceded_by: {event: [ksmbd.completion], within: 30s}
    title: 'the SMB server could not send its replies: {status|errno or status}'
    identity: [status]
    explanation: The connection was gone before the client's requests were answered, so its transfer fails or starts again.
    next: [*client]
    tests:
      - fires: |
          ksmbd: smb_direct: Send error. status='WR flushed (5)', opcode=128
          ksmbd: Failed to send message: -104
      - quiet: 'ksmbd: Failed to send message: -104'

  - id: ksmbd.request-failed
    kind: resource
    severity: error
    match:
      - '^{{ksmbd}}(?:Can''t|failed to) (?<step>post recv|post send|post send wr for RDMA R/W|init rdma_rw_ctx): (?<status>-?\d+|{{errname}})'
      - '^{{ksmbd}}(?:failed to )?(?<step>map buffer|buffer not fitted into sges)'
    types: *status
    title: 'the SMB Direct server could not hand a request to the adapter ({step}){?: {status|errno or status}}'
    identity: [step, status]
    explanation: A buffer could not be mapped or posted. It has too many pieces, the queue is full, or the queue pair is already in error.
    next:
      - Look just above for a completion, adapter or IOMMU error.
      - If large transfers cause it, lower "smbd max io size" in ksmbd.conf.
    follows: {rules: [link, completion, async, flush], within: 10s}
    causes: {rules: [flush, io], within: 10s}
    tests:
      - fires: 'ksmbd: smb_direct: failed to post send wr for RDMA R/W: -12'
        fields: {status: -12}
      - quiet: &left 'ksmbd: smb_direct: disconnected'

  - id: ksmbd.adapter-unsuitable
    kind: config
    severity: error
    match:
      - '^{{ksmbd}}consider lowering (?<limit>send_credit_target|receive_credit_max) = '
      - '^{{ksmbd}}warning: device (?<limit>max_\w+) = \d+ too small'
      - '^{{ksmbd}}(?<limit>max_send_size) \d+ is too large'
    title: 'the adapter cannot give the SMB Direct server what it needs: {limit}'
    identity: [limit]
    points_to: configuration
    explanation: The client was refused because the server asks more of the adapter than it has, even where the line reads like advice.
    next:
      - 'See the adapter''s limits: ibv_devinfo -v'
      - Lower "smbd max io size" in ksmbd.conf, or use a later kernel or another adapter.
    tests:
      - fires: 'ksmbd: smb_direct: warning: device max_send_sge = 4 too small'
      - quiet: *left

  - id: ksmbd.accept-failed
    kind: setup
    severity: error
    match:
      - '^{{ksmbd}}Can''t (?<step>create RDMA [A-Za-z ]+|init RDMA pool|configure RDMA parameters|start thread|create transport)(?:: (?<status>-?\d+|{{errname}}))?'
      - '^{{ksmbd}}Can''t (?<step>accept (?:RDMA )?client|negotiate)(?:: (?<status>-?\d+|{{errname}}))?'
      - '^{{ksmbd}}(?:error at|failed to) (?<step>rdma_accept|init mr pool)(?:: (?<status>-?\d+|{{errname}}))?'
    types: *status
    title: 'the SMB Direct server could not take a client ({step}){?: {status|errno or status}}'
    identity: [step, status]
    explanation: >-
      The server could not build the connection's queues, or the first exchange failed. A Windows
      client then goes on over TCP without saying so.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v'
      - *debug
    tests:
      - fires: "ksmbd: smb_direct: Can't create RDMA QP: -22"
        title: 'the SMB Direct server could not take a client (create RDMA QP): EINVAL'
      - quiet: *left

  - id: ksmbd.unexpected-cm-event
    kind: connect
    severity: warning
    match: '^{{ksmbd}}Unexpected (?:RDMA CM|listen) event\. .*\((?<event>\d+)\)'
    types: {event: int}
    # The end of TimeWait follows an ordinary disconnect.
    when: event != 15
    title: 'the SMB Direct server ignored a connection event: {event|cm-event or event}'
    identity: [event]
    explanation: The server has no handling for this event. A rejection or an unreachable peer means that a client did not finish connecting.
    next: [*client, *debug]
    tests:
      - fires: 'ksmbd: smb_direct: Unexpected RDMA CM event. cm_id=00000000a1b2c3d4, event=unreachable (7)'
      - quiet: 'ksmbd: smb_direct: Unexpected RDMA CM event. cm_id=00000000a1b2c3d4, event=timewait exit (15)'

  - id: ksmbd.listen-failed
    kind: config
    severity: error
    match:
      - '^{{ksmbd}}Can''t (?<step>create cm id|bind|listen): (?<status>-?\d+|{{errname}})'
      - '^{{ksmbd}}failed to (?<step>ib_register_client)'
      - '^ksmbd: Failed to (?<step>init RDMA subsystem): (?<status>-?\d+|{{errname}})'
    types: *status
    title: 'ksmbd cannot listen for SMB Direct{?: {status|errno or status}}'
    identity: [status]
    points_to: host
    explanation: The server could not {step}, so no client can connect over RDMA.
    next:
      - 'Look for another listener on port 445 or 5445: rdma resource show cm_id; ss -ltn'
    outcome: ongoing
    tests:
      - fires: "ksmbd: smb_direct: Can't bind: -98"
        title: 'ksmbd cannot listen for SMB Direct: EADDRINUSE'
      - quiet: *left
