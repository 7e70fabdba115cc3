-- What erasing a field of these events looks for in their copies: its texts and numbers, and the field under its own name.
create or replace function signalbox.words_of_field(p_event_ids uuid[], p_field text) returns signalbox.erasure[]
language sql stable as $$
    select array(
        select row(e.id, null, null, false,
                   array(select distinct signalbox.spellings_of(word) from signalbox.words_of(found) word),
                   (select jsonb_agg(jsonb_build_object(keys ->> -1, value)) from jsonb_array_elements(found) value
                    where keys ->> -1 is not null and value <> '"[erased]"'))::signalbox.erasure
        from signalbox.event_log e, signalbox.field_keys(e.name, p_field) keys,
             jsonb_path_query_array(signalbox.event_scope(e), signalbox.json_path(keys)) found
        where e.id = any (p_event_ids) and found @? 'strict $[*] ? (@.type() != "string" || @ != "[erased]")')
$$;
