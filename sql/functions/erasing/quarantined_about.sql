-- The quarantined deliveries that name someone as their events would: the value stands behind the last key of its path.
-- They need not be JSON.
create or replace function signalbox.quarantined_about(p_kind text, p_value text) returns setof signalbox.quarantined_deliveries
language sql stable as $$
    select * from signalbox.quarantined_deliveries
    where encode(body, 'escape') ~ any (array(
        select regexp_replace(jsonb_path_query_array(keys, '$[*] ? (@ != null)') ->> -1, '([!-/:-@[-`{-~])', '\\\1', 'g')
               || '["'']?\s*[:=>]\s*["'']?' || regexp_replace(spelling, '([!-/:-@[-`{-~])', '\\\1', 'g') || '(?![[:alnum:]])'
        from signalbox.subject_paths, signalbox.spellings_of(p_value) spelling where kind = p_kind))
$$;
