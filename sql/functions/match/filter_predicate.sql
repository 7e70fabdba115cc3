-- A whole filter as a jsonpath. Raises if it does not fit p_fields, the filterable fields of p_event_name.
create or replace function signalbox.filter_predicate(p_event_name text, p_fields jsonb, p_filter jsonb) returns jsonpath
language plpgsql immutable as $$
declare
    v_conditions text[];
    v_field      text;
    v_entries    jsonb;
begin
    if jsonb_typeof(p_filter) is distinct from 'object' then
        raise 'a filter is an object that maps fields to lists of values' using errcode = 'SB400';
    end if;
    for v_field, v_entries in select * from jsonb_each(p_filter) loop
        if not p_fields ? v_field then
            raise '"%" is not a filterable field of % (allowed: %)', left(v_field, 80), p_event_name,
                coalesce((select string_agg(k, ', ' order by k) from jsonb_object_keys(p_fields) k), 'none is declared')
                using errcode = 'SB400', column = v_field;
        end if;
        v_conditions := v_conditions || signalbox.field_predicate(v_field, p_fields -> v_field, v_entries);
    end loop;
    return ('strict ' || coalesce(array_to_string(v_conditions, ' && '), 'true'))::jsonpath;
end
$$;
