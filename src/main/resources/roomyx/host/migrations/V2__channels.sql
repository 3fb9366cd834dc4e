-- What a channel keeps: bindings, introduced bots, and events that are acknowledged but not yet in an inbox.
create table channel_records (
  id integer primary key autoincrement,
  dispatcher text not null,
  provider text not null,
  kind text not null,
  key text not null,
  value text not null,
  unique (dispatcher, provider, kind, key)
);

-- A message is accepted once for a dispatcher, whichever of its agents it was routed to.
create index inbox_by_key on inbox (key) where key is not null;
