-- Some open work of one kind that waits for the same thing. See the view open_work.
create type signalbox.work_count as (
    kind text, subject text, subject_id integer, queue text, waits_for text, count bigint, oldest_at timestamptz);

create type signalbox.slot_line as (task_id integer, key text);

-- How many live executions stand where. As with the counters, writers append deltas and a worker folds them.
create table signalbox.live_deltas (
    delta     bigint not null,
    task_id   integer not null,
    queue     text collate "C" not null,
    -- Without the numbers of its rounds. Null before the first.
    step      text collate "C",
    waits_for text collate "C" not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = off);
create table signalbox.live_totals (
    count     bigint not null,
    task_id   integer not null,
    queue     text collate "C" not null,
    step      text collate "C",
    waits_for text collate "C" not null,
    constraint live_total_is_unique unique nulls not distinct (task_id, queue, step, waits_for)
) with (fillfactor = 50);
alter table signalbox.live_deltas replica identity full;
alter table signalbox.live_totals replica identity full;
insert into signalbox.live_totals
select count(*), task_id, queue, regexp_replace(step, '(\.\d+)+$', ''), waits_for
from (select task_id, queue, step, waits_for from signalbox.jobs
      union all
      select task_id, queue, step, 'event' from signalbox.event_subscriptions where kind = 'wait' and not cancels and branch = 0) live
group by 2, 3, 4, 5;
insert into signalbox.counter_deltas
select now(), count(*), 'pending_for.' || waits_for, channel_id::text from signalbox.open_effects
where status = 'pending' and waits_for <> 'worker' group by 3, 4;

create index jobs_by_wait on signalbox.jobs (task_id, waits_for, waiting_since) where waiting_since is not null;
create index jobs_by_timer on signalbox.jobs (run_at) where waiting_since is not null and run_at is not null;
create index waits_by_task on signalbox.event_subscriptions (task_id, id) where kind = 'wait' and not cancels and branch = 0;

-- How long steps took, as a histogram whose classes are a tenth apart.
create table signalbox.step_deltas (
    at       timestamptz not null,
    finished bigint not null,
    total_ms bigint not null,
    failures bigint not null,
    task_id  integer not null,
    class    smallint not null,
    step     text collate "C" not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = off);
alter table signalbox.step_deltas replica identity full;
create table signalbox.step_history (
    bucket         timestamptz not null,
    finished       bigint not null,
    total_ms       bigint not null,
    failures       bigint not null,
    task_id        integer not null,
    bucket_seconds integer not null,
    class          smallint not null,
    step           text collate "C" not null,
    primary key (task_id, bucket_seconds, bucket, step, class)
) with (fillfactor = 70);
create index step_history_by_age on signalbox.step_history (bucket_seconds, bucket);

-- How many executions started, completed, failed and were cancelled.
create table signalbox.task_history (
    bucket         timestamptz not null,
    value          bigint not null,
    task_id        integer not null,
    bucket_seconds integer not null,
    metric         text collate "C" not null,
    primary key (task_id, bucket_seconds, bucket, metric)
) with (fillfactor = 70);
create index task_history_by_age on signalbox.task_history (bucket_seconds, bucket);

-- The highest samples of each backlog. One that was empty has no row.
create table signalbox.backlog_history (
    bucket         timestamptz not null,
    count          bigint not null,
    lag_ms         bigint not null,
    bucket_seconds integer not null,
    kind           text collate "C" not null,
    subject        text collate "C" not null,
    primary key (kind, subject, bucket_seconds, bucket)
) with (fillfactor = 70);
create index backlog_history_by_age on signalbox.backlog_history (bucket_seconds, bucket);
create index channel_history_by_age on signalbox.channel_history (bucket_seconds, bucket);

insert into signalbox.counter_history
select 3600, date_bin('1 hour', bucket, 'epoch'), metric, case when metric in ('backlog', 'lag_ms') then max(value) else sum(value) end
from signalbox.counter_history where bucket_seconds = 300 group by 2, 3;
insert into signalbox.channel_history
select channel_id, 3600, date_bin('1 hour', bucket, 'epoch'), metric, case metric when 'slowest' then max(value) else sum(value) end
from signalbox.channel_history where bucket_seconds = 300 group by 1, 3, 4;

-- Each time that a finding held. It has the level and the message of its worst moment.
create table signalbox.finding_log (
    id       bigint generated always as identity primary key,
    began_at timestamptz not null,
    ended_at timestamptz,
    count    bigint,
    level    text not null,
    kind     text not null,
    subject  text,
    message  text not null
);
create index findings_by_end on signalbox.finding_log (ended_at);

-- What became of effects with neither an attempt nor a decision, in five-minute buckets.
create table signalbox.unattended_moves (
    bucket     timestamptz not null,
    first_at   timestamptz not null,
    count      bigint not null,
    channel_id integer not null,
    cause      signalbox.effect_cause not null,
    status     text not null,
    primary key (bucket, channel_id, cause, status)
);

create index audit_by_time on signalbox.audit_log (at);

-- A worker's row stays when it has stopped.
alter table signalbox.workers
    add column stopped_at timestamptz,
    add column version text,
    add column host text,
    add column threads integer,
    -- Of one core, since its heartbeat before.
    add column cpu_percent integer;
create index unstopped_workers on signalbox.workers (id) where stopped_at is null;

-- The tick that could not be emitted, if the engine has paused it for that.
alter table signalbox.schedule_states add column stuck_at timestamptz;
create index stuck_schedules on signalbox.schedule_states (stuck_at) where stuck_at is not null;
update signalbox.schedule_states set stuck_at = coalesce(last_at, planned_at) where starts_with(paused_by, 'the engine, as ');

-- The revision of the definitions that brought it.
alter table signalbox.workflow_versions add column revision integer;
update signalbox.workflow_versions v
set revision = (select min(r.revision) from signalbox.definition_revisions r, signalbox.tasks t, unnest(t.former_names || t.name::text) n
                where t.id = v.task_id and r.compiled -> 'workflows' -> n -> 'workflow' = v.workflow);

drop function if exists signalbox.due_work, signalbox.queue_findings;
