-- compile_filter for the filters of many waits on one event, in their order. Most waits ask for one plain value in each field, and
-- differ only in those. What is not like the first filter in that goes through compile_filter itself.
create or replace function signalbox.compile_filters(p_event_name text, p_filters jsonb[])
returns table (shape_id integer, probes bigint[], predicate jsonpath)
language plpgsql volatile as $$
declare
    v_first  record := signalbox.compile_filter(p_event_name, p_filters[1], true);
    v_fields jsonb := signalbox.fields_of(p_event_name);
    v_keys   text[];
    v_places text[];
    v_seeds  bigint[];
    v_types  jsonb[];
begin
    select array_agg(key), array_agg((select '($.' || string_agg(part::text, '.') || ' == ' from jsonb_array_elements(field -> 'path') part)),
           array_agg(jsonb_hash_extended(field -> 'path', 0)), array_agg(field -> 'types')
    into v_keys, v_places, v_seeds, v_types
    from jsonb_object_keys(p_filters[1]) key, lateral (select v_fields -> key as field) f
    having jsonb_agg(field -> 'path') = (select paths from signalbox.filter_shapes where id = v_first.shape_id and not paths @> '[[null]]');

    return query
    select coalesce(other.shape_id, v_first.shape_id), coalesce(other.probes, array[plain.probe # hashint4extended(v_first.shape_id, 0)]),
           coalesce(other.predicate, ('strict ' || plain.conditions)::jsonpath)
    from unnest(p_filters) given(filter)
    left join lateral (
        select bit_xor(jsonb_hash_extended(value, seed)) as probe, string_agg(place || value::text || ')', ' && ') as conditions
        from (select *, case when filter -> key -> 1 is null then filter -> key -> 0 end as value
              from unnest(v_keys, v_places, v_seeds, v_types) f(key, place, seed, types)) f
        having bool_and((types ? jsonb_typeof(value) or types ? 'integer' and value::text ~ '^-?[0-9]+$') is true) and case when jsonb_typeof(filter) = 'object' then filter - v_keys = '{}' end) plain on true
    left join lateral (select * from signalbox.compile_filter(p_event_name, filter, true) where plain.probe is null offset 0) other on true;
end
$$;
