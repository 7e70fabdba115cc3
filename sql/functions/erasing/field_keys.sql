-- Where a field is in an event of this name, beginning with "payload" or "metadata". It may be a filterable alias.
create or replace function signalbox.field_keys(p_name text, p_field text) returns jsonb
language sql stable as $$
    select case when p_field ~ '^(payload|metadata)\.' then '[]'::jsonb else '["payload"]' end || coalesce(
        (select fields -> p_field -> 'path' from signalbox.event_definitions where name = p_name),
        (select jsonb_agg(case when place = 0 then to_jsonb(bare) end order by n, place)
         from unnest(signalbox.path_keys(p_field)) with ordinality keys(key, n), regexp_replace(key, '(\[\])+$', '') bare,
              generate_series(0, (length(key) - length(bare)) / 2) place))
$$;
