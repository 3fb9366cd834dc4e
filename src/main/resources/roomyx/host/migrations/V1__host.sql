-- A released migration is never edited: Flyway refuses a database whose history differs.

create table agents (
  id integer primary key,
  dispatcher text not null,
  name text not null,
  role text not null,
  owner_id integer references agents,
  runtime text not null,
  identity text not null default '',
  intent text not null default '',
  directory text not null,
  worktree text,
  reply_schema text,
  conversation text,
  state text not null default 'STOPPED',
  note text not null default '',
  created_at text not null,
  unique (dispatcher, name)
);
create index agents_by_owner on agents (owner_id, role);

create table state_changes (
  id integer primary key,
  agent_id integer not null references agents,
  at text not null,
  state text not null,
  note text not null
);
create index state_changes_by_agent on state_changes (agent_id);

-- A row that is done keeps its key, so that the same message is not accepted again, and loses its body.
create table inbox (
  id integer primary key autoincrement,
  agent_id integer not null references agents,
  key text,
  source text not null,
  attributes text not null,
  body text not null,
  answered integer not null,
  state text not null default 'PENDING',
  deliveries integer not null default 0,
  failures integer not null default 0,
  error text not null default '',
  unique (agent_id, key)
);
create index inbox_by_state on inbox (state, agent_id);

create table activity (
  id integer primary key autoincrement,
  agent_id integer not null references agents,
  kind text not null,
  text text not null,
  at text not null
);
create index activity_by_agent on activity (agent_id);

create table replies (
  id integer primary key autoincrement,
  dispatcher text not null,
  chat text not null,
  text text not null
);

create table cron_jobs (
  id text primary key,
  agent_id integer not null references agents,
  cron text not null,
  tz text not null,
  prompt text not null,
  title text,
  recurring integer not null,
  enabled integer not null,
  next_run integer not null
);

create table workflow_runs (
  number integer primary key,
  id text not null unique,
  agent_id integer not null references agents,
  name text not null,
  description text not null,
  state text not null default 'running',
  output text not null default '',
  progress text not null default '{}',
  started_at text not null
);

create table rooms (
  id text primary key,
  agent_id integer not null references agents,
  directory text not null,
  flags text not null,
  state text not null default 'running'
);
