-- Settles the leases that have run out, and returns each effect with what was done:
--   reclaimed  it was never marked sending, and goes to p_new_worker, or with null to whoever asks next
--   ambiguous  it was marked, so it may have arrived
--   retried    it was marked, on an idempotent channel, and is pending again
create or replace function signalbox.reclaim_expired_leases(p_new_worker text)
returns table (action text, token bigint, effect_key text, event_id uuid, channel text, status text, attempts integer,
               owner text, reason text)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now  timestamptz := signalbox.now();
    v_lost record;
    v_try  signalbox.finished_attempt;
begin
    for v_lost in
        select o.*, p.lease,
               case when o.sending_at is null then 'reclaimed' when p.idempotent then 'retried' else 'ambiguous' end as action
        from signalbox.lock_open_effects(array(select effect_id from signalbox.claims where lease_until <= v_now)) o
        join signalbox.channel_policies p on p.id = o.channel_id
        where o.lease_until <= v_now order by o.effect_id
    loop
        if v_lost.action = 'reclaimed' then
            update signalbox.open_effects
            set token = token + 1, owner = p_new_worker, lease_until = case when p_new_worker is not null then v_now + v_lost.lease end
            where effect_id = v_lost.effect_id;
        else
            select v_lost.effect_id, v_lost.token, v_lost.channel_id, v_lost.sending_at, v_lost.version_id, v_lost.body_version_id, 'unclear',
                   format('worker %s began to send it, and its lease ran out before it recorded an outcome', v_lost.owner)
            into v_try.id, v_try.token, v_try.channel_id, v_try.started_at, v_try.version_id, v_try.body_version_id, v_try.outcome, v_try.error;
            perform signalbox.record_attempts(v_lost.owner, array[v_try], v_now);
            perform signalbox.move_effects(array[row(v_try.id, case v_lost.action when 'retried' then 'pending' else 'ambiguous' end, 'lease',
                                                     v_try.error, null, null, v_try.started_at)::signalbox.effect_move]);
        end if;
        return query
        select v_lost.action, token, effect_key::text, event_id, (select name::text from signalbox.channels where id = channel_id),
               status::text, attempts, owner, reason
        from signalbox.ledger_rows where id = v_lost.effect_id;
    end loop;
end
$$;
