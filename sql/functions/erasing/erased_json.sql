-- A JSON value after an erasure. It keeps its shape unless all of it goes.
create or replace function signalbox.erased_json(p_value jsonb, e signalbox.erasure) returns jsonb
language plpgsql immutable as $$
begin
    if p_value is null or e.is_whole then
        return case when p_value is not null then '"[erased]"' end;
    elsif e.members is null and signalbox.erased_text(p_value::text, e) = p_value::text then
        return p_value;
    end if;
    return case jsonb_typeof(p_value)
        when 'object' then (
            -- A key that is a plain name is the sender's, and no one's data.
            select coalesce(jsonb_object_agg(case when key ~ '^[A-Za-z_]*$' then key else signalbox.erased_text(key, e) end,
                                             case when jsonb_build_object(key, value) in (select jsonb_array_elements(e.members))
                                                  then '"[erased]"' else signalbox.erased_json(value, e) end), '{}')
            from jsonb_each(p_value))
        when 'array' then (select coalesce(jsonb_agg(signalbox.erased_json(item, e) order by n), '[]')
                           from jsonb_array_elements(p_value) with ordinality items(item, n))
        when 'string' then to_jsonb(signalbox.erased_text(p_value #>> '{}', e))
        when 'number' then case when trim_scale(p_value::numeric)::text = any (e.words) then '"[erased]"' else p_value end
        else p_value end;
end
$$;
