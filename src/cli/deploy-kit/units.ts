// systemd units, for a shard of one process and for a cluster's roles.

const SANDBOX = `# MemoryDenyWriteExecute is left off, because V8 compiles code as it runs.
UMask=0077
CapabilityBoundingSet=
NoNewPrivileges=true
LockPersonality=true
RemoveIPC=true
PrivateDevices=true
PrivateMounts=true
PrivateTmp=true
PrivateUsers=true
ProtectSystem=strict
ProtectHome=true
ProtectClock=true
ProtectControlGroups=true
ProtectHostname=true
ProtectKernelLogs=true
ProtectKernelModules=true
ProtectKernelTunables=true
ProtectProc=invisible
RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX
RestrictNamespaces=true
RestrictRealtime=true
RestrictSUIDSGID=true
SystemCallArchitectures=native
# Not ~@resources as well: backups and reloads lower their own priority.
SystemCallFilter=@system-service
SystemCallFilter=~@privileged
SystemCallErrorNumber=EPERM`;

const STORE_OWNER = `
# A restart's countdown ends the process, and Restart= brings it back.
Environment=AUSHARD_RESTART_STOPS_SHARD=true
# The data folder, which must exist, and backup.folder if that is elsewhere.
ReadWritePaths=/srv/shard/data -/mnt/backups/shard
# A store whose folder has gone is rescued to TMPDIR, and a private /tmp would be deleted with the service.
StateDirectory=shard
Environment=TMPDIR=/var/lib/shard
`;

const IN_CLUSTER = `# Stopping the target stops this unit, and waits for it.
PartOf=shard-cluster.target
After=shard-cluster.target`;

interface Service {
  readonly description: string;
  readonly role?: string;
  /** A cluster's units stop in the reverse of their start order, in which everyone is saved. */
  readonly order?: string;
}

const service = ({ description, order, role }: Service): string => `[Unit]
Description=${description}
Wants=network-online.target
After=network-online.target${order ? `\n${order}\n${IN_CLUSTER}` : ''}
StartLimitIntervalSec=0

[Service]
User=shard
WorkingDirectory=/srv/shard
# Not npx, so that signals and the exit status are the shard's.
ExecStart=node node_modules/aushard/dist/src/cli/main.js start${role ? ` --role ${role}` : ''}
Restart=always
RestartSec=2
# The shard stops its own child processes, once it has saved.
KillMode=mixed
TimeoutStopSec=60
# More than twice limits.connections.
LimitNOFILE=65536
${role === undefined || role === 'realm' ? STORE_OWNER : ''}
${SANDBOX}

[Install]
WantedBy=${role ? 'shard-cluster.target' : 'multi-user.target'}
`;

export const UNITS: Readonly<Record<string, string>> = {
  'shard.service': service({ description: 'aushard' }),
  'shard-realm.service': service({ description: 'aushard realm', role: 'realm', order: 'After=nats-server.service' }),
  'shard-zone@.service': service({
    description: 'aushard zone process %i',
    role: 'zone',
    order: 'After=nats-server.service shard-realm.service\nBefore=shard-gateway.service',
  }),
  'shard-gateway.service': service({
    description: 'aushard gateway',
    role: 'gateway',
    order: 'After=nats-server.service shard-realm.service',
  }),
  'shard-cluster.target': `[Unit]
Description=The aushard roles that are enabled on this machine

[Install]
WantedBy=multi-user.target
`,
};
