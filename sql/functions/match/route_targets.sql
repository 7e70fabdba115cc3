-- The effects that matched routes call for. Where several routes send one event to one channel, sent_by is the first by
-- name among those that hold nothing back. is_shaped says that the route or the channel does more than send.
create or replace function signalbox.route_targets(p_matches signalbox.event_match[])
returns table (event_id uuid, emitted_at timestamptz, seq bigint, channel_id integer, channel text, effect_key text,
               route text, template text, sent_by text, noise jsonb, is_shaped boolean)
language sql stable as $$
    with routes as materialized (
        select s.id, s.route, s.template, s.noise, c.id as channel_id, c.name as channel, c.former_names <> '{}' as renamed,
               s.noise is not null or c.settings ?| '{order_by,expires}'
               or (select true from signalbox.live_mutes where channel_id = c.id limit 1) is true as is_shaped,
               (case when s.noise is null then 0 when s.noise ? 'digest' then 1 else 2 end || s.route) collate "C" as precedence
        from signalbox.event_subscriptions s
        join signalbox.channels c on c.id = any (s.channel_ids)
        where s.id = any (array(select distinct subscription_id from unnest(p_matches) where kind = 'route'))
    )
    select m.event_id, m.emitted_at, m.seq, r.channel_id, r.channel,
           case when r.renamed then signalbox.effect_key_for(m.event_id, r.channel_id) else m.event_id || ':' || r.channel end,
           r.route, r.template, substr(min(r.precedence) over (partition by m.emitted_at, m.seq, r.channel_id), 2), r.noise, r.is_shaped
    from unnest(p_matches) m
    join routes r on r.id = m.subscription_id
$$;
