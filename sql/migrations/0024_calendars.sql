-- Steps that last, side by side and with timeouts; failures that are handled; and what may hold a start back.

-- The sleeps, calls and children that have begun and have no record yet, and the waits that stand beside a job.
create table signalbox.open_steps (
    execution_id uuid not null,
    began_at     timestamptz not null,
    -- When a sleep ends, or a call or a child times out.
    due_at       timestamptz,
    step         text collate "C" not null,
    kind         text not null constraint open_step_kind_is_known check (kind in ('sleep', 'call', 'invoke', 'wait')),
    -- Of a sleep that goes by the calendar: what signalbox.wake_time takes.
    calendar     jsonb,
    -- How it stood when its execution failed.
    last_answer  jsonb,
    primary key (execution_id, step)
);

with asleep as (
    delete from signalbox.execution_steps s
    where kind = 'sleep' and not archived
      and finished_at > coalesce(nullif(current_setting('signalbox.fake_now', true), '')::timestamptz, now())
      and execution_id in (select execution_id from signalbox.jobs
                           union all select execution_id from signalbox.execution_outcomes where state = 'cancelled')
    returning *
)
insert into signalbox.open_steps (execution_id, began_at, due_at, step, kind) select execution_id, started_at, finished_at, step, kind from asleep;

insert into signalbox.open_steps (execution_id, began_at, step, kind)
select j.execution_id, coalesce(f.created_at, x.created_at), begun.step, kind
from signalbox.jobs j
join (select execution_id, step, 'call' as kind, effect_id, null::uuid as child_id from signalbox.calls where retried_by is null
      union all
      select parent_id, step, 'invoke', null, child_id from signalbox.children) begun using (execution_id)
left join signalbox.effect_ledger f on f.id = effect_id
left join signalbox.execution_log x on x.id = child_id
where j.waits_for in ('reply', 'child') and coalesce(f.created_at, x.created_at) is not null
  and not exists (select from signalbox.execution_steps s where s.execution_id = j.execution_id and s.step = begun.step)
on conflict do nothing;

drop function if exists signalbox.end_of_sleep, signalbox.call_step, signalbox.make_call, signalbox.invoke_step, signalbox.start_child,
    signalbox.finished_step_of, signalbox.claim_jobs, signalbox.outdated_steps;

-- What the finished rounds of a loop have given, until the loop ends.
create table signalbox.round_results (
    execution_id uuid not null,
    round        integer not null,
    step         text collate "C" not null,
    result       jsonb not null,
    primary key (execution_id, step, round)
);

-- When an execution with a timeout fails.
create table signalbox.execution_deadlines (
    execution_id uuid primary key,
    set_at       timestamptz not null,
    due_at       timestamptz not null
);

-- The failure for which an execution takes its on_failure steps, and the steps that were open then.
create table signalbox.handled_failures (
    execution_id uuid primary key,
    failed_at    timestamptz not null,
    is_done      boolean not null default false,
    step         text,
    error        text not null,
    open_steps   text[] not null
);

alter table signalbox.calls
    -- Its step has gone on without it, so it gets no further attempt.
    add column is_abandoned boolean not null default false,
    -- From whoever marked it delivered.
    add column given_reply jsonb;
alter table signalbox.children add column failure_is_handled boolean not null default false;

alter table signalbox.event_subscriptions
    -- Its execution has other things to do meanwhile, and keeps its job.
    add column beside_job boolean not null default false,
    -- Its deadline is that of its execution, and no timeout of its own.
    add column is_cut_short boolean not null default false;
drop index signalbox.execution_has_one_wait;
create unique index step_has_one_wait on signalbox.event_subscriptions (execution_id, cancels, branch, step) nulls not distinct
    where execution_id is not null;

alter table signalbox.execution_steps drop constraint step_kind_is_known,
    add constraint step_kind_is_known
        check (kind in ('step', 'sleep', 'emit', 'wait', 'deliver', 'call', 'invoke', 'loop', 'cancel', 'skip')) not valid;
alter table signalbox.execution_retries add column from_step text,
    -- It was live, and only changed its version.
    add column is_move boolean not null default false;
alter table signalbox.execution_log add column start_at timestamptz;

alter table signalbox.jobs drop constraint job_wait_is_known,
    add constraint job_wait_is_known
        check (waits_for in ('worker', 'time', 'retry', 'lock', 'reply', 'child', 'event', 'slot', 'rate_limit', 'cancel_on')),
    -- It starts at a given time, and joins its lines only then.
    add column to_line_up boolean not null default false;

alter type signalbox.step_action add attribute round integer, add attribute branch jsonb, add attribute keeps_order boolean;
alter type signalbox.awaited_event add attribute beside_job boolean, add attribute is_cut_short boolean;

alter table signalbox.tasks
    add column start_spacing interval, add column rate_by text,
    add column debounce_period interval, add column debounce_max interval, add column debounce_by text;

-- The executions that a rate_limit has not let start yet. A key is a hash, here and below.
create table signalbox.rate_lines (
    execution_id uuid primary key,
    seq          bigint generated always as identity,
    key_hash     uuid not null,
    task_id      integer not null,
    state        text not null default 'new' constraint rate_state_is_known check (state in ('new', 'in_line', 'admitted'))
);
create index rate_line_order on signalbox.rate_lines (task_id, key_hash, state, seq);
create index rate_line_newcomers on signalbox.rate_lines (seq) where state = 'new';

create table signalbox.rate_keys (
    next_at  timestamptz not null,
    key_hash uuid not null,
    task_id  integer not null,
    primary key (task_id, key_hash)
);
create index rate_keys_by_time on signalbox.rate_keys (next_at);

create type signalbox.wanted_start as (task_id integer, event_id uuid, emitted_at timestamptz, seq bigint);

-- The latest event of each key whose debounce has not ended.
create table signalbox.debounces (
    key_hash   uuid not null,
    event_id   uuid not null,
    seq        bigint not null,
    first_at   timestamptz not null,
    emitted_at timestamptz not null,
    due_at     timestamptz not null,
    task_id    integer not null,
    primary key (task_id, key_hash)
);
create index debounces_by_time on signalbox.debounces (due_at);
create index debounces_by_event on signalbox.debounces (event_id);

create table signalbox.debounced_events (
    event_id    uuid not null,
    gave_way_to uuid not null,
    task_id     integer not null,
    primary key (event_id, task_id)
);

alter table signalbox.schedule_states
    add column origin text not null default 'file' constraint schedule_origin_is_known check (origin in ('file', 'run_time'));
create index schedules_of_files on signalbox.schedule_states (name) where origin = 'file';
