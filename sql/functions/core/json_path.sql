-- The jsonpath of a list of keys, in which null stands for each element of a list and a number for one.
create or replace function signalbox.json_path(p_keys jsonb) returns jsonpath
language sql immutable strict as $$
    select concat('lax $', string_agg(case jsonb_typeof(key) when 'null' then '[*]' when 'number' then format('[%s]', key)
                                           else '.' || key::text end, '' order by n))::jsonpath
    from jsonb_array_elements(p_keys) with ordinality keys(key, n)
$$;
