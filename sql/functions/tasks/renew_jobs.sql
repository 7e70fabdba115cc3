-- Extends the leases that a worker still holds. One that is locked just now is left for the next time.
create or replace function signalbox.renew_jobs(p_ids uuid[], p_tokens bigint[], p_lease interval) returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_until timestamptz := signalbox.now() + p_lease;
begin
    update signalbox.jobs set lease_until = v_until
    where ctid = any (array(
        select j.ctid from unnest(p_ids, p_tokens) held(id, token),
             lateral (select ctid from signalbox.jobs where execution_id = held.id and token = held.token for update skip locked) j));
end
$$;
