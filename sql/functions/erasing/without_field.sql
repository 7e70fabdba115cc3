-- A value with "[erased]" at a list of keys, in which null stands for each element of a list.
create or replace function signalbox.without_field(p_value jsonb, p_keys jsonb) returns jsonb
language plpgsql immutable strict as $$
begin
    if p_keys = '[]' then
        return '"[erased]"';
    elsif p_keys -> 0 = 'null' and jsonb_typeof(p_value) = 'array' then
        return (select coalesce(jsonb_agg(signalbox.without_field(item, p_keys - 0) order by n), '[]')
                from jsonb_array_elements(p_value) with ordinality items(item, n));
    elsif p_value #> array[p_keys ->> 0] is not null then
        return jsonb_set(p_value, array[p_keys ->> 0], signalbox.without_field(p_value #> array[p_keys ->> 0], p_keys - 0));
    end if;
    return p_value;
end
$$;
