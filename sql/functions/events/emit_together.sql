-- Emits the events of many senders in one commit. Returns in order the event that stands for each, or null for one that is
-- refused or whose key another transaction holds. Its sender then emits it alone, so that only it fails or waits.
create or replace function signalbox.emit_together(p_names text[], p_payloads jsonb[], p_dedupe_keys text[], p_ids uuid[], p_metadata jsonb[])
returns setof uuid
language plpgsql volatile set lock_timeout = '5ms' as $$
begin
    -- A lock on a whole table fails the call at once, and not each event in turn.
    lock table signalbox.event_log, signalbox.internal_queue in row exclusive mode;
    return query
    select standing
    from (select array_agg(n) as places,
                 signalbox.try_store_events(name, array_agg(payload), array_agg(dedupe_key), array_agg(id), array_agg(metadata)) as stored
          from unnest(p_names, p_payloads, p_dedupe_keys, p_ids, p_metadata) with ordinality i(name, payload, dedupe_key, id, metadata, n)
          group by name) by_name,
         unnest(places, stored) each_one(n, standing)
    order by n;
end
$$;
