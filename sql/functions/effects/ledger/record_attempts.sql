-- Keeps attempts with their replies, and counts them and the time to their delivery.
create or replace function signalbox.record_attempts(p_worker text, p_attempts signalbox.finished_attempt[], p_now timestamptz)
returns void
language plpgsql volatile as $$
begin
    with attempts as (
        insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, code, outcome, worker, reply, error,
                                               version_id, body_version_id)
        select id, token, started_at, p_now, code, outcome, p_worker, reply, error, version_id, body_version_id from unnest(p_attempts)
    ), replies as (
        update signalbox.calls c set (code, reply, problem) = (a.code, a.whole_reply, a.reply_problem)
        from unnest(p_attempts) a where a.is_call and c.effect_id = any (array[a.id])
    )
    insert into signalbox.counter_deltas
    select p_now, m.delta, m.metric, t.channel_id::text
    from (select channel_id, width_bucket(-ms, '{-30000,-5000,-1000,-250,-50,-10}'::float8[]) as bucket,
                 count(*) as effects, sum(ms)::bigint as total_ms
          from (select channel_id, greatest(date_part('epoch', p_now - created_at) * 1000, 0) as ms
                from unnest(p_attempts) where outcome = 'delivered') d
          group by 1, 2) t,
         lateral (values ('delivery_seconds.le.' || ('{inf,30,5,1,0.25,0.05,0.01}'::text[])[t.bucket + 1], t.effects),
                         ('delivery_ms_sum', t.total_ms)) m(metric, delta)
    union all
    select p_now, m.delta, m.metric, t.channel_id::text
    from (select channel_id, outcome, code, count(*), sum(p_now - started_at) as total, p_now - min(started_at) as slowest
          from unnest(p_attempts) group by 1, 2, 3) t,
         signalbox.attempt_counts(outcome, code, count, total, slowest) m;
    if cardinality(p_attempts) > 0 and signalbox.is_tracing() then
        insert into signalbox.span_queue (queued_at, kind, effect_ids, tokens)
        select p_now, 'attempt', array_agg(id), array_agg(token) from unnest(p_attempts);
    end if;
end
$$;
