-- Each effect that is ambiguous or failed, and each execution that is failed, with the problem that it belongs to.
create table signalbox.open_failures (
    -- In the order in which they came, which no clock can disturb.
    seq          bigint generated always as identity primary key,
    at           timestamptz not null,
    effect_id    bigint,
    execution_id uuid,
    problem_id   uuid not null,
    -- The channel or the task.
    subject_id   integer not null,
    kind         text not null constraint problem_kind_is_known check (kind in ('ambiguous', 'failed', 'execution')),
    code         integer,
    cause        text not null,
    -- For `verify`. The next question is due `after` this time. Null if it is not to be asked about.
    ask_from     timestamptz,
    asked        integer not null default 0,
    -- The last answer in words, and whether it was a trusted "it did not arrive".
    answer       text,
    absent       boolean not null default false
) with (autovacuum_vacuum_scale_factor = 0.05);

create unique index effect_fails_once on signalbox.open_failures (effect_id) where effect_id is not null;
create unique index execution_fails_once on signalbox.open_failures (execution_id) where execution_id is not null;
create index failures_in_order on signalbox.open_failures (problem_id, seq);
create index failures_by_id on signalbox.open_failures (problem_id, effect_id, execution_id);
create index failures_to_ask_about on signalbox.open_failures (subject_id, ask_from) where ask_from is not null;

-- A problem is acknowledged while it has no later failure than up_to, and no more than these.
create table signalbox.acknowledgements (
    problem_id      uuid primary key,
    up_to           bigint not null,
    failures        bigint not null,
    acknowledged_at timestamptz not null,
    acknowledged_by text not null,
    note            text
);

-- What a person, or evidence, made of an effect.
create table signalbox.effect_decisions (
    effect_id  bigint not null,
    id         bigint generated always as identity,
    decided_at timestamptz not null,
    decided_by text not null,
    decision   text not null
        constraint decision_is_known check (decision in ('delivered', 'resend', 'discard', 'retry', 'redeliver', 'reopen')),
    note       text,
    -- The effect before, which reopen_effects brings back.
    was        text not null,
    was_reason text,
    evidence   text constraint evidence_is_known check (evidence in ('log', 'verify', 'receipt')),
    -- The log's name, the URL that was asked, or the receipt's event id.
    source     text,
    detail     text,
    primary key (effect_id, id)
);

-- Receipts for effects that are being sent or are locked, until those can be settled.
create table signalbox.early_receipts (
    effect_id bigint primary key,
    event_id  uuid not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, vacuum_truncate = off);

create index channels_by_receipt on signalbox.channels ((settings #>> '{receipt,event}')) where settings ? 'receipt' and not removed;
create index channels_that_verify on signalbox.channels (id) where settings ? 'verify' and not removed;

-- A channel's `verify`, with these settings, whose answers cannot be trusted.
create table signalbox.broken_checks (
    channel_id integer primary key,
    verify     jsonb not null,
    since      timestamptz not null,
    reason     text not null
);

create table signalbox.execution_retries (
    execution_id uuid not null,
    id           bigint generated always as identity,
    retried_at   timestamptz not null,
    retried_by   text not null,
    note         text,
    -- It was moved to another version of its workflow.
    moved        boolean not null,
    primary key (execution_id, id)
);

-- As counter_history, for each channel's attempts: "<outcome>.<code>" counts them, "ms" adds up their times, and
-- "slowest" is the longest.
create table signalbox.channel_history (
    channel_id     integer not null,
    bucket_seconds integer not null,
    bucket         timestamptz not null,
    metric         text collate "C" not null,
    value          bigint not null,
    primary key (channel_id, bucket_seconds, bucket, metric)
) with (fillfactor = 70);

insert into signalbox.channel_history
select f.channel_id, seconds, date_bin(make_interval(secs => seconds), a.finished_at, 'epoch'), m.metric,
       case m.metric when 'slowest' then max(m.value) else sum(m.value) end
from signalbox.effect_attempts a
join signalbox.effect_ledger f on f.id = a.effect_id
join (values (5, interval '2 hours'), (300, '48 hours')) widths(seconds, kept) on a.finished_at > now() - kept
cross join greatest(extract(epoch from a.finished_at - a.started_at) * 1000, 0) ms
cross join lateral (values (concat(a.outcome, '.', a.code), 1), ('ms', ms), ('slowest', ms)) m(metric, value)
where not a.late
group by 1, 2, 3, 4;

-- Of the bad attempts in a row.
alter table signalbox.channel_states
    add column failing_since timestamptz,
    add column last_failure_at timestamptz,
    add column last_error text;
update signalbox.channel_states s
set (failing_since, last_failure_at, last_error) = (
    select min(finished_at), max(finished_at), (array_agg(error order by finished_at desc))[1]
    from (select a.* from signalbox.effect_ledger f join signalbox.effect_attempts a on a.effect_id = f.id
          where f.channel_id = s.channel_id and f.status in ('pending', 'ambiguous', 'failed')
          order by a.finished_at desc limit s.failures_in_row) bad)
where failures_in_row > 0;

-- Whether work moves is told by this.
alter table signalbox.counter_totals add column changed_at timestamptz;

-- The repeat's own, if it differs and is small enough.
alter table signalbox.dedupe_hit_log add column payload jsonb;

-- An effect that is delivered again on purpose is in its feed again.
alter table signalbox.feed_messages
    add column attempt integer not null default 0,
    drop constraint effect_is_in_feed_once,
    add constraint attempt_is_in_feed_once unique (effect_id, attempt);

-- A row of findings().
create type signalbox.finding as (level text, kind text, subject text, count bigint, since timestamptz, message text);

drop function if exists signalbox.audit_effects;

-- Functions and views: 6bd7b7606b526443c2f2b4ac519b32d9071b68a7d1677d919ef8af8fdf5f54d3
