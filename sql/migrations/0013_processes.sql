-- cancel_on is an array of {event, filter}, whose filters have their placeholders still.
alter table signalbox.tasks
    add column priority          integer not null default 0,
    add column concurrency_limit integer,
    add column concurrency_by    text,
    add column cancel_on         jsonb;

-- A job whose run_at is 'infinity' is parked: it waits for a call, a child, a slot, or for its cancel_on to look back.
-- One that is to_arm has yet to subscribe to its cancel_on.
alter table signalbox.jobs add column to_arm boolean not null default false;

-- A wait for the earliest of several events is one row for each, from branch 0 up. Each lists them all in group_ids, and
-- whoever locks the first has the group. The rows of a cancel_on have negative branches.
alter table signalbox.event_subscriptions add column branch smallint not null default 0, add column group_ids bigint[];
drop index signalbox.execution_has_one_wait;
-- Not by kind: a query that names the kind may be planned as a scan of all of waits_by_deadline.
create unique index execution_has_one_wait on signalbox.event_subscriptions (execution_id, branch) where execution_id is not null;

-- The order of steps that have the same time.
create sequence signalbox.step_order;
alter table signalbox.execution_steps add column seq bigint;
alter table signalbox.execution_steps alter column seq set default nextval('signalbox.step_order');

-- A loop's row has the state after its last round. The steps of that round are then archived: no run reads them again.
alter table signalbox.execution_steps
    add column archived boolean not null default false,
    drop constraint step_kind_is_known,
    add constraint step_kind_is_known check (kind in ('step', 'sleep', 'emit', 'wait', 'deliver', 'call', 'invoke', 'loop', 'cancel'));

-- Of a child: the event or execution from which it descends.
alter table signalbox.execution_log add column root_id uuid;

create table signalbox.children (
    child_id  uuid primary key,
    parent_id uuid not null,
    step      text collate "C" not null,
    constraint step_has_one_child unique (parent_id, step)
);

-- Each live execution of a task with `concurrency`: it holds a slot, or stands in line for one.
create table signalbox.slots (
    execution_id uuid primary key,
    seq          bigint generated always as identity,
    task_id      integer not null,
    in_line      boolean not null default true,
    key          text collate "C" not null
) with (autovacuum_vacuum_scale_factor = 0.02);
create index slots_in_order on signalbox.slots (task_id, key, in_line, seq);

-- What follows for other rows when something happens to an execution. Writers only append to these two, and so never wait
-- for a job that someone has locked.
create table signalbox.slot_checks (
    seq     bigint generated always as identity primary key,
    task_id integer not null,
    key     text collate "C" not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = off);

create table signalbox.execution_notes (
    seq          bigint generated always as identity primary key,
    execution_id uuid not null,
    event_id     uuid,
    what         text not null constraint note_is_known check (what in ('wake', 'cancel', 'disarm')),
    reason       text
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = off);
create index doomed_executions on signalbox.execution_notes (execution_id) where what = 'cancel';

alter table signalbox.effect_ledger add column is_call boolean not null default false;

-- The whole of the last reply to a call, or why it cannot be used.
create table signalbox.call_replies (
    effect_id bigint primary key,
    code      integer,
    reply     text,
    problem   text
);

create table signalbox.schedule_states (
    name          text collate "C" primary key,
    -- {cron, timezone, emit, payload, missed}, and the cron's fields as lists of numbers.
    settings      jsonb not null,
    -- Null while it is paused. It was worked out at planned_at.
    next_at       timestamptz,
    planned_at    timestamptz not null,
    paused_by     text,
    last_at       timestamptz,
    last_event_id uuid,
    -- The last time that ticks were left out: from the first of them to the last.
    missed_from   timestamptz,
    missed_until  timestamptz
);
create index schedules_by_next_tick on signalbox.schedule_states (next_at);

insert into signalbox.event_definitions (name, origin, fields)
values ('signalbox.execution.failed', 'engine', '{"task": {"path": ["task"], "types": ["string"]}}')
on conflict do nothing;

-- These return more columns now.
drop function if exists signalbox.start_sends, signalbox.claim_jobs;

-- Functions and views: 4116910746dad3bd8a3ed7464d9c9e1031b04e22765c3b1f3788ef4f99d6642b
