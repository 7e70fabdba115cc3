-- A text that sorts as a number or a string does, or null for any other value. Values that are close may share one.
create or replace function signalbox.range_key(p_value jsonb) returns text
language sql immutable as $$
    select case jsonb_typeof(p_value)
        when 'number' then 'n' || lpad(trunc((greatest(-1e15, least(1e15, p_value::numeric)) + 1e15) * 1e6)::text, 22, '0')
        when 'string' then 's' || left(p_value #>> '{}', 40) end
$$;
