-- A person's message owes a reply until an agent replies or reacts, or the host says that none will come.
alter table inbox add column owes_reply integer not null default 0;
-- The input that reminded the agent of this one.
alter table inbox add column reminder_id integer;
-- The input whose reply answered this one, which is usually this one itself.
alter table inbox add column answered_with integer;
-- The last input that the reply to this one may have answered too.
alter table inbox add column answered_through integer;
alter table inbox add column accepted_at text;
create index inbox_owing_reply on inbox (agent_id) where owes_reply;
update inbox set owes_reply = 1
where source = 'channel' and state in ('PENDING', 'PARKED')
  and attributes ->> 'chat_id' is not null and attributes ->> 'sender_type' is not 'bot';

-- The chats that have written to each agent, with the latest message of each.
create table chats (
  agent_id integer not null references agents,
  chat text not null,
  input_id integer not null references inbox,
  primary key (agent_id, chat)
);
insert into chats (agent_id, chat, input_id)
select agent_id, attributes ->> 'chat_id', max(id) from inbox
where source = 'channel' and attributes ->> 'chat_id' is not null
group by 1, 2;

-- What the host itself has to tell a chat, until a channel has taken it.
create table notices (
  id integer primary key autoincrement,
  dispatcher text not null,
  chat text not null,
  message_id text,
  text text not null,
  attempts integer not null default 0
);

create table dispatchers (
  id text primary key,
  stopped integer not null default 0,
  handovers integer not null default 0
);

-- The subject is an agent's name or a room's id. A cost is null until one is known.
create table usage (
  dispatcher text not null,
  day text not null,
  subject text not null,
  turns integer not null,
  input_tokens integer not null,
  output_tokens integer not null,
  cost_usd real,
  primary key (dispatcher, day, subject)
);

alter table activity add column detail text not null default '';
alter table activity add column input_id integer;

alter table replies add column message_id text;
alter table replies add column was_read integer not null default 0;
-- The operator's own messages stand among the replies, so that the chat can be shown whole.
alter table replies add column from_person integer not null default 0;
create index replies_by_chat on replies (dispatcher, chat);

alter table rooms add column started_at text;
