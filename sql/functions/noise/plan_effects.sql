-- What routes and channels that do more than send make of these matches, in the order of the events. A replay is a
-- person's word, so no mute or throttle stands in its way.
create or replace function signalbox.plan_effects(p_matches signalbox.event_match[], p_is_replay boolean, p_only_channel text)
returns signalbox.planned_effect[]
language plpgsql stable as $$
begin
    return array(
        with policies as materialized (
            select id, order_by, expires, not p_is_replay and id in (select channel_id from signalbox.live_mutes) as has_mutes
            from signalbox.channel_policies where not removed
        )
        select row(t.seq, t.event_id, (e.event).engine_born, t.channel_id, t.effect_key, t.route, t.template,
                   case when not (p_is_replay and t.noise ? 'throttle') then t.noise end,
                   case when t.noise is not null then signalbox.filled_key(
                       coalesce(t.noise -> 'digest', t.noise -> 'throttle') ->> 'by',
                       jsonb_build_object('event', signalbox.event_scope(e.event))) end,
                   case when t.noise ? 'digest' then octet_length(signalbox.event_scope(e.event)::text) end,
                   case when p.order_by is not null then signalbox.filled_key(
                       p.order_by, jsonb_build_object('event', signalbox.event_scope(e.event), 'data', (e.event).payload)) end,
                   p.expires,
                   case when p.has_mutes then signalbox.mute_reason(t.channel_id, (e.event).name, (e.event).payload) end
               )::signalbox.planned_effect
        from signalbox.route_targets(p_matches) t
        join policies p on p.id = t.channel_id
        cross join lateral (select l as event from signalbox.event_log l where id = t.event_id offset 0) e
        where t.is_shaped and t.route = t.sent_by and t.channel = coalesce(p_only_channel, t.channel)
          and (select true from signalbox.effect_ledger where effect_key = t.effect_key) is null
        order by t.seq);
end
$$;
