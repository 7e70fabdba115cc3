-- Stores those of some events of one name that are acceptable, and whose keys nobody holds. Returns in order the event that
-- stands for each, or null where it has stored nothing.
create or replace function signalbox.try_store_events(p_name text, p_payloads jsonb[], p_dedupe_keys text[], p_ids uuid[], p_metadata jsonb[])
returns uuid[]
language plpgsql volatile as $$
begin
    perform signalbox.check_emit(p_name, payload, dedupe_key, metadata)
    from unnest(p_payloads, p_dedupe_keys, p_metadata) with ordinality i(payload, dedupe_key, metadata, n)
    where n = 1 or pg_column_size(payload) >= 512 or pg_column_size(metadata) >= 512 or octet_length(dedupe_key) not between 1 and 65536;
    return array(select signalbox.store_events(p_name, p_payloads, p_dedupe_keys, p_ids, true, null, p_metadata));
exception when lock_not_available or sqlstate 'SB400' or sqlstate 'SB409' or sqlstate 'SB413' then
    return array(
        select case when cardinality(p_ids) > 1 then (signalbox.try_store_events(p_name, p_payloads[n:n], p_dedupe_keys[n:n], p_ids[n:n], p_metadata[n:n]))[1] end
        from generate_subscripts(p_ids, 1) n);
end
$$;
