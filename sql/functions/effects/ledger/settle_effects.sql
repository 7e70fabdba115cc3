-- Records finished attempts and moves their effects on. Returns how many p_worker still owned; the other attempts
-- are kept as late evidence. Repeating a call changes nothing.
-- p_attempts is an array of {id, token, outcome, code, reply, error, retry_after_ms, sign, can_probe, body}. sign is what
-- the attempt says about its channel: see Attempt::Sign. body is the row of a channel that delivers into the database.
-- A call's attempt also has its whole_reply as JSON text, or a reply_problem. A digest's has events_shown if it was cut.
-- Lock order: effects, then channel states by id.
create or replace function signalbox.settle_effects(p_worker text, p_attempts jsonb) returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now      timestamptz := signalbox.now();
    v_attempts signalbox.finished_attempt[];
begin
    perform signalbox.require_durable_commit();
    v_attempts := array(
        select row(a.*, o.channel_id, o.created_at, coalesce(o.sending_at, v_now), o.version_id, o.body_version_id, o.is_call, retry.at,
                   case when a.outcome = 'delivered' then 'delivered' when retry.at is not null then 'pending'
                        when o.ever_unclear or a.outcome = 'unclear' then 'ambiguous' else 'failed' end)::signalbox.finished_attempt
        from rows from (jsonb_to_recordset(p_attempts) as (
                 id bigint, token bigint, outcome text, code integer, reply text, error text, retry_after_ms bigint, sign text,
                 can_probe boolean, body text, whole_reply text, reply_problem text, events_shown integer)) with ordinality a
        cross join lateral (select * from signalbox.open_effects
                            where effect_id = a.id and token = a.token and owner = p_worker for no key update) o
        left join lateral (
            select v_now + signalbox.retry_delay(p.retry, o.attempts - o.attempt_base, a.retry_after_ms) as at
            from signalbox.channel_policies p
            where a.outcome in ('not_sent', 'unclear') and p.id = o.channel_id
              and (a.outcome = 'not_sent' or p.idempotent and a.sign is distinct from 'local')) retry on true);

    perform signalbox.record_attempts(p_worker, v_attempts, v_now);
    perform signalbox.move_effects(array(
        select row(id, status, 'attempt',
                   case when status = 'pending' or outcome in ('delivered', 'unclear') then error
                        when status = 'ambiguous' then 'an earlier attempt may have arrived; the last did not: ' || error
                        when outcome = 'not_sent' then 'no attempts are left: ' || error else error end,
                   null, retry_at, case outcome when 'unclear' then started_at end)::signalbox.effect_move
        from unnest(v_attempts)));
    perform signalbox.note_cut_digest(id, events_shown) from unnest(v_attempts) where events_shown is not null and status = 'delivered';
    perform signalbox.tell_channels(v_attempts);

    if cardinality(v_attempts) < jsonb_array_length(p_attempts) then
        perform signalbox.keep_late_attempts(p_worker, p_attempts);
    end if;
    return cardinality(v_attempts);
end
$$;
