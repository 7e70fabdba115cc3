-- The texts and numbers at a path of `about`, as text, so that 4711 and "4711" are the same.
create or replace function signalbox.subject_values(p_payload jsonb, p_path jsonpath) returns setof text
language sql immutable as $$
    select case jsonb_typeof(value) when 'number' then trim_scale(value::numeric)::text else value #>> '{}' end
    from (select jsonb_path_query(p_payload, p_path)) found(value)
    where jsonb_typeof(value) in ('string', 'number') and value not in ('""', '"[erased]"')
$$;
