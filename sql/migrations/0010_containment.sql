-- Events are in the order of their seq alone, which no clock can disturb. A batch can be dispatched in parts.
alter table signalbox.internal_queue
    drop constraint internal_queue_pkey,
    add primary key (batch),
    -- The positions before this one are dispatched.
    add column taken smallint not null default 0;
-- While a batch is dispatched in parts: the first position that is not.
alter table signalbox.dispatched_batches add column up_to smallint;

-- The look-back index begins afresh, and is extended backwards by the first wait that needs more.
truncate signalbox.lookback_index;
alter table signalbox.lookback_index drop column emitted_at;
create index lookback_by_probe on signalbox.lookback_index (probe, seq);
alter table signalbox.filter_shapes alter column lookback_from type bigint using null;
update signalbox.filter_shapes set lookback_from = nextval('signalbox.event_batches')
where id in (select shape_id from signalbox.event_subscriptions where kind = 'wait');

-- Of a wait: where its execution stands among events, which is as far as its later waits look back.
alter table signalbox.event_subscriptions drop column since_at, add column origin_seq bigint;
update signalbox.event_subscriptions s set origin_seq = (select since_seq from signalbox.execution_log where id = s.execution_id)
where kind = 'wait';

-- An operator has dispatched the event again, and the matcher has yet to offer it to the waits.
alter table signalbox.dispatch_failures add column waits_due boolean not null default false;
create index retried_events_for_waits on signalbox.dispatch_failures (event_id) where waits_due;

-- The event from outside, or the invoked execution, from which this event descends.
alter table signalbox.event_log add column root_id uuid;
create table signalbox.fan_outs (
    root_id    uuid primary key,
    counted_at timestamptz not null,
    events     integer not null
) with (fillfactor = 70);

-- Of a C++ task: the events that it may wait for. Null: any.
alter table signalbox.tasks add column waits_for text[];

-- What a C++ program has defined, which counts again when the file no longer defines the event.
alter table signalbox.event_definitions add column in_code jsonb;
update signalbox.event_definitions
set in_code = jsonb_build_object('fields', fields)
    || case when schema is null then '{}' else jsonb_build_object('schema', schema) end
    || jsonb_strip_nulls(jsonb_build_object('dedupe_window', dedupe_window::text, 'retention', retention::text))
where origin = 'code';

-- Since when its step has been put off for a lock.
alter table signalbox.jobs add column blocked_since timestamptz;
create index blocked_jobs on signalbox.jobs (blocked_since) where blocked_since is not null;

-- When the first unclear attempt began that no operator has decided on. A receiver's memory of ids counts from here.
alter table signalbox.effect_ledger add column unclear_since timestamptz;
update signalbox.effect_ledger f
set unclear_since = coalesce(
    (select min(started_at) filter (where outcome = 'unclear')
     from (select * from signalbox.effect_attempts where effect_id = f.id and not late
           order by token desc limit greatest(f.attempts - f.attempt_base, 0)) undecided),
    -- It was doubted after a restore.
    case when f.attempt_base = 0 then f.created_at end)
where status = 'pending' and ever_unclear;
create index effects_on_trust on signalbox.effect_ledger (channel_id, unclear_since)
    where status = 'pending' and unclear_since is not null;

-- Apart from channel_states and from each other, so that a pause, a send and maintenance never share a row.
create table signalbox.feed_heads (
    channel_id integer primary key,
    head       bigint not null
) with (fillfactor = 20);
create table signalbox.feed_tails (
    channel_id integer primary key,
    removed_to bigint not null
);
insert into signalbox.feed_heads select channel_id, feed_head from signalbox.channel_states where feed_head > 0;
insert into signalbox.feed_tails select channel_id, feed_removed_to from signalbox.channel_states where feed_removed_to > 0;
alter table signalbox.channel_states drop column feed_head, drop column feed_removed_to;

-- What is past its retention and stays, counted by the reason.
alter table signalbox.maintenance_runs add column held jsonb not null default '{}';
update signalbox.maintenance_runs set position = null where finished_at is null;

alter table signalbox.workers
    -- What holds this worker up, in the words of its log.
    add column troubles text[] not null default '{}',
    add column lease interval not null default '30 seconds';

-- The clock's last reading, in milliseconds. A sequence, because it changes outside any transaction.
create unlogged sequence signalbox.last_clock_reading minvalue 0;

-- Their results have other types from here on.
drop function if exists signalbox.complete_jobs;
drop function if exists signalbox.batch_event_ids;
-- Functions and views: e7fc000d6c0208f0fe3b6becd28ca6e789da4319b85b832c0d4293516d0e841f
