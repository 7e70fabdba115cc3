-- Checks a filter against the event's filterable fields, and creates its shape if that is new. Returns
--   probes     a hash for each combination of values of the fields that list plain values only and are in no list
--   predicate  the whole filter, which has the last word on the few candidates that a probe finds
-- probe_events computes the same hashes from a payload. Waits may be countless, so their probes also take in one field in a
-- list, and their shapes one field with ranges.
create or replace function signalbox.compile_filter(
    p_event_name text, p_filter jsonb, p_for_wait boolean default false, out shape_id integer, out probes bigint[], out predicate jsonpath)
language plpgsql volatile as $$
declare
    v_fields     jsonb := signalbox.fields_of(p_event_name);
    v_paths      jsonb := '[]';
    v_range_path jsonb;
    v_in_list    boolean;
    v_field      text;
    v_entries    jsonb;
    v_seed       bigint;
    v_combined   bigint[];
    v_probe      bigint;
begin
    predicate := signalbox.filter_predicate(p_event_name, v_fields, p_filter);
    probes := '{0}';
    for v_field, v_entries in select key, '[]'::jsonb || value from jsonb_each(p_filter) loop
        v_in_list := v_fields -> v_field -> 'path' @> '[null]';
        if v_entries @? 'strict $[*] ? (@.type() == "object")' then
            if p_for_wait and v_range_path is null and not v_in_list and signalbox.is_range(v_entries) then
                v_range_path := v_fields -> v_field -> 'path';
            end if;
            continue;
        end if;
        continue when v_in_list and (not p_for_wait or v_paths @> '[[null]]') or cardinality(probes) * jsonb_array_length(v_entries) > 1000;
        v_paths := v_paths || jsonb_build_array(v_fields -> v_field -> 'path');
        v_seed := jsonb_hash_extended(v_fields -> v_field -> 'path', 0);
        v_combined := '{}';
        for i in 0 .. jsonb_array_length(v_entries) - 1 loop
            foreach v_probe in array probes loop
                v_probe := v_probe # jsonb_hash_extended(v_entries -> i, v_seed);
                if v_probe <> all (v_combined) then
                    v_combined := v_combined || v_probe;
                end if;
            end loop;
        end loop;
        probes := v_combined;
    end loop;

    loop
        select id into shape_id from signalbox.filter_shapes where event_name = p_event_name and paths = v_paths
            and range_path is not distinct from v_range_path;
        exit when found;
        insert into signalbox.filter_shapes (event_name, paths, range_path) values (p_event_name, v_paths, v_range_path) on conflict do nothing;
    end loop;
    for i in 1 .. cardinality(probes) loop
        probes[i] := probes[i] # hashint4extended(shape_id, 0);
    end loop;
end
$$;
