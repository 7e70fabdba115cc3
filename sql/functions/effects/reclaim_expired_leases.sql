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
    v_now       timestamptz := signalbox.now();
    v_lost      record;
    v_ambiguous bigint[];
begin
    for v_lost in
        select f.id, f.channel_id, f.token, f.owner, f.sending_at, f.version_id, f.body_version_id, p.name, p.lease,
               case when f.sending_at is null then 'reclaimed' when p.idempotent then 'retried' else 'ambiguous' end as action,
               format('worker %s began to send it, and its lease ran out before it recorded an outcome', f.owner) as error
        from (select * from signalbox.effect_ledger where owner is not null and lease_until <= v_now for no key update skip locked) f
        join signalbox.channel_policies p on p.id = f.channel_id
        order by f.id
    loop
        if v_lost.action <> 'reclaimed' then
            insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, outcome, worker, error, version_id, body_version_id)
            values (v_lost.id, v_lost.token, v_lost.sending_at, v_now, 'unclear', v_lost.owner, v_lost.error, v_lost.version_id, v_lost.body_version_id)
            on conflict do nothing;
            insert into signalbox.counter_deltas
            select v_now, delta, metric, v_lost.channel_id::text
            from signalbox.attempt_counts('unclear', null, 1, v_now - v_lost.sending_at, v_now - v_lost.sending_at);
        end if;
        if v_lost.action = 'ambiguous' then
            v_ambiguous := v_ambiguous || v_lost.id;
        end if;
        return query
        update signalbox.effect_ledger
        set token = token + 1,
            owner = case v_lost.action when 'reclaimed' then p_new_worker end,
            lease_until = case when v_lost.action = 'reclaimed' and p_new_worker is not null then v_now + v_lost.lease end,
            ever_unclear = ever_unclear or v_lost.action <> 'reclaimed',
            unclear_since = coalesce(unclear_since, sending_at),
            reason = case v_lost.action when 'reclaimed' then reason else v_lost.error end,
            status = case v_lost.action when 'ambiguous' then 'ambiguous' else 'pending' end,
            sending_at = case v_lost.action when 'ambiguous' then sending_at end,
            settled_at = case v_lost.action when 'ambiguous' then v_now end
        where id = v_lost.id
        returning v_lost.action, token, effect_key::text, event_id, v_lost.name::text, status::text, attempts, owner, reason;
    end loop;
    if v_ambiguous is not null then
        perform signalbox.announce_effects(v_ambiguous);
    end if;
end
$$;
