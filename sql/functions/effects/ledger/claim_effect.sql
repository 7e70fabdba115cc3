-- Claims an effect for p_worker: takes it if it is pending, due and unowned. Of any number of callers one wins
-- and gets the fencing token. The others, the owner included, get is_duplicate. All get the effect as it stands.
create or replace function signalbox.claim_effect(p_effect_key text, p_worker text, p_lease interval)
returns table (claimed boolean, is_duplicate boolean, token bigint, effect_key text, event_id uuid, channel text,
               status text, attempts integer, owner text, reason text)
language plpgsql volatile as $$
#variable_conflict use_column
declare
    v_now   timestamptz := signalbox.now();
    v_token bigint;
begin
    if coalesce(p_worker, '') = '' or p_lease is null or p_lease <= interval '0' then
        raise 'a claim needs a worker''s name and a lease longer than zero' using errcode = 'SB400';
    elsif signalbox.hold_reason() is not null then
        raise 'nothing is sent until the database is adopted: %', signalbox.hold_reason() using errcode = 'SB409';
    end if;
    perform signalbox.release_in_order(), signalbox.close_windows();
    update signalbox.open_effects
    set owner = p_worker, lease_until = v_now + p_lease, token = token + 1, sending_at = null,
        -- To the head of the queue, where claims_on looks.
        due_at = least(due_at, signalbox.next_effect_due(channel_id, '-infinity') - interval '1 microsecond')
    where effect_id = (select id from signalbox.effect_ledger where effect_key = p_effect_key)
      and waits_for = 'worker' and owner is null and due_at <= signalbox.now() and (expires_at <= v_now) is not true
      and (unclear_since < v_now - (select idempotent_for from signalbox.channel_policies where id = channel_id)) is not true
    returning token into v_token;

    return query
    select v_token is not null, v_token is null, v_token, effect_key::text, event_id, channel::text, status::text,
           attempts, owner, reason
    from signalbox.effects where effect_key = p_effect_key;
    if not found then
        raise 'there is no effect with the key "%"', p_effect_key using errcode = 'SB404';
    end if;
end
$$;

-- The same for an event and a channel, whose effect is inserted first if the ledger does not have it.
create or replace function signalbox.claim_effect(p_event_id uuid, p_channel text, p_worker text, p_lease interval)
returns table (claimed boolean, is_duplicate boolean, token bigint, effect_key text, event_id uuid, channel text,
               status text, attempts integer, owner text, reason text)
language plpgsql volatile as $$
#variable_conflict use_column
declare
    v_wanted signalbox.wanted_effect;
begin
    v_wanted.channel_id := signalbox.channel_id(p_channel);
    v_wanted.effect_key := signalbox.effect_key_for(p_event_id, v_wanted.channel_id);
    -- The lock keeps maintenance from removing the event under its new effect.
    select id into v_wanted.event_id from signalbox.event_log where id = p_event_id for key share;
    if not found then
        raise 'there is no event with the id %', p_event_id using errcode = 'SB404';
    end if;
    perform signalbox.queue_effects(array[v_wanted], p_is_persons_word => true);
    return query select * from signalbox.claim_effect(v_wanted.effect_key, p_worker, p_lease);
end
$$;
