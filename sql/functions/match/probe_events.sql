-- One probe for each event and each shape of its name, or of a pattern that it fits, that is in use, or only for the shape p_shape_id.
-- A shape with a field in a list gives one for each value there.
-- With p_unused, also for the other shapes. An erased event has none, so nothing follows from it.
create or replace function signalbox.probe_events(p_event_ids uuid[], p_shape_id integer default null, p_unused boolean default false)
returns signalbox.event_probe[]
language plpgsql stable as $$
begin
    return array(
        with batch as materialized (
            select id, emitted_at, seq, name, payload from signalbox.event_log where id = any (p_event_ids) and erased is distinct from 'wholly'
        ), names as materialized (
            select distinct name from batch
        ), shapes as (
            select n.name, s.* from names n, lateral (select * from signalbox.filter_shapes where event_name = n.name offset 0) s
            union all
            select n.name, s.* from signalbox.filter_shapes s, names n
            where right(s.event_name, 1) = '*' and s.event_name <> n.name and signalbox.name_fits(s.event_name, n.name)
        ), used as materialized (
            select s.*, (select path from jsonb_array_elements(paths) path where path @> '[null]') as list_path from shapes s
            where s.id = coalesce(p_shape_id, s.id)
              and (s.lookback_from is not null or p_shape_id is not null or p_unused
                   or (select true from signalbox.event_subscriptions
                       where kind <> 'wait' and event_name = s.event_name and shape_id = s.id limit 1))
        ), fields as materialized (
            -- A shape without equality fields has one row here, with no path.
            select s.id as shape_id, s.name, s.lookback_from is not null as for_lookback,
                   case when p.path is not null then array(select jsonb_array_elements_text(p.path)) end as path,
                   jsonb_hash_extended(p.path, 0) as seed,
                   case when range_path is not null then array(select jsonb_array_elements_text(range_path)) end as range_path,
                   list_path is not null as has_list
            from used s
            left join lateral jsonb_array_elements(s.paths) p(path) on p.path is distinct from s.list_path
        ), probes as materialized (
            select e.id, e.emitted_at, e.seq, f.shape_id, f.for_lookback, f.has_list,
                   hashint4extended(f.shape_id, 0) # coalesce(bit_xor(jsonb_hash_extended(e.payload #> f.path, f.seed)), 0) as probe,
                   min(signalbox.range_key(e.payload #> f.range_path)) filter (where f.range_path is not null) as range_key
            from batch e
            join fields f on f.name = e.name
            group by e.seq, f.shape_id, e.id, e.emitted_at, f.for_lookback, f.has_list
        ), lists as materialized (
            select distinct id, list_path from used where list_path is not null
        )
        select row(id, emitted_at, seq, probe, for_lookback, range_key)::signalbox.event_probe from probes where not has_list
        union all
        select row(p.id, p.emitted_at, p.seq, p.probe # item.hash, p.for_lookback, p.range_key)::signalbox.event_probe
        from (select id, signalbox.json_path(list_path) as path, jsonb_hash_extended(list_path, 0) as seed from lists offset 0) l
        join probes p on p.shape_id = l.id
        cross join lateral (select distinct jsonb_hash_extended(value, l.seed) as hash
                            from signalbox.event_log e, jsonb_path_query(e.payload, l.path) value where e.id = p.id) item
        where exists (select from lists));
end
$$;
