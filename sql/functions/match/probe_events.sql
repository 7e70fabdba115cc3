-- One probe for each event and each shape of its name, or of a pattern that it fits, that is in use, or only for the shape p_shape_id.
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
        ), fields as materialized (
            -- A shape without equality fields has one row here, with no path.
            select s.id as shape_id, s.name, s.lookback_from is not null as for_lookback,
                   case when p.path is not null then array(select jsonb_array_elements_text(p.path)) end as path,
                   jsonb_hash_extended(p.path, 0) as seed
            from shapes s
            left join lateral jsonb_array_elements(s.paths) p(path) on true
            where s.id = coalesce(p_shape_id, s.id)
              and (s.lookback_from is not null or p_shape_id is not null or p_unused
                   or (select true from signalbox.event_subscriptions
                       where kind <> 'wait' and event_name = s.event_name and shape_id = s.id limit 1))
        )
        select row(e.id, e.emitted_at, e.seq,
                   hashint4extended(f.shape_id, 0) # coalesce(bit_xor(jsonb_hash_extended(e.payload #> f.path, f.seed)), 0),
                   f.for_lookback)::signalbox.event_probe
        from batch e
        join fields f on f.name = e.name
        group by e.seq, f.shape_id, e.id, e.emitted_at, f.for_lookback);
end
$$;
