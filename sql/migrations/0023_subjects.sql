-- What events are about, and what has been erased.

-- The `about` of the event definitions. keys has a null for each element of a list.
create table signalbox.subject_paths (
    event_name text collate "C" not null,
    kind       text collate "C" not null,
    keys       jsonb not null,
    path       jsonpath not null,
    primary key (event_name, kind)
);

-- Filled when an event is dispatched. A hash only finds candidates: the payload has the last word.
create table signalbox.event_subjects (
    event_id uuid primary key,
    hashes   bigint[] not null
);
create index events_by_subject on signalbox.event_subjects using gin (hashes) with (gin_pending_list_limit = 1024);

-- The events of a name that were dispatched under another `about`: all before this one. A worker goes through them.
create table signalbox.subject_backlog (
    event_name text collate "C" primary key,
    before_at  timestamptz not null,
    before_seq bigint not null
);

alter table signalbox.event_log add column erased text collate "C",
    add constraint erased_is_known check (erased in ('partly', 'wholly')) not valid;
alter table signalbox.execution_log add column is_erased boolean not null default false;
alter table signalbox.effect_ledger add column is_erased boolean not null default false;

-- An event, execution or effect that came of the event `root`. It is not its own if it also has other causes, as an
-- execution that the event only resumed, or a digest.
create type signalbox.descendant as (root uuid, event_id uuid, execution_id uuid, effect_id bigint, is_own boolean);

-- What an event, execution or effect is to lose: all of its data, or these words and these members of objects.
create type signalbox.erasure as (event_id uuid, execution_id uuid, effect_id bigint, is_whole boolean, words text[], members jsonb);

create type signalbox.erasure_count as (what text, target text, count bigint);
