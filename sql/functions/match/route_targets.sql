-- The effects that matched routes call for, in the order of the events. Several routes may call for one.
create or replace function signalbox.route_targets(p_matches signalbox.event_match[]) returns setof signalbox.wanted_effect
language sql stable as $$
    with routes as materialized (
        select s.id, s.route, s.template, s.noise, c.id as channel_id, c.name as channel, c.former_names <> '{}' as renamed
        from signalbox.event_subscriptions s
        join signalbox.channels c on c.id = any (s.channel_ids)
        where s.id = any (array(select distinct subscription_id from unnest(p_matches) where kind = 'route'))
    )
    select r.channel_id,
           case when r.renamed then signalbox.effect_key_for(m.event_id, r.channel_id) else m.event_id || ':' || r.channel end,
           m.event_id, null::uuid, m.seq, m.emitted_at, r.route::text, r.template, r.noise, null::text, null::text, null::jsonb, false,
           null::text, null::text, null::text, null::text, null::uuid, null::uuid, null::jsonb, null::uuid, false, null::bigint
    from unnest(p_matches) m
    join routes r on r.id = m.subscription_id
    order by m.seq, r.channel_id
$$;
