-- The steps that a pass reads lie together, however many rounds of a loop are archived.
alter table signalbox.execution_steps
    drop constraint step_is_recorded_once,
    add constraint step_is_recorded_once primary key (execution_id, archived, step),
    -- Of a loop or an invoke: the seq of the last event that was taken in it.
    add column reached_seq bigint;

alter type signalbox.step_action add attribute took interval, add attribute dedupe_key text;

create type signalbox.finished_step as (
    execution_id uuid, task_id integer, step text, kind text, started_at timestamptz, finished_at timestamptz,
    result jsonb, event_id uuid, reached_seq bigint);

-- One of the events that a wait may take, or that cancels an execution.
create type signalbox.awaited_event as (
    execution_id uuid, step text, cancels boolean, branch smallint, event_name text, filter jsonb,
    later_than bigint, deadline timestamptz);

-- A job says what it waits for, and at or after which step. One that is parked has no time at which it is due.
alter table signalbox.jobs
    add column waits_for text not null default 'worker' constraint job_wait_is_known
        check (waits_for in ('worker', 'time', 'retry', 'lock', 'reply', 'child', 'slot', 'cancel_on')),
    add column step text,
    add column waiting_since timestamptz,
    alter column run_at drop not null;
drop index signalbox.jobs_in_order;

with open_steps as (
    select execution_id, step, 'reply' as waits_for, (select created_at from signalbox.effect_ledger where id = effect_id) as since
    from signalbox.calls
    union all
    select parent_id, step, 'child', (select created_at from signalbox.execution_log where id = child_id) from signalbox.children
)
update signalbox.jobs j set (waits_for, step, waiting_since, run_at) = (o.waits_for, o.step, o.since, null)
from open_steps o
where j.run_at = 'infinity' and o.execution_id = j.execution_id
  and not exists (select from signalbox.execution_steps s where s.execution_id = o.execution_id and s.step = o.step)
  and not exists (select from signalbox.slots where execution_id = j.execution_id and in_line);
update signalbox.jobs j
set waits_for = case when exists (select from signalbox.slots where execution_id = j.execution_id and in_line)
                     then 'slot' else 'cancel_on' end,
    waiting_since = (select created_at from signalbox.execution_log where id = j.execution_id), run_at = null
where run_at = 'infinity';
update signalbox.jobs j set waits_for = 'time', step = s.step, waiting_since = s.started_at
from signalbox.execution_steps s where s.execution_id = j.execution_id and s.kind = 'sleep' and s.finished_at = j.run_at;
update signalbox.jobs j
set waits_for = case when blocked_since is null then 'retry' else 'lock' end,
    (step, waiting_since) = (select step, failed_at from signalbox.execution_errors where execution_id = j.execution_id
                             order by failed_at desc limit 1)
where waits_for = 'worker' and (failures > 0 or blocked_since is not null);

create index jobs_in_order on signalbox.jobs (queue, task_id, run_at) where run_at is not null;

-- The rows of a cancel_on say so, and are numbered from 0 like those of a wait.
alter table signalbox.event_subscriptions add column cancels boolean not null default false;
drop index signalbox.execution_has_one_wait;
update signalbox.event_subscriptions set cancels = true, branch = -branch - 1 where branch < 0;
create unique index execution_has_one_wait on signalbox.event_subscriptions (execution_id, cancels, branch)
    where execution_id is not null;

drop function if exists signalbox.record_step, signalbox.emit_step, signalbox.deliver_step, signalbox.begin_wait,
    signalbox.begin_choice, signalbox.park_job, signalbox.arm_cancels, signalbox.record_actions, signalbox.workflow_outline,
    signalbox.take_lone_action, signalbox.queue_step_effects, signalbox.emit_for_steps, signalbox.renew_attempts,
    signalbox.require_listed, signalbox.begin_waits;
