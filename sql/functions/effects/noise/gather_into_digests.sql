-- Puts into digests those of the new effects, p_ids, whose route makes them. Events share one only if they agree in their
-- `by` and in their destination.
create or replace function signalbox.gather_into_digests(p_wanted signalbox.wanted_effect[], p_ids bigint[]) returns void
language plpgsql volatile as $$
declare
    v_route record;
begin
    for v_route in
        select channel_id, route, template, noise -> 'digest' as digest, array_agg(p_ids[ordinality] order by ordinality) as ids,
               array_agg(event_id order by ordinality) as event_ids, array_agg(emitted_at order by ordinality) as times,
               (select signalbox.destination_paths(settings, w.template) from signalbox.channels where id = w.channel_id) as paths
        from unnest(p_wanted) with ordinality w
        where noise ? 'digest' and held_by is null and p_ids[ordinality] is not null group by channel_id, route, template, noise
    loop
        perform signalbox.fill_digest(key_hash, v_route.digest, array_agg(id order by id), array_agg(at order by id),
                                      array_agg(bytes order by id), array_agg(name order by id))
        from (select id, at, octet_length((scope -> 'event')::text) as bytes, scope #>> '{event,name}' as name,
                     signalbox.key_hash(jsonb_build_array(
                         v_route.channel_id, v_route.route, v_route.template, signalbox.filled_key(v_route.digest ->> 'by', scope),
                         v_route.paths, signalbox.destination_of(v_route.paths, scope))::text) as key_hash
              from unnest(v_route.ids, v_route.event_ids, v_route.times) e(id, event_id, at),
                   signalbox.effect_scope(event_id, null, null) scope) keyed
        group by key_hash;
    end loop;
end
$$;
