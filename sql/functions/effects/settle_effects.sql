-- Records finished attempts and moves their effects on. Returns how many p_worker still owned; the other attempts
-- are kept as late evidence. Repeating a call changes nothing.
-- p_attempts is an array of {id, token, outcome, code, reply, error, retry_after_ms, sign, can_probe, body}. sign is what
-- the attempt says about its channel: see Attempt::Sign. body is the row of a channel that delivers into the database.
-- A call's attempt also has its whole_reply as JSON text, or a reply_problem.
-- Lock order: effects, then channel states by id.
create or replace function signalbox.settle_effects(p_worker text, p_attempts jsonb) returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now     timestamptz := signalbox.now();
    v_settled integer := 0;
    v_channel record;
begin
    perform signalbox.require_durable_commit();
    for v_channel in
        with settled as (
            update signalbox.effect_ledger f
            set status = case when a.outcome = 'delivered' then 'delivered' when retry.delay is not null then 'pending'
                              when f.ever_unclear or a.outcome = 'unclear' then 'ambiguous' else 'failed' end,
                reason = case when retry.delay is not null or a.outcome in ('delivered', 'unclear') then a.error
                              when f.ever_unclear then 'an earlier attempt may have arrived; the last did not: ' || a.error
                              when a.outcome = 'not_sent' then 'no attempts are left: ' || a.error
                              else a.error end,
                owner = null, lease_until = null, ever_unclear = f.ever_unclear or a.outcome = 'unclear',
                unclear_since = coalesce(f.unclear_since, case a.outcome when 'unclear' then coalesce(f.sending_at, v_now) end),
                attempts = f.attempts + (f.sending_at is null)::integer,
                token = f.token + (retry.delay is not null)::integer,
                due_at = coalesce(v_now + retry.delay, f.due_at),
                sending_at = case when retry.delay is null then f.sending_at end,
                settled_at = case when retry.delay is null then v_now end
            from rows from (jsonb_to_recordset(p_attempts) as (id bigint, token bigint, outcome text, code integer, reply text,
                                                               error text, retry_after_ms bigint, sign text, body text,
                                                               whole_reply text, reply_problem text, can_probe boolean))
                 with ordinality a(id, token, outcome, code, reply, error, retry_after_ms, sign, body, whole_reply, reply_problem, can_probe, n)
            left join lateral (
                select tried.sending_at,
                       (select signalbox.retry_delay(p.retry, tried.attempts - tried.attempt_base, a.retry_after_ms)
                        from signalbox.channel_policies p
                        where p.id = tried.channel_id and (a.outcome = 'not_sent' or p.idempotent and a.sign is distinct from 'local')) as delay
                from signalbox.effect_ledger tried where a.outcome in ('not_sent', 'unclear') and tried.id = a.id offset 0) retry on true
            -- Not "owner = p_worker", which would invite a scan of the index of leases.
            where f.id = any (array[a.id]) and f.token = a.token and coalesce(f.owner = p_worker, false)
            returning a.*, f.status, f.channel_id, f.engine_born, f.created_at, f.version_id, f.body_version_id, f.is_call,
                      coalesce(f.sending_at, retry.sending_at, v_now) as started_at,
                      case when a.outcome = 'delivered' or a.sign = 'refusal' then 'answered'
                           when a.sign = 'local' then 'nothing'
                           when not (f.failure_is_handled and f.status = 'failed') then 'trouble'
                           when a.outcome = 'rejected' then 'answered'
                           else 'nothing' end as tells
        ), attempts as (
            insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, code, outcome, worker, reply, error,
                                                   version_id, body_version_id)
            select id, token, started_at, v_now, code, outcome, p_worker, reply, error, version_id, body_version_id
            from settled
        ), replies as (
            insert into signalbox.call_replies select id, code, whole_reply, reply_problem from settled where is_call
            on conflict (effect_id) do update set (code, reply, problem) = (excluded.code, excluded.reply, excluded.problem)
        ), timed as (
            insert into signalbox.counter_deltas
            select v_now, m.delta, m.metric, t.channel_id::text
            from (select channel_id, width_bucket(-ms, '{-30000,-5000,-1000,-250,-50,-10}'::float8[]) as bucket,
                         count(*) as effects, sum(ms)::bigint as total_ms
                  from (select channel_id, greatest(date_part('epoch', v_now - created_at) * 1000, 0) as ms
                        from settled where outcome = 'delivered') d
                  group by 1, 2) t,
                 lateral (values ('delivery_seconds.le.' || ('{inf,30,5,1,0.25,0.05,0.01}'::text[])[t.bucket + 1], t.effects),
                                 ('delivery_ms_sum', t.total_ms)) m(metric, delta)
            union all
            select v_now, m.delta, m.metric, t.channel_id::text
            from (select channel_id, outcome, code, count(*), sum(v_now - started_at) as total,
                         v_now - min(started_at) as slowest from settled group by 1, 2, 3) t,
                 signalbox.attempt_counts(outcome, code, count, total, slowest) m
        )
        select channel_id, count(*) as effects,
               array_agg(id) filter (where status in ('ambiguous', 'failed')) as given_up,
               array_agg(id) filter (where body is not null) as stored_ids,
               array_agg(body) filter (where body is not null) as bodies,
               jsonb_agg(jsonb_build_object('n', n, 'outcome', outcome, 'error', error, 'sign', sign, 'can_probe', can_probe,
                                            'engine_born', engine_born, 'retry_after_ms', retry_after_ms, 'reply', left(reply, 200)))
                   filter (where tells = 'trouble') as trouble,
               max(n) filter (where tells = 'answered') as last_answer,
               max(started_at) filter (where tells = 'answered') as answer_began_at
        from settled group by channel_id order by channel_id
    loop
        v_settled := v_settled + v_channel.effects;
        -- An operator who is pausing or resuming it overrules this.
        if signalbox.try_use_channel(v_channel.channel_id) then
            if v_channel.last_answer is not null then
                perform signalbox.note_answer(v_channel.channel_id, v_channel.answer_began_at);
            end if;
            if v_channel.trouble is not null then
                perform signalbox.note_failures(v_channel.channel_id, v_channel.trouble, v_channel.last_answer);
            end if;
        end if;
        if v_channel.bodies is not null then
            perform signalbox.store_messages(v_channel.channel_id, v_channel.stored_ids, v_channel.bodies);
        end if;
        if v_channel.given_up is not null then
            perform signalbox.announce_effects(v_channel.given_up);
        end if;
    end loop;

    if v_settled < jsonb_array_length(p_attempts) then
        perform signalbox.keep_late_attempts(p_worker, p_attempts);
    end if;
    return v_settled;
end
$$;
