-- Makes those of some waits whose shape has a range_path known to dispatch, and returns them.
create or replace function signalbox.index_ranges(p_wait_ids bigint[]) returns bigint[]
language plpgsql volatile as $$
declare
    v_ids bigint[];
begin
    with waits as materialized (
        select s.id, s.probes, (select s.filter -> key from jsonb_each(signalbox.fields_of(s.event_name))
                                where value -> 'path' = shape.range_path and signalbox.is_range(s.filter -> key) limit 1) as entries
        from signalbox.event_subscriptions s join signalbox.filter_shapes shape on shape.id = s.shape_id
        where s.id = any (p_wait_ids) and shape.range_path is not null
    ), indexed as (
        insert into signalbox.wait_ranges
        select id, probe, n,
               coalesce((select max(left(low, length) collate "C") from generate_series(1, length(low)) length where starts_with(high, left(low, length))), ''),
               low, high
        from waits, unnest(probes) probe, jsonb_array_elements('[]'::jsonb || entries) with ordinality each_one(entry, n), signalbox.bounds_of(entry)
        on conflict do nothing
    )
    select array(select id from waits) into v_ids;
    return v_ids;
end
$$;
