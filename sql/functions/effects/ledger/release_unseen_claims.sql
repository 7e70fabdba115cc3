-- For a worker that lost the reply of start_sends: takes back all its claims but those that it knows of, by id and
-- token. It cannot have sent what it never heard of. Returns how many there were.
create or replace function signalbox.release_unseen_claims(p_worker text, p_ids bigint[], p_tokens bigint[]) returns integer
language plpgsql volatile set lock_timeout = '2s' as $$
declare
    v_released integer;
begin
    perform signalbox.lock_sender(p_worker);
    update signalbox.open_effects
    set owner = null, lease_until = null, token = token + 1, sending_at = null,
        attempts = attempts - (sending_at is not null)::integer
    where effect_id = any (array(select effect_id from signalbox.claims where owner = p_worker))
      and owner = p_worker and (effect_id, token) not in (select * from unnest(p_ids, p_tokens));
    get diagnostics v_released = row_count;
    return v_released;
exception
    -- The lost round is still running. If it commits, its leases run out like a dead worker's.
    when lock_not_available then return 0;
end
$$;
