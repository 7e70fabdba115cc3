-- store_event for many checked events of one name. Each has its own metadata, or else p_metadata.
create or replace function signalbox.store_events(
    p_name text, p_payloads jsonb[], p_dedupe_keys text[], p_ids uuid[], p_ids_are_the_callers boolean, p_metadata jsonb, p_own_metadata jsonb[])
returns setof uuid
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_batches bigint[] := array(select nextval('signalbox.event_batches') from generate_series(1, cardinality(p_ids), 1000));
    v_stored  bigint;
begin
    -- Every batch takes its keys in the same order, so overlapping batches cannot deadlock.
    with stored as (
        insert into signalbox.event_log (emitted_at, seq, id, key_hash, name, dedupe_key, payload, metadata)
        select v_now, v_batches[(n - 1) / 1000 + 1] + (n - 1) % 1000, id, signalbox.key_hash(dedupe_key) as key_hash,
               p_name, dedupe_key, payload, coalesce(own, p_metadata)
        from unnest(p_ids, p_dedupe_keys, p_payloads, p_own_metadata) with ordinality i(id, dedupe_key, payload, own, n)
        order by key_hash, case when dedupe_key is null then id end, n
        on conflict do nothing
        returning seq - seq % 1000 as batch
    ), queued as (
        insert into signalbox.internal_queue
        select v_now, batch, count(*), p_name from stored group by batch
        returning size
    )
    select coalesce(sum(size), 0) into v_stored from queued;

    if v_stored > 0 then
        perform signalbox.wake_workers('events');
    end if;
    if v_stored = cardinality(p_ids) then
        return query select unnest(p_ids);
    else
        -- A null stands for a key that maintenance freed just now.
        return query
        select coalesce(standing, signalbox.store_event(p_name, payload, id, dedupe_key, coalesce(own, p_metadata), 0, false))
        from unnest(signalbox.record_repeats(p_name, p_ids, p_dedupe_keys, p_payloads, p_ids_are_the_callers),
                    p_ids, p_dedupe_keys, p_payloads, p_own_metadata) i(standing, id, dedupe_key, payload, own);
    end if;
end
$$;
