# perftest: ib_write_bw, ib_send_lat and the rest. Its lines have no prefix, so each is matched whole.
# The wordings that it shares with the pingpong tests are in verbs.yaml.
format: 1

defaults:
  rdma: true

events:
  - name: verbs.completion
    match:
      - '(?:^|at client |at server )Failed status(?: |-.* \()(?<status>\d+)\)?: wr_id -?\d+ syndrom (?<vendor>0x\w+)'
      - '^Poll send CQ error status=(?<status>\d+) qp'
      - '^Bad wc status (?:when trying to create AH )?(?:-- )?(?<status>\d+)'
    types: {status: int}
    fields: {library: perftest}
    examples:
      - 'Poll send CQ error status=12 qp 0 credit=64 scredit=1'
      - ' Bad wc status 12'
  - name: verbs.call
    match:
      - match: '^Couldn''t allocate MR(?: with error=(?<errno>\d+|{{errname}}))?$'
        fields: {call: ibv_reg_mr, reason: "{errno == 12 ? 'Cannot allocate memory' : errno|errno}"}
      - {match: '^Couldn''t create a receiver CQ$', fields: {call: ibv_create_cq}}
      - {match: '^Couldn''t create SRQ$', fields: {call: ibv_create_srq}}
      - {match: '^(?:Unable to create QP\.$|Couldn''t create rdma (?:new |old )?QP - ){{verbs_why}}', fields: {call: ibv_create_qp}}
      - '^(?<call>rdma_create_event_channel|rdma_create_id|rdma_bind_addr|rdma_listen) failed$'
    types: {errno: int}
    fields: {library: perftest}
    examples:
      - "Couldn't allocate MR with error=14"
      - "Couldn't create a receiver CQ"
      - "Couldn't create SRQ"
      - 'Unable to create QP.'
      - ' rdma_create_event_channel failed'
  - name: verbs.no-device
    match: ['^Did not detect devices$', '^Unable to find the Infiniband/RoCE device$']
    fields: {library: perftest}
    examples:
      - ' Did not detect devices'
      - ' Unable to find the Infiniband/RoCE device'

rules:
  - id: perftest.port-down
    kind: link
    severity: error
    match: '^Port number (?<port>\d+) state is (?<state>Down|Init\w*|Armed|Nop)'
    title: 'perftest: port {port} is not active ({state})'
    explanation: Without -d the test takes the first device, which may not be cabled. An InfiniBand port that stays in Initializing has no subnet manager.
    next: 'Find an active port, and name it with -d and -i: ibstat'
    causes: {rules: verbs.call-failed}
    tests:
      - fires: 'Port number 2 state is Down'
      - quiet: 'Port number 2 state is Active'

  - id: perftest.mismatch
    kind: config
    severity: error
    match:
      - '^Found Incompatibility issue with GID types'
      - '^Current implementation is not compatible with versions older than'
      - '^Failed to exchange negotiation parameters between server and client'
    title: the two sides of perftest do not agree
    explanation: Server and client need compatible versions, the same options, and GIDs of the same IP family.
    next: 'Compare both sides, and choose the GID with -x: ib_write_bw --version; ibv_devinfo -v | grep GID'
    points_to: configuration
    tests:
      - fires: 'Found Incompatibility issue with GID types.'
      - quiet: &fine 'Data ex. method : Ethernet'
      - fires: 'Current implementation is not compatible with versions older than 5.70'
      - fires: ' Failed to exchange negotiation parameters between server and client'

  - id: perftest.no-server
    kind: connect
    severity: error
    match:
      - '^Couldn''t connect to (?<peer>[\w.:-]+):(?<service>18\d\d\d)$'
      - '^Unable to open file descriptor for socket connection'
      - '^Couldn''t listen to port (?<service>18\d\d\d)$'
    title: 'perftest could not set up its TCP connection{? to {peer}}{? on port {service}}'
    rdma: false
    fold_across: [peer, service]
    explanation: The two sides first meet over TCP, so RDMA has not been tried yet. The server must be started first, on a free port, and exits after one run.
    next: 'On the server, check the listener and the firewall: ss -ltn | grep {service or 18515}'
    tests:
      - fires: 'Couldn''t connect to 192.0.2.5:18515'
      - fires: 'Couldn''t listen to port 18515'
      - quiet: *fine
      - fires: 'Unable to open file descriptor for socket connection'

  - id: perftest.failed
    kind: app
    severity: error
    match:
      - '^Completion with error at (?:client|server)$'
      - '^Failed to complete run_iter_\w+ function successfully'
      - '^Couldn''t create IB resources$'
      - '^[Ff]ailed to create (?:mr|MR|QP\.|CQs)$'
      - '^Unable to Connect the HCA''s through the link'
      - '^Unable to (?:init the socket connection|perform rdma_(?:client|server) function|(?:read|write) (?:from|to) socket/r[dam]{3}_cm)'
      - '^Failed to exchange dat[ae] between server and clients'
      - '^ethernet_read_(?:keys|data): Couldn''t read '
      - '^Couldn''t post (?:send: (?:(?:qp )?\d+ )?scnt|recv Qp ?)='
      - '^Failed to (?:handle RDMA CM event|connect RDMA CM events|create RDMA CM connection|connect through RDMA CM)\.$'
      - '^Unable to create (?:RDMA_CM resources|rdma resources|the resources needed by comm struct)$'
      - '^Did not get Message for \d+ Seconds, exiting'
      - '^Failed to sync between (?:client and server|server and client)'
      - '^(?:Failed to negotiate parameters|Unable to set up socket connection|Failed to create RDMA CM connection with resources\.)$'
      - '^(?:Error occurred while running infinitely|A completion with Error in run_infinitely)'
      - '^Couldn''t post recv SRQ'
    title: perftest gave up
    explanation: The test stopped early. If no reason is printed next to this, the other side failed first.
    next: Read the other side's output, and check that both ran the same version with the same options.
    follows: {rules: [completion, flush], before: 2s}
    replaces: verbs.tool-failed
    tests:
      - fires: 'Failed to complete run_iter_bi function successfully'
      - fires: 'Failed to negotiate parameters'
      - fires: 'Error occurred while running infinitely! aborting ...'
      - fires: 'Couldn''t post recv SRQ. QP = 0: counter=9'
      - quiet: *fine
      - fires: ' Completion with error at client'
      - fires: " Couldn't create IB resources"
      - fires: 'Failed to create CQs'
      - fires: " Unable to Connect the HCA's through the link"
      - fires: ' Unable to init the socket connection'
      - fires: ' Failed to exchange date between server and clients'
      - fires: "ethernet_read_keys: Couldn't read remote address"
      - fires: "Couldn't post send: qp 0 scnt=128"
      - fires: "Couldn't post send: 0 scnt=128"
      - fires: 'Failed to handle RDMA CM event.'
      - fires: ' Unable to create RDMA_CM resources'
      - fires: ' Did not get Message for 120 Seconds, exiting..'
      - fires: 'Failed to sync between server and client between different msg sizes'
