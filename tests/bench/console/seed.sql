-- History for the console to read: bench.events events over six days and bench.waits open waits, with an effect
-- for every tenth event and a dedupe hit for every thirtieth. Of the effects, bench.failures are ambiguous or failed,
-- for four causes on three of 30 channels. The waits are copies of one that the engine made,
-- each with its own filter and probe, and no event of the benchmark matches them.
set local maintenance_work_mem = '512MB';
set local work_mem = '256MB';

create function pg_temp.id_at(p_at timestamptz, p_n bigint) returns uuid language sql as $$
    select (lpad(to_hex((date_part('epoch', p_at) * 1000)::bigint), 12, '0') || '70008' || lpad(to_hex(p_n), 15, '0'))::uuid
$$;

do $$
declare
    v_events  bigint := current_setting('bench.events');
    v_waits   bigint := current_setting('bench.waits');
    v_start   timestamptz := now() - interval '6 days 1 minute';
    v_step    interval := interval '6 days' / v_events;
    v_first   bigint := nextval('signalbox.event_batches');
    v_every   bigint := greatest(v_events / 10 / current_setting('bench.failures')::bigint, 1);
    v_hook    integer := (select id from signalbox.channels where name = 'hook');
    v_indexes text[];
    v_index   text;
begin
    -- Building an index afterwards is several times faster than keeping it up.
    select array_agg(indexdef) into v_indexes from pg_indexes
    where schemaname = 'signalbox' and tablename = 'event_log' and indexname <> 'event_id_is_unique';
    for v_index in select indexname from pg_indexes where indexdef = any(v_indexes) loop
        execute format('drop index signalbox.%I', v_index);
    end loop;
    insert into signalbox.event_log (emitted_at, seq, id, key_hash, name, dedupe_key, payload)
    select at, v_first + n, pg_temp.id_at(at, n), signalbox.key_hash('key-' || n),
           case n % 10 when 0 then 'invoice.sent' when 1 then 'invoice.paid' else 'page.viewed.' || n % 8 end, 'key-' || n,
           jsonb_build_object('invoiceId', 'old-' || n, 'currency', 'EUR', 'total', n % 2000)
    from (select n, v_start + v_step * (n - n % 1000) as at from (select generate_series(0, v_events - 1) as n) numbers) timed;
    foreach v_index in array v_indexes loop
        execute v_index;
    end loop;
    insert into signalbox.dispatched_batches
    select v_first + n, v_start + v_step * n, v_start + v_step * n from generate_series(0, v_events - 1, 1000) n;
    perform setval('signalbox.event_batches', v_first + v_events / 1000 * 1000 + 1000);
    insert into signalbox.counter_deltas values (v_start, v_events, 'emitted', 'invoice.sent'),
                                                (v_start, v_events / 30, 'dedupe_hits', 'invoice.sent');

    with seeded as materialized (
        select nextval('signalbox.effect_ledger_id_seq') as id, e.id as event_id, emitted_at as at, coalesce(c.id, v_hook) as channel_id,
               e.id || ':' || coalesce(c.name, 'hook') as effect_key,
               case when cause is null then 'delivered' when cause < 2 then 'ambiguous' else 'failed' end as status,
               (array['timed out after 10s', 'the receiver closed the connection', 'no account ' || seq, 'token expired'])[cause + 1] as reason
        from (select *, case when (seq - v_first) / 10 % v_every = 0 then (seq - v_first) / 10 / v_every % 4 end as cause
              from signalbox.event_log where seq >= v_first and (seq - v_first) % 10 = 0) e
        left join signalbox.channels c on c.name = 'other-' || greatest(cause, 1) and cause is not null
    ), written as (
        insert into signalbox.effect_ledger (id, created_at, channel_id, event_id, effect_key, route) overriding system value
        select id, at, channel_id, event_id, effect_key, 'sent' from seeded
    ), delivered as (
        insert into signalbox.effect_outcomes (effect_id, created_at, due_at, sending_at, settled_at, channel_id, attempts, status, cause)
        select id, at, at, at, at, channel_id, 1, status, 'attempt' from seeded where status = 'delivered'
    ), troubled as (
        insert into signalbox.open_effects (effect_id, created_at, due_at, sending_at, settled_at, channel_id, attempts, status, cause,
                                            reason, waits_for, is_large, is_call)
        select id, at, at, at, at, channel_id, 1, status, 'attempt', reason, 'decision', false, false from seeded where status <> 'delivered'
    )
    insert into signalbox.counter_deltas select v_start, count(*), 'effects.' || status, channel_id::text from seeded group by status, channel_id;
    perform signalbox.add_failed_effects(array(select effect_id from signalbox.open_effects where waits_for = 'decision'));
    insert into signalbox.channel_history
    select c.id, 5, date_bin('5 seconds', now(), 'epoch') + n * interval '5 seconds', metric, 1 + abs(n) % 7
    from signalbox.channels c, generate_series(-1400, 300) n, unnest('{delivered.200,unclear.,rejected.401,ms,slowest}'::text[]) metric;
    insert into signalbox.dedupe_hit_log (hit_at, event_id, payload_differs, name)
    select emitted_at, id, seq % 7 = 0, name from signalbox.event_log where seq >= v_first and (seq - v_first) % 30 = 0;
    insert into signalbox.inbox_messages (effect_id, channel_id, event_id, created_at, message)
    select id, channel_id, event_id, created_at, 'An alert' from signalbox.effect_ledger where id % 10 = 0;

    insert into signalbox.execution_log (id, created_at, since_at, since_seq, task_id, version_id, queue, input)
    select pg_temp.id_at(at, v_events + n), at, at, 0, x.task_id, x.version_id, x.queue, jsonb_build_object('invoiceId', 'open-' || n)
    from signalbox.execution_log x, generate_series(2, v_waits) n,
         lateral (select v_start + interval '6 days' * n / v_waits as at) timed;
    insert into signalbox.event_subscriptions
        (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue, execution_id, step, origin_seq, since_seq, deadline, taken)
    select x.created_at, 'wait', s.event_name, jsonb_build_object('invoiceId', jsonb_build_array(x.input -> 'invoiceId')), s.shape_id,
           array[hashtextextended(x.id::text, 0)], s.predicate, s.task_id, s.queue, x.id, s.step, x.since_seq, 0,
           x.created_at + interval '30 days', s.taken
    from signalbox.event_subscriptions s, signalbox.execution_log x
    where s.kind = 'wait' and x.input is not null;
    insert into signalbox.event_subscription_constraints
    select probes[1], id from signalbox.event_subscriptions where kind = 'wait' order by 1 on conflict do nothing;

    update signalbox.queues set next_maintenance_at = now() + interval '1 day';
end
$$;

insert into signalbox.quarantined_deliveries (received_at, problem_id, fingerprint, size, source, cause, reason, headers, body)
select now(), md5('problem')::uuid, md5(n::text)::uuid, 7, 'shop', 'invalid JSON', 'invalid JSON', '{}', 'no JSON' from generate_series(1, 1000) n;

-- Thirty days of rollups, with 20 steps of 30 classes for each task.
create temporary table buckets on commit drop as
select of_steps, seconds, bucket from signalbox.history_widths,
       generate_series(signalbox.bucket_of(now() - kept, seconds), now(), make_interval(secs => seconds)) bucket;
insert into signalbox.counter_history
select seconds, bucket, metric, 100 from buckets, unnest('{emitted,dedupe_hits,delivered,backlog,lag_ms}'::text[]) metric where not of_steps
on conflict do nothing;
insert into signalbox.channel_history
select c.id, seconds, bucket, metric, 100
from buckets, signalbox.channels c, unnest('{delivered.200,unclear.,rejected.401,ms,slowest}'::text[]) metric where not of_steps
on conflict do nothing;
insert into signalbox.task_history
select bucket, 100, t.id, seconds, metric from buckets, signalbox.tasks t, unnest('{started,completed,failed}'::text[]) metric where not of_steps
on conflict do nothing;
insert into signalbox.backlog_history
select bucket, 100, 100, seconds, 'execution', t.name from buckets, signalbox.tasks t where not of_steps on conflict do nothing;
insert into signalbox.step_history
select bucket, 10, 10 * power(1.1, class), 0, t.id, seconds, class, 'step-' || step
from buckets, signalbox.tasks t, generate_series(1, 20) step, generate_series(31, 60) class where of_steps on conflict do nothing;
insert into signalbox.finding_log (began_at, ended_at, level, kind, subject, message)
select bucket, bucket + interval '5 minutes', 'attention', 'channel_behind', 'hook', 'hook is behind' from buckets
where seconds = 3600 and not of_steps and bucket < now() - interval '1 hour';
